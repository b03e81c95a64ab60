//! The Smart Game Format.

mod main_lines;
mod read;
mod write;

pub(super) use read::read;
pub use write::{Tree, write};
