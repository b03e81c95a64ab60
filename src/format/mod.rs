//! Any text or file to one game tree, and back; and files that are written safely.
//!
//! [`read`] gives a [`Record`] for each game, whatever the format. A record is only what its file says, and a
//! [`Replay`] is its main line before the referee.
//!
//! A [`Point`](crate::Point) counts rows up from the bottom. Where a format counts them down, they are turned over on
//! the way in and out, so that the picture stays the same.

mod c5;
mod error;
mod info;
mod input;
mod link;
mod list;
mod output;
mod piskvork;
mod playok;
mod record;
mod renjunet;
mod replay;
mod rules;
pub mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod yixin;

pub use error::ReadError;
pub use input::{MAX_GAMES, ReadOptions, read};
pub use output::{Output, OutputError, OutputKind};
pub use record::{Move, Node, NodeId, Property, Record};
pub use replay::{BadMove, Replay, Turn};
pub use text::{Encoding, encoding_named};
