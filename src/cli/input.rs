//! The games that a command is given: typed text, a link, files or standard input.

use std::fmt;
use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::common::CommonArgs;
use pentad::format::{self, Encoding, ReadError, ReadOptions, Record, Replay};

#[derive(clap::Args)]
pub struct InputArgs {
    /// Moves such as h8i9j7, a link, a file of games, or `-` for standard input. Row 1 is at the bottom
    #[arg(value_name = "INPUT", value_parser = OsStringValueParser::new().map(PathBuf::from))]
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
    pub encoding: Option<&'static Encoding>,
}

/// Where games come from.
pub enum InputSource<'a> {
    Typed(String),
    Stdin,
    File(&'a Path),
}

/// A game, and its place in its file, from 1.
pub struct Found {
    pub number: usize,
    pub record: Record,
}

impl InputArgs {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether an option picks some of a file's games.
    pub fn chooses(&self) -> bool {
        self.game.is_some() || self.player.is_some() || self.id.is_some()
    }

    /// The words are one text, unless any of them names a file or looks as if it were meant to.
    pub fn sources(&self) -> Vec<InputSource<'_>> {
        let is_file = |word: &PathBuf| word == "-" && self.words.len() == 1 || word.exists() || looks_like_file(word);
        let texts: Option<Vec<&str>> = self.words.iter().map(|word| word.to_str().filter(|_| !is_file(word))).collect();
        match texts {
            Some(texts) => vec![InputSource::Typed(texts.join(" "))],
            None => self
                .words
                .iter()
                .map(|word| if word == "-" { InputSource::Stdin } else { InputSource::File(word) })
                .collect(),
        }
    }

    /// The games of `source` that the options choose.
    pub fn games<'a>(
        &'a self,
        source: &'a InputSource,
        common: &CommonArgs,
    ) -> Result<impl Iterator<Item = Result<Found>> + use<'a>> {
        let options =
            ReadOptions { rule: common.rule, size: common.size, encoding: self.encoding, ..ReadOptions::default() };
        let records = match source {
            InputSource::Typed(text) => format::read_text(text, options),
            InputSource::Stdin => format::read(io::stdin().lock(), options),
            InputSource::File(path) => format::read(File::open(path)?, ReadOptions { name: Some(path), ..options }),
        };
        let wanted = self.game.map(NonZeroUsize::get);
        let mut numbered = (1..).zip(records?).take(wanted.unwrap_or(usize::MAX)).peekable();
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
    pub fn single(&self, common: &CommonArgs) -> Result<Record> {
        let sources = self.sources();
        let [source] = &sources[..] else { return Err(anyhow!("give one file, or moves and no file")) };
        let read = || {
            let mut games = self.games(source, common)?;
            let first = games.next().with_context(|| self.nothing_chosen())?;
            let Some(second) = games.next() else { return Ok(first?.record) };
            let (first, second) = (first?.number, second.map_or(String::new(), |found| format!(", {}", found.number)));
            Err(anyhow!("it holds several games ({first}{second}, ...): choose one with --game N"))
        };
        read().with_context(|| format!("cannot read {source}"))
    }

    pub fn nothing_chosen(&self) -> String {
        let game = self.game.map(|number| format!(" {number}"));
        let id = self.id.as_ref().map(|id| format!(" with the id {id:?}"));
        let player = self.player.as_ref().map(|name| format!(" of the player {name:?}"));
        format!("there is no game{}", [game, id, player].into_iter().flatten().collect::<String>())
    }

    fn admits(&self, record: &Record) -> bool {
        self.id.as_ref().is_none_or(|id| record.info("GN") == id.trim())
            && self.player.as_ref().is_none_or(|name| record.has_player(name))
    }
}

impl fmt::Display for InputSource<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(_) => f.write_str("the moves"),
            Self::Stdin => f.write_str("-"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// The game before the referee, under `--rule` if it names no rule that we know.
pub fn replay(record: Record, common: &CommonArgs) -> Result<Replay> {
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

pub fn encoding(name: &str) -> Result<&'static Encoding> {
    format::encoding_named(name.as_bytes())
        .context("expected an encoding such as utf-8, gbk, big5, shift_jis or cp1250")
}
