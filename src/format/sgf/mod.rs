//! The Smart Game Format.
//!
//! The parser is our own because the published ones expand every rectangle of points, recurse on variations, and
//! rewrite the properties that they know.

mod parser;
mod read;
mod values;
mod write;

pub(super) use read::{is_in, read};
pub(super) use values::parse_move;
pub(crate) use values::{edits, to_move};
pub(crate) use write::Writer;
pub(super) use write::is_signed;
pub use write::{Purpose, write};
