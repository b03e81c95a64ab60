//! Why a file or a game cannot be read.

use std::fmt::Display;
use std::io;

use crate::SizeError;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// Why a file or one of its games cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be read at all.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its board is not one that we play on.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// It names a rule that we do not know.
    #[error("the rule {0:?} is not known")]
    UnknownRule(String),
    /// It is damaged, ambiguous or past a limit, as the text says.
    #[error("{0}")]
    Invalid(String),
}

impl ReadError {
    pub(super) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The same error, after the place where it was met.
    pub(super) fn at(self, place: impl Display) -> Self {
        Self::Invalid(format!("{place}: {self}"))
    }
}

/// Returns [`ReadError::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::format::ReadError::Invalid(format!($($cause)+)));
        }
    };
}
pub(super) use require;

/// The start of a piece of the input, to quote in a message.
pub(super) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}
