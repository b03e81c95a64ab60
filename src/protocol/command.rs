//! One line of input, parsed. Whether it suits the game is the session's question.

use std::fmt;
use std::path::PathBuf;

use super::extension;
use super::fault::Fault;
use super::openings::Step;
use super::settings::Setting;
use super::thinker::{Errand, Question};
use crate::game::{Color, Size};

/// Two coordinates, as they stand on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(pub i64, pub i64);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// Whose stone it is. The protocol never says which colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
    /// A dead stone of a continuous game.
    Nobody,
}

/// What a client asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start(Size),
    Restart,
    /// A question about the present position.
    Ask(Question),
    /// A step of an opening that comes with no list.
    Opening(Step),
    Turn(Pair),
    /// A whole position, and whether to answer it with a move.
    Board {
        stones: Vec<(Pair, Owner)>,
        answer: bool,
    },
    Takeback(Pair),
    Info(Setting),
    About,
    Stop,
    End,
    ClearHash,
    ShowForbidden,
    YixinMode,
    /// A list of points, and what it is for.
    Points(ListFor, Vec<Pair>),
    ResetBlocks,
    ResetPaths,
    /// Puts a user's ban on a point, or lifts it.
    Forbid {
        pair: Pair,
        color: Color,
        on: bool,
    },
    Errand(Errand),
    OfferDraw,
    ShowBoard,
    /// Anything that would save or edit the database.
    UseDatabase,
    /// A command whose whole answer is this message.
    Say(&'static str),
}

/// The commands that take a list of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListFor {
    Opening(Step),
    /// Sets the block, or lifts it.
    Block {
        on: bool,
    },
    BlockPath {
        on: bool,
    },
}

/// What a line is, or what it begins.
#[derive(Debug)]
pub enum Parsed {
    Command(Command),
    /// Lines of stones follow, up to DONE.
    Board {
        answer: bool,
    },
    /// Lines of points follow, up to DONE.
    Points(ListFor),
    /// The next line names a file.
    Path(fn(PathBuf) -> Errand),
    /// A command whose body is of no use, but must not be taken for commands.
    Skipped {
        body: Body,
        outcome: Option<Result<Command, Fault>>,
    },
    /// Nothing to do and nothing to say.
    Nothing,
}

/// What follows the first line of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Lines up to DONE.
    List,
    /// The rest of a quoted text, and then a list.
    Text,
    /// One line with a file name.
    Path,
}

/// Splits off the first word, in lower case.
pub fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// Parses a line that has been trimmed.
pub fn parse(line: &str) -> Result<Parsed, Fault> {
    let (name, rest) = first_word(line);
    // A database label, like a folder's name in an INFO, may be in any encoding.
    if let Some(parsed) = extension::database(&name, rest) {
        return Ok(parsed);
    }
    if name != "info" {
        check_text(line)?;
    }
    Ok(Parsed::Command(match name.as_str() {
        "start" | "rectstart" => Command::Start(size(rest)?),
        "restart" => Command::Restart,
        "begin" => Command::Ask(Question::Move),
        "turn" => Command::Turn(pair(rest)?),
        "takeback" => Command::Takeback(pair(rest)?),
        "about" => Command::About,
        "stop" => Command::Stop,
        "end" => Command::End,
        "board" => return Ok(Parsed::Board { answer: true }),
        "swap2board" => return Ok(Parsed::Points(ListFor::Opening(Step::Swap2Board))),
        "info" => {
            return Ok(Setting::parse(rest)?.map_or(Parsed::Nothing, |setting| Parsed::Command(Command::Info(setting))));
        }
        "" => return Ok(Parsed::Nothing),
        _ => return extension::parse(&name, rest),
    }))
}

/// Parses the line that names a file.
pub fn path(line: &str) -> Result<PathBuf, Fault> {
    check_text(line)?;
    if line.is_empty() { Err(Fault::Malformed { expected: "a file name", got: line.into() }) } else { Ok(line.into()) }
}

fn check_text(line: &str) -> Result<(), Fault> {
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t');
    if line.contains(is_binary) { Err(Fault::NotText) } else { Ok(()) }
}

/// Parses a line of a BOARD block.
pub fn stone(line: &str) -> Result<(Pair, Owner), Fault> {
    match numbers(line).as_deref() {
        Some(&[x, y, 1]) => Ok((Pair(x, y), Owner::Engine)),
        Some(&[x, y, 2]) => Ok((Pair(x, y), Owner::Opponent)),
        Some(&[x, y, 3]) => Ok((Pair(x, y), Owner::Nobody)),
        _ => Err(Fault::Malformed { expected: "DONE, or a stone as x,y,f with f from 1 to 3", got: line.into() }),
    }
}

pub fn numbers(text: &str) -> Option<Vec<i64>> {
    let fields: Vec<_> = if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.iter().map(|field| field.trim().parse().ok()).collect()
}

pub fn pair(text: &str) -> Result<Pair, Fault> {
    match numbers(text).as_deref() {
        Some(&[x, y]) => Ok(Pair(x, y)),
        _ => Err(Fault::Malformed { expected: "a point as two numbers x,y", got: text.into() }),
    }
}

fn size(text: &str) -> Result<Size, Fault> {
    let sides: Option<Vec<usize>> = numbers(text).and_then(|all| all.into_iter().map(|n| n.try_into().ok()).collect());
    match sides.as_deref() {
        Some(&[side]) => Ok(Size::square(side)?),
        Some(&[width, height]) => Ok(Size::new(width, height)?),
        _ => Err(Fault::Malformed { expected: "a board size from 5 to 22", got: text.into() }),
    }
}
