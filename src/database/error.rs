//! Why a database refuses.

use std::io;

use crate::engine::SearchError;
use crate::format::{OutputError, ReadError};
use crate::game::IllegalMove;

pub type Result<T> = std::result::Result<T, DatabaseError>;

/// Why a database cannot be read, changed or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is no database, or not a whole one.
    #[error("it is damaged, or no database: {0}")]
    Damaged(String),
    /// Another writer has it open.
    #[error("another program is writing to it")]
    InUse,
    /// The format has no key for the position.
    #[error("a database holds freestyle, standard and renju, and no caro or dead stones")]
    NoKey,
    /// The format has no room for the text.
    #[error("the comment and the marks of a position must fit in 65,530 bytes")]
    TooLong,
    /// The point is not free.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A game that is to be imported cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// The engine failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}
