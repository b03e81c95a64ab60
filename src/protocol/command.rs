//! One line of input, parsed. Whether it suits the game is the session's question.

use std::fmt;

use super::fault::Fault;
use super::settings::Setting;
use crate::game::Size;

/// Two coordinates, as they stand on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Begin,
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
}

/// What a line is, or what it begins.
#[derive(Debug, PartialEq, Eq)]
pub enum Parsed {
    Command(Command),
    /// Lines of stones follow, up to DONE.
    Board {
        answer: bool,
    },
    /// A command that is not implemented, whose body must not be taken for commands.
    Unsupported {
        body: Body,
        fault: Option<Fault>,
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
    // An INFO may hold a folder's name in any encoding.
    if name != "info" && line.contains(|c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && c != '\t')) {
        return Err(Fault::NotText);
    }
    Ok(Parsed::Command(match name.as_str() {
        "start" | "rectstart" => Command::Start(size(rest)?),
        "restart" => Command::Restart,
        // The best move is a true, if short, answer to a request for the best few.
        "begin" | "yxnbest" => Command::Begin,
        "turn" => Command::Turn(pair(rest)?),
        "takeback" => Command::Takeback(pair(rest)?),
        "about" => Command::About,
        "stop" | "yxstop" => Command::Stop,
        "end" => Command::End,
        "yxhashclear" => Command::ClearHash,
        "yxshowforbid" => Command::ShowForbidden,
        "yxshowinfo" => Command::YixinMode,
        "board" | "yxboard" => return Ok(Parsed::Board { answer: name == "board" }),
        "info" => {
            return Ok(Setting::parse(rest)?.map_or(Parsed::Nothing, |setting| Parsed::Command(Command::Info(setting))));
        }
        "" => return Ok(Parsed::Nothing),
        _ => return unsupported(&name, rest),
    }))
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

fn numbers(text: &str) -> Option<Vec<i64>> {
    let fields: Vec<_> = if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.iter().map(|field| field.trim().parse().ok()).collect()
}

fn pair(text: &str) -> Result<Pair, Fault> {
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

fn unsupported(name: &str, rest: &str) -> Result<Parsed, Fault> {
    let unknown = Fault::Unknown(name.into());
    let body = match name {
        // Yixin-Board sends these unasked after every move, and carries on without an answer.
        _ if name.starts_with("yxquerydatabase") => return Ok(Parsed::Unsupported { body: Body::List, fault: None }),
        "yxedittextdatabase" if rest.starts_with('"') => Body::Text,
        "swap2board" | "yxblock" | "yxblockundo" | "yxblockpath" | "yxblockpathundo" => Body::List,
        "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4" | "yxsoosorvstep5" | "yxsoosorvstep6" => Body::List,
        "yxsetbestmovedatabase" | "yxclearbestmovedatabase" | "yxdeletedatabaseone" | "yxdeletedatabaseall" => {
            Body::List
        }
        "yxedittvddatabase" | "yxeditlabeldatabase" | "yxedittextdatabase" => Body::List,
        "yxhashdump" | "yxhashload" | "yxsetdatabase" | "yxdbmerge" | "yxdbsplit" => Body::Path,
        "yxlibtodb" | "yxtxttodb" | "yxdbtotxt" | "yxdbtotxtall" | "yxdbtopos" => Body::Path,
        _ => return Err(unknown),
    };
    Ok(Parsed::Unsupported { body, fault: Some(unknown) })
}
