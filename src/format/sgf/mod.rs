//! The Smart Game Format.
//!
//! The parser is our own because the published ones expand every rectangle of points, recurse on variations, and
//! rewrite the properties that they know.

mod parser;
mod read;
mod values;
mod write;

pub(super) use read::{is_in, read};
pub(super) use values::{coordinates, edits, escape, letter, to_move, unescape};
pub(super) use write::is_signed;
pub use write::{Purpose, Writer, write};
