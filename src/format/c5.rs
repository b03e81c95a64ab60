//! The records of China's computer games championships: `{[C5][Black][White][result][date place][event];B(H,8);W(H,9)}`.

use super::error::{ReadError, Result, excerpt, require};
use super::{Move, Node, Property, ReadOptions, Record};
use crate::{Color, Outcome, Rule, Size};

/// Where each game starts, just after its `[C5]`.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let is_mark = |bytes: &[u8]| bytes.eq_ignore_ascii_case(b"[C5]");
    let marks = text.as_bytes().windows(4).enumerate().filter(move |(_, bytes)| is_mark(bytes));
    marks.filter(|&(at, _)| text[..at].trim_end().ends_with('{')).map(|(at, _)| at + 4)
}

pub fn is_in(text: &str) -> bool {
    starts(text).next().is_some()
}

pub fn read(text: &str, options: ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let ends = starts(text).skip(1).chain([text.len()]);
    (1..).zip(starts(text).zip(ends)).map(move |(number, (start, end))| {
        game(&text[start..end], options).map_err(|error| error.at(format_args!("game {number}")))
    })
}

fn game(mut rest: &str, options: ReadOptions) -> Result<Record> {
    let mut record = Record::new(options.size.unwrap_or(Size::STANDARD));
    // The championships play renju from an opening rule, which no record says.
    record.set_rule(options.rule.unwrap_or(Rule::Renju));
    record.set_imposed_moves(5);
    let mut fields = Vec::new();
    while let Some((field, after)) = rest.trim_start().strip_prefix('[').and_then(|field| field.split_once(']')) {
        fields.push(field.trim());
        rest = after;
    }
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let (date, place) = field(3).split_once(' ').unwrap_or((field(3), ""));
    for (name, text) in
        [("PB", field(0)), ("PW", field(1)), ("DT", &date.replace('.', "-")), ("PC", place), ("EV", field(4))]
    {
        record.set_info(name, text);
    }
    record.set_result(result(field(2)));

    let (moves, _) =
        rest.split_once('}').ok_or_else(|| ReadError::invalid("the file ends before the closing brace"))?;
    let mut last = Record::ROOT;
    for written in moves.split([';', '；']).map(str::trim).filter(|written| !written.is_empty()) {
        last = record.add(last, node(written)?);
    }
    Ok(record)
}

/// A move such as `B(H,8)`, and perhaps its maker's opinion, as `MARK[1]`.
fn node(written: &str) -> Result<Node> {
    let parts = written.split_once('(').and_then(|(color, rest)| Some((color.trim(), rest.split_once(')')?)));
    let (color, (point, remark)) = match parts {
        Some(("B" | "b", rest)) => (Color::Black, rest),
        Some(("W" | "w", rest)) => (Color::White, rest),
        _ => return Err(ReadError::invalid(format!("{:?} is not a move such as B(H,8)", excerpt(written)))),
    };
    require!(!remark.contains('('), "{:?} lacks a semicolon between its moves", excerpt(written));
    let mut node = Node::playing(color, Move::from_label(&point.replace([',', '，', ' '], "")));
    node.properties.extend((!remark.trim().is_empty()).then(|| Property::new("N", remark.trim())));
    Ok(node)
}

/// "The first player wins", "the second player wins", or a draw.
fn result(text: &str) -> Option<Outcome> {
    match text {
        _ if text.contains(['平', '和']) => Some(Outcome::Draw),
        _ if !text.contains(['胜', '勝']) => None,
        _ if text.contains(['先', '黑']) => Some(Outcome::Win(Color::Black)),
        _ => text.contains(['后', '後', '白']).then_some(Outcome::Win(Color::White)),
    }
}
