//! The files of Yixin-Board: sav, and the binary pos.

use anyhow::{Context, Result, bail, ensure};

use super::input::lines;
use super::{Assumed, Fault, Replay};
use crate::Size;

/// The height, the width and the number of moves, a line each, and then `row column` for each move.
pub fn sav(text: &str, assumed: Assumed) -> Result<Replay> {
    let mut lines = lines(text);
    let mut field = |name: &str| -> Result<usize> {
        let (number, line) = lines.next().with_context(|| format!("the file ends before the {name}"))?;
        line.parse().ok().with_context(|| format!("line {number}: expected the {name}"))
    };
    let (height, width, count) = (field("height")?, field("width")?, field("number of moves")?);
    let found = lines.clone().count();
    ensure!(found == count, "the file announces {count} moves and holds {found}");

    let mut replay = Replay::new(assumed.rule, Size::new(width, height)?);
    for (_, line) in lines {
        let mut numbers = line.split_whitespace().map(str::parse);
        replay.play(match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(column)), None) => replay.point(column, row, format_args!("\"{row} {column}\"")),
            _ => Err(Fault::Unreadable(line.into())),
        });
    }
    Ok(replay.finish())
}

/// The number of moves, and then a byte for each. The board is always 15x15.
pub fn pos(bytes: &[u8], assumed: Assumed) -> Result<Replay> {
    let [count, rest @ ..] = bytes else { bail!("the file is empty") };
    let (moves, _) =
        rest.split_at_checked((*count).into()).filter(|(_, after)| after.trim_ascii().is_empty()).with_context(
            || format!("not a move list, and as a Yixin file it announces {count} moves and holds {}", rest.len()),
        )?;

    let mut replay = Replay::new(assumed.rule, Size::USUAL);
    let side = Size::USUAL.width() as i64;
    for byte in moves.iter().copied().map(i64::from) {
        replay.play(replay.point(byte / side, byte % side, format_args!("the byte {byte}")));
    }
    Ok(replay.finish())
}
