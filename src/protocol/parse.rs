//! One line of input to a command. Whether that suits the game is for the session to say.

use std::path::PathBuf;

use super::command::{Command, ListFor, OpeningStep, Owner, Parsed, Query};
use super::error::CommandError;
use super::extension;
use super::setting::Setting;
use super::words::{Pair, first_word, numbers};
use crate::game::Size;

/// Parses a line that has been trimmed.
pub fn line(line: &str) -> Result<Parsed, CommandError> {
    let (name, rest) = first_word(line);
    // A database label, like a folder's name in an INFO, may be in any encoding.
    if let Some(parsed) = extension::database(&name, rest) {
        return parsed;
    }
    if name != "info" {
        check_text(line)?;
    }
    Ok(Parsed::Command(match name.as_str() {
        "start" | "rectstart" => Command::Start(size(rest)?),
        "restart" => Command::Restart,
        "begin" => Command::Ask(Query::Move),
        "turn" => Command::Turn(pair(rest)?),
        "takeback" => Command::Takeback(pair(rest)?),
        "about" => Command::About,
        "stop" => Command::Stop,
        "end" => Command::End,
        "board" => return Ok(Parsed::Board { answer: true }),
        "swap2board" => return Ok(Parsed::Points(ListFor::Opening(OpeningStep::Swap2Board))),
        "info" => {
            return Ok(Setting::parse(rest)?.map_or(Parsed::Nothing, |setting| Parsed::Command(Command::Info(setting))));
        }
        "" => return Ok(Parsed::Nothing),
        _ => return extension::parse(&name, rest),
    }))
}

/// Parses the line that names a file.
pub fn path(line: &str) -> Result<PathBuf, CommandError> {
    check_text(line)?;
    if line.is_empty() {
        Err(CommandError::Malformed { expected: "a file name", got: line.into() })
    } else {
        Ok(line.into())
    }
}

fn check_text(line: &str) -> Result<(), CommandError> {
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t');
    if line.contains(is_binary) { Err(CommandError::NotText) } else { Ok(()) }
}

/// Parses a line of a BOARD block.
pub fn stone(line: &str) -> Result<(Pair, Owner), CommandError> {
    match numbers(line).as_deref() {
        Some(&[x, y, 1]) => Ok((Pair(x, y), Owner::Engine)),
        Some(&[x, y, 2]) => Ok((Pair(x, y), Owner::Opponent)),
        Some(&[x, y, 3]) => Ok((Pair(x, y), Owner::Nobody)),
        _ => {
            Err(CommandError::Malformed { expected: "DONE, or a stone as x,y,f with f from 1 to 3", got: line.into() })
        }
    }
}

pub fn pair(text: &str) -> Result<Pair, CommandError> {
    match numbers(text).as_deref() {
        Some(&[x, y]) => Ok(Pair(x, y)),
        _ => Err(CommandError::Malformed { expected: "a point as two numbers x,y", got: text.into() }),
    }
}

fn size(text: &str) -> Result<Size, CommandError> {
    let sides: Option<Vec<usize>> = numbers(text).and_then(|all| all.into_iter().map(|n| n.try_into().ok()).collect());
    match sides.as_deref() {
        Some(&[side]) => Ok(Size::square(side)?),
        Some(&[width, height]) => Ok(Size::new(width, height)?),
        _ => Err(CommandError::Malformed { expected: "a board size from 5 to 22", got: text.into() }),
    }
}
