//! The games that a command is given: typed text, a link, files or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::common::Common;
use crate::Color;
use crate::format::{self, Encoding, ReadError, ReadOptions, Record, Replay};

#[derive(clap::Args)]
pub struct Input {
    /// Moves such as h8i9j7, a link, a file of games, or `-` for standard input. Row 1 is at the bottom
    #[arg(value_name = "INPUT")]
    words: Vec<PathBuf>,

    /// Only this game of a file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Only the games of this player: all or some words of the name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only the game with this id at RenjuNet, or with this name in SGF
    #[arg(long)]
    id: Option<String>,

    /// The encoding of the text, such as gbk, big5, shift_jis or cp1250 [default: as the file says, or detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

/// Where games come from.
pub enum Origin<'a> {
    Typed(String),
    Stdin,
    File(&'a Path),
}

/// A game, and its place in its file, from 1.
pub struct Found {
    pub number: usize,
    pub record: Record,
}

impl Input {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether an option picks some of a file's games.
    pub fn chooses(&self) -> bool {
        self.game.is_some() || self.player.is_some() || self.id.is_some()
    }

    /// The words are one text, unless any of them names a file or looks as if it were meant to.
    pub fn origins(&self) -> Vec<Origin<'_>> {
        let is_file = |word: &PathBuf| word == "-" && self.words.len() == 1 || word.exists() || looks_like_file(word);
        let texts: Option<Vec<&str>> = self.words.iter().map(|word| word.to_str().filter(|_| !is_file(word))).collect();
        match texts {
            Some(texts) => vec![Origin::Typed(texts.join(" "))],
            None => {
                self.words.iter().map(|word| if word == "-" { Origin::Stdin } else { Origin::File(word) }).collect()
            }
        }
    }

    /// The games of `origin` that the options choose.
    pub fn games<'a>(
        &'a self,
        origin: &'a Origin,
        common: &Common,
    ) -> Result<impl Iterator<Item = Result<Found>> + use<'a>> {
        let options = ReadOptions { rule: common.rule, size: common.size, encoding: self.encoding, name: None };
        let (input, options): (Box<dyn Read>, _) = match origin {
            Origin::Typed(text) => {
                (Box::new(text.as_bytes()), ReadOptions { encoding: Some(encoding_rs::UTF_8), ..options })
            }
            Origin::Stdin => (Box::new(io::stdin().lock()), options),
            Origin::File(path) => (Box::new(File::open(path)?), ReadOptions { name: Some(path), ..options }),
        };
        let wanted = self.game.map(NonZeroUsize::get);
        let mut numbered = (1..).zip(format::read(input, options)?).take(wanted.unwrap_or(usize::MAX)).peekable();
        Ok(std::iter::from_fn(move || {
            loop {
                let (number, record) = numbered.next()?;
                let is_wanted = wanted.is_none_or(|wanted| wanted == number);
                match record {
                    // Damage that ends the file is why a later game is not there.
                    Err(error) if is_wanted || numbered.peek().is_none() => return Some(Err(error.into())),
                    Ok(record) if is_wanted && self.admits(&record) => return Some(Ok(Found { number, record })),
                    _ => {}
                }
            }
        }))
    }

    /// The one game of a command that takes one.
    pub fn single(&self, common: &Common) -> Result<Record> {
        let origins = self.origins();
        let [origin] = &origins[..] else { return Err(anyhow!("give one file, or moves and no file")) };
        let read = || {
            let mut games = self.games(origin, common)?;
            let first = games.next().with_context(|| self.nothing_chosen())?;
            let Some(second) = games.next() else { return Ok(first?.record) };
            let (first, second) = (first?.number, second.map_or(String::new(), |found| format!(", {}", found.number)));
            Err(anyhow!("it holds several games ({first}{second}, ...): choose one with --game N"))
        };
        read().with_context(|| format!("cannot read {origin}"))
    }

    pub fn nothing_chosen(&self) -> String {
        let game = self.game.map(|number| format!(" {number}"));
        let id = self.id.as_ref().map(|id| format!(" with the id {id:?}"));
        let player = self.player.as_ref().map(|name| format!(" of the player {name:?}"));
        format!("there is no game{}", [game, id, player].into_iter().flatten().collect::<String>())
    }

    fn admits(&self, record: &Record) -> bool {
        let words = |name: &str| {
            Vec::from_iter(name.to_lowercase().split([' ', ',']).filter(|word| !word.is_empty()).map(String::from))
        };
        let plays = |name: &String| {
            Color::BOTH
                .into_iter()
                .map(|color| words(&record.player(color)))
                .any(|own| words(name).iter().all(|word| own.contains(word)))
        };
        self.id.as_ref().is_none_or(|id| record.info("GN") == id.trim()) && self.player.as_ref().is_none_or(plays)
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(_) => f.write_str("the moves"),
            Self::Stdin => f.write_str("-"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The game before the referee, under `--rule` if it names no rule that we know.
pub fn replay(record: Record, common: &Common) -> Result<Replay> {
    Replay::new(record, common.rule).map_err(|error| match error {
        ReadError::UnknownRule(_) => anyhow!("{error}: say with --rule what it is"),
        _ => error.into(),
    })
}

/// Whether it ends in an extension, and is no link or game.
fn looks_like_file(word: &Path) -> bool {
    let is_extension =
        |text: &str| (2..=4).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphabetic()) && text != "pass";
    word.extension().and_then(|extension| extension.to_str()).is_some_and(is_extension)
        && !["://", "?g=", "\n"].iter().any(|part| word.to_string_lossy().contains(part))
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    format::encoding_named(name.as_bytes())
        .context("expected an encoding such as utf-8, gbk, big5, shift_jis or cp1250")
}
