//! What a reader is told besides its input.

use std::path::Path;

use super::text::Encoding;
use crate::game::{Rule, Size};

/// The most games in a file that is read whole, which is any but RenjuNet's.
pub const MAX_GAMES: usize = 10_000;

/// What a file may not say of itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// For a game that names no rule that we know. With none, each format has its usual rule.
    pub rule: Option<Rule>,
    /// For a game that stores no size. With none, each format has its usual size.
    pub size: Option<Size>,
    /// Overrides the encoding that the file names, or that is detected.
    pub encoding: Option<&'static Encoding>,
    /// The file's name. A few formats are known by their extension alone.
    pub name: Option<&'a Path>,
    /// A limit on any input once it is unpacked, in place of 64 MiB for all but RenjuNet's.
    pub max_mib: Option<u32>,
}
