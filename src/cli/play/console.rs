//! The lines that go to and from the players.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result};
use pentad::Game;
use pentad::format::Diagram;
use pentad::play::{Step, View};
use serde::Serialize;

use super::command::Typed;
use crate::cli::words::write_json;

/// The bytes of a line that are read. The rest of it is dropped.
const LONGEST_LINE: u64 = 4096;

/// A line of JSON.
#[derive(Default, Serialize)]
struct Message<'a> {
    message: &'a str,
    #[serde(flatten)]
    view: Option<&'a View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Writes text, or with `json` an object a line.
pub struct Console<'a> {
    out: &'a mut dyn Write,
    json: bool,
    line: String,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write, json: bool) -> Self {
        Self { out, json, line: String::new() }
    }

    /// The last line as it was typed.
    pub fn line(&self) -> &str {
        &self.line
    }

    pub fn say(&mut self, message: impl AsRef<str>) -> Result<()> {
        self.send(Message { message: message.as_ref(), ..Message::default() })
    }

    pub fn hint(&mut self, step: &Step) -> Result<()> {
        self.send(Message { message: &format!("Hint: {step}"), hint: Some(step), ..Message::default() })
    }

    /// Says `message` of a line that was refused for `cause`.
    pub fn refuse(&mut self, cause: impl Display, message: impl AsRef<str>) -> Result<()> {
        self.send(Message { message: message.as_ref(), error: Some(cause.to_string()), ..Message::default() })
    }

    /// Draws the board, and says what `caption` says of it.
    pub fn show(&mut self, game: &Game, view: &View, caption: &str) -> Result<()> {
        if !self.json {
            writeln!(self.out, "\n{}\n", Diagram::new(game).marking(&view.winning_line))?;
        }
        self.send(Message { message: caption, view: Some(view), ..Message::default() })
    }

    fn send(&mut self, message: Message) -> Result<()> {
        Ok(if self.json { write_json(self.out, &message) } else { writeln!(self.out, "{}", message.message) }?)
    }

    /// The next line. The end of the input is [`Typed::Quit`]. Only a terminal gets the `prompt`.
    pub fn ask(&mut self, prompt: &str) -> Result<Typed> {
        let mut input = io::stdin().lock();
        if input.is_terminal() && !self.json {
            write!(self.out, "{prompt}> ")?;
        }
        self.out.flush()?;
        let mut line = Vec::new();
        let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).context("cannot read the input")?;
        let text = String::from_utf8_lossy(&line);
        self.line = text.to_string();
        Ok(match length as u64 {
            0 => Typed::Quit,
            LONGEST_LINE if !text.ends_with('\n') => {
                input.skip_until(b'\n')?;
                Typed::Mistyped(text.into())
            }
            _ => Typed::parse(&text),
        })
    }

    pub fn mistyped(&mut self, line: &str) -> Result<()> {
        let start: String = line.chars().take(40).collect();
        let cause = format!("{start:?} is not a move or a command");
        self.refuse(&cause, format!("{cause}. Type a point such as f6, or help."))
    }
}
