//! The stated limits on input, which keep a session in constant memory.

/// The longest line, without its line feed.
pub const MAX_LINE_BYTES: usize = 4096;
/// The most lines between a command and its DONE.
pub const MAX_BLOCK_LINES: usize = 1024;
/// The most paths that are blocked at one time.
pub const MAX_PATHS: usize = 2048;
/// The most commands for the table that may wait for the end of one search.
pub const MAX_WAITING: usize = 16;
/// The longest comment for the database, which may all be on one line.
pub const MAX_COMMENT_BYTES: usize = 65_000;
