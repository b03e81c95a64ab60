//! The Smart Game Format.

mod write;

pub use write::{Tree, write};
