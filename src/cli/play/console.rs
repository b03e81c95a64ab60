//! The lines that go to and from the players.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result};
use serde_json::json;

use super::command::Command;
use crate::cli::diagram::Diagram;
use crate::cli::words::{color_key, labels, result_key};
use crate::{Game, Outcome, Point};

/// The bytes of a line that are read. The rest of it is dropped.
const LONGEST_LINE: u64 = 4096;

/// Writes text, or with `json` an object a line.
pub struct Console<'a> {
    out: &'a mut dyn Write,
    json: bool,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write, json: bool) -> Self {
        Self { out, json }
    }

    pub fn say(&mut self, message: impl AsRef<str>) -> Result<()> {
        match (self.json, message.as_ref()) {
            (true, message) => writeln!(self.out, "{}", json!({ "message": message }))?,
            (false, message) => writeln!(self.out, "{message}")?,
        }
        Ok(())
    }

    /// Draws the board, and says what `caption` says of it.
    pub fn show(&mut self, game: &Game, outcome: Option<Outcome>, caption: &str) -> Result<()> {
        let winning_line = game.winning_line();
        if !self.json {
            return Ok(writeln!(self.out, "\n{}\n\n{caption}", Diagram { game, marked: &winning_line })?);
        }
        let forbidden: Vec<Point> = game.size().points().filter(|&point| game.is_forbidden(point)).collect();
        let state = json!({
            "message": caption,
            "position": labels(game.moves()).concat(),
            "to_move": color_key(game.to_move()),
            "forbidden": labels(&forbidden),
            "winning_line": labels(&winning_line),
            "result": result_key(outcome),
        });
        Ok(writeln!(self.out, "{state}")?)
    }

    /// The next line. The end of the input is [`Command::Quit`]. Only a terminal gets the `prompt`.
    pub fn ask(&mut self, prompt: &str) -> Result<Command> {
        let mut input = io::stdin().lock();
        if input.is_terminal() && !self.json {
            write!(self.out, "{prompt}> ")?;
        }
        self.out.flush()?;
        let mut line = Vec::new();
        let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).context("cannot read the input")?;
        let text = String::from_utf8_lossy(&line);
        Ok(match length as u64 {
            0 => Command::Quit,
            LONGEST_LINE if !text.ends_with('\n') => {
                input.skip_until(b'\n')?;
                Command::Mistyped(text.into())
            }
            _ => Command::parse(&text),
        })
    }

    pub fn mistyped(&mut self, line: &str) -> Result<()> {
        let start: String = line.chars().take(40).collect();
        self.say(format!("{start:?} is not a move or a command. Type a point such as f6, or help."))
    }
}
