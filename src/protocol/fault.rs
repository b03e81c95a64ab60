//! All that can be wrong with the input, in words that name the cause.

use std::fmt;

use super::command::Pair;
use super::dispatcher::MAX_ERRANDS;
use super::input::{MAX_BLOCK_LINES, MAX_LINE_BYTES};
use super::restrictions::MAX_PATHS;
use crate::game::{Size, SizeError};

/// A piece of the input to show in a reply. It prints short and escaped, so it cannot start a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Echo(String);

impl From<&str> for Echo {
    fn from(text: &str) -> Self {
        Self(text.chars().take(40).collect())
    }
}

impl fmt::Display for Echo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// Why a command was refused. A refused command changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("command {0}")]
    Unknown(Echo),
    #[error("ignored INFO {key}: expected {expected}, got {got}")]
    BadInfo { key: String, expected: &'static str, got: Echo },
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
    Malformed { expected: &'static str, got: Echo },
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
    StoneCount { expected: &'static str, got: usize },
    #[error("{MAX_PATHS} paths are blocked already")]
    ManyPaths,
    #[error("{MAX_ERRANDS} commands are waiting for the end of the search already")]
    ManyErrands,
}

impl Fault {
    /// The first word of the reply. Some managers forfeit an engine that answers an INFO with an error.
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Unknown(_) => "UNKNOWN",
            Self::BadInfo { .. } | Self::LongInfo => "MESSAGE",
            _ => "ERROR",
        }
    }
}
