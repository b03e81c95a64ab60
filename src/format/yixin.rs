//! The files of Yixin-Board: sav, and the binary pos.

use super::error::{ReadError, Result, require};
use super::text::lines;
use super::{Move, Record};
use crate::Size;

pub fn is_sav(text: &str) -> bool {
    lines(text).take(2).filter(|(_, line)| line.parse::<u8>().is_ok()).count() == 2
}

/// The height, the width and the number of moves, a line each, and then `row column` for each move.
pub fn sav(text: &str) -> Result<Record> {
    let mut lines = lines(text);
    let mut field = |name: &str| -> Result<usize> {
        let (number, line) =
            lines.next().ok_or_else(|| ReadError::invalid(format!("the file ends before the {name}")))?;
        line.parse().map_err(|_| ReadError::invalid(format!("line {number}: expected the {name}")))
    };
    let (height, width, count) = (field("height")?, field("width")?, field("number of moves")?);
    let found = lines.clone().count();
    require!(found == count, "the file announces {count} moves and holds {found}");

    let size = Size::new(width, height)?;
    let parse = |(_, line): (usize, &str)| {
        let mut numbers = line.split_whitespace().map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(column)), None) => {
                Move::from_top(size, column, row, format_args!("\"{row} {column}\""))
            }
            _ => Move::Unreadable(line.into()),
        }
    };
    Ok(Record::of_moves(size, lines.map(parse)))
}

/// The number of moves, and then a byte for each. The board is always 15x15.
pub fn pos(bytes: &[u8]) -> Result<Record> {
    let (&count, rest) = bytes.split_first().ok_or_else(|| ReadError::invalid("the file is empty"))?;
    require!(
        rest.get(count.into()..).is_some_and(|after| after.trim_ascii().is_empty()),
        "not a move list, and as a Yixin file it announces {count} moves and holds {}",
        rest.len()
    );
    let side = Size::STANDARD.width() as i64;
    let parse = |byte: i64| Move::from_top(Size::STANDARD, byte / side, byte % side, format_args!("the byte {byte}"));
    Ok(Record::of_moves(Size::STANDARD, rest[..count.into()].iter().copied().map(i64::from).map(parse)))
}
