//! The lines that answer a query, without the `MESSAGE DATABASE ` that starts each.

use crate::database::{Appraisal, KnownMove};
use crate::protocol::coordinates::Coordinates;
use crate::protocol::words::Pair;

pub fn moves(moves: &[KnownMove], coordinates: Coordinates) -> impl Iterator<Item = String> {
    let line = move |known: &KnownMove| {
        let tag = known.appraisal.to_string().bytes().take(4).map(i64::from).reduce(|tag, byte| tag << 8 | byte);
        let (Pair(first, second), mark) = (coordinates.pair(known.point), known.mark.as_deref().unwrap_or_default());
        // The GUI has little room for a mark, and a line must not outgrow its buffer.
        let mark = mark[..mark.floor_char_boundary(64)].replace(|c: char| c.is_whitespace() || c.is_control(), "_");
        let (fields, has_comment) = (fields(known.appraisal), u8::from(known.has_comment));
        format!("{first} {second} {} {fields} {has_comment} {mark}", tag.unwrap_or(-1))
    };
    ["REFRESH".into()].into_iter().chain(moves.iter().map(line)).chain(["DONE".into()])
}

pub fn one(appraisal: Option<Appraisal>) -> String {
    appraisal.map_or("ONE 0 0 0 0".into(), |it| format!("ONE {} {} {it}", it.label as i8, fields(it)))
}

/// Line breaks go as they are: the GUI reads on to the closing quote.
pub fn comment(text: &str) -> String {
    format!("TEXT \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn fields(appraisal: Appraisal) -> String {
    format!("{} {} {}", appraisal.value, appraisal.depth_and_bound >> 2, appraisal.bound())
}
