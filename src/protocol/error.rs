//! All that can be wrong with the input, in words that name the cause.

use std::fmt;

use super::limits::{MAX_BLOCK_LINES, MAX_COMMENT_BYTES, MAX_LINE_BYTES, MAX_PATHS, MAX_WAITING};
use super::words::Pair;
use crate::engine::SearchError;
use crate::game::{Size, SizeError};
use crate::opening::OpeningError;

/// A piece of the input to show in a reply. It prints short and escaped, so it cannot start a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        Self(text.chars().take(40).collect())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// Why a command was refused. A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("command {0}")]
    Unknown(Excerpt),
    #[error("ignored INFO {key}: expected {expected}, got {got}")]
    BadInfo { key: String, expected: &'static str, got: Excerpt },
    #[error("ignored an INFO line of more than {MAX_LINE_BYTES} bytes")]
    LongInfo,
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("the block is longer than {MAX_BLOCK_LINES} lines")]
    LongBlock,
    #[error("the block ended without DONE")]
    OpenBlock,
    #[error("the line holds bytes that are not text")]
    NotText,
    #[error("expected {expected}, got {got}")]
    Malformed { expected: &'static str, got: Excerpt },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("there is no board yet: send START first")]
    NotStarted,
    #[error("{0} is off the {1} board")]
    OffBoard(Pair, Size),
    #[error("{0} is already taken")]
    Taken(Pair),
    #[error("there is no stone on {0}")]
    NoStone(Pair),
    #[error("this step of the opening needs {expected}, got {got}")]
    StoneCount { expected: String, got: usize },
    #[error("{MAX_PATHS} paths are blocked already")]
    ManyPaths,
    #[error("{MAX_WAITING} commands are waiting for the end of the search already")]
    ManyWaiting,
    #[error("Pentad does not have the command {0}")]
    NotImplemented(Excerpt),
    #[error("the comment is longer than {MAX_COMMENT_BYTES} bytes")]
    LongComment,
    #[error("{0}")]
    Database(String),
}

impl CommandError {
    /// A cause may quote a path, and no line may outgrow the GUI's buffer.
    pub fn database(cause: impl fmt::Display) -> Self {
        Self::Database(cause.to_string().replace(char::is_control, " ").chars().take(1_000).collect())
    }

    /// The first word of the reply. Some managers forfeit an engine that answers an INFO with an error.
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Unknown(_) => "UNKNOWN",
            Self::BadInfo { .. } | Self::LongInfo | Self::NotImplemented(_) => "MESSAGE",
            _ => "ERROR",
        }
    }
}

/// Why a command that was accepted has no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnswerError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
}
