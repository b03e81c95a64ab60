//! What a player types.

use std::path::PathBuf;

use pentad::Point;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Move(Point),
    Undo,
    Hint,
    Draw,
    Accept,
    Decline,
    Resign,
    Save(Option<PathBuf>),
    Help,
    Quit,
    /// An empty line.
    Nothing,
    /// The line, which is none of these.
    Mistyped(String),
}

impl Typed {
    pub fn parse(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => Self::Nothing,
            ("undo", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("draw", "") => Self::Draw,
            ("accept" | "yes" | "y", "") => Self::Accept,
            ("decline" | "no" | "n", "") => Self::Decline,
            ("resign" | "skip", "") => Self::Resign,
            ("save", "") => Self::Save(None),
            ("save", path) => Self::Save(Some(path.trim_matches(['"', '\'']).into())),
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => [word, rest].concat().parse().map_or_else(|_| Self::Mistyped(line.into()), Self::Move),
        }
    }
}
