//! Move lists such as `h8 i9 j7`, in our own labels.

use anyhow::{Context, Result, ensure};

use super::input::{MAX_GAMES, lines};
use super::{Assumed, Replay};
use crate::{ParsePointError, Point, Size};

/// Whether the text has no binary bytes, and a line that is a list.
pub fn is_likely(text: &str) -> bool {
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    !text.contains(is_binary) && lines(text).any(|(_, line)| points(line).is_ok_and(|points| !points.is_empty()))
}

/// Each line is a game, unless the moves are written down the page, one or two to a line.
pub fn read(text: &str, assumed: Assumed) -> Result<Vec<Result<Replay>>> {
    let lines = lines(text).filter(|(_, line)| !line.starts_with('#'));
    ensure!(lines.clone().nth(MAX_GAMES).is_none(), "the file has more than the limit of {MAX_GAMES} lines of moves");
    let lines: Vec<_> = lines.map(|(number, line)| (number, points(line))).collect();
    if let Some((number, Err(error))) = lines.first().filter(|_| lines.iter().all(|(_, points)| points.is_err())) {
        return Err(error.clone()).context(format!("not psq, rec, SGF, sav, pos or a move list: line {number}"));
    }

    let replay = |points: Vec<Point>| {
        let mut replay = Replay::new(assumed.rule, assumed.size.unwrap_or(Size::USUAL));
        points.into_iter().for_each(|point| replay.play(Ok(point)));
        replay.finish()
    };
    let is_column = !lines.is_empty() && lines.iter().flat_map(|(_, points)| points).all(|points| points.len() <= 2);
    let lines = lines.into_iter().map(|(number, points)| points.with_context(|| format!("line {number}")));
    Ok(if is_column {
        vec![lines.collect::<Result<Vec<_>>>().map(|rows| replay(rows.concat()))]
    } else {
        lines.map(|points| points.map(replay)).collect()
    })
}

/// Moves may be numbered, as in `1. h8 i9 2. j7`.
fn points(line: &str) -> Result<Vec<Point>, ParsePointError> {
    let mut points = Vec::new();
    for word in line.split_whitespace() {
        let numbered = word.split_once('.').filter(|(number, _)| number.parse::<u16>().is_ok());
        points.extend(Point::parse_list(numbered.map_or(word, |(_, moves)| moves))?);
    }
    Ok(points)
}
