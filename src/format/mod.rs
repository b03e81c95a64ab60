//! Any text or file to one game tree, and back; and files that are written safely.
//!
//! [`read`] gives a [`Record`] for each game, whatever the format. A record is only what its file says, and a
//! [`Replay`] is its main line before the referee.
//!
//! A [`Point`](crate::Point) counts rows up from the bottom. Where a format counts them down, they are turned over on
//! the way in and out, so that the picture stays the same.
//!
//! ```
//! use pentad::format::sgf::{self, Purpose};
//! use pentad::format::{self, ReadOptions, Replay};
//! use pentad::{Color, Rule};
//!
//! let mut record = format::read_text("1. h8 i9 2. j7", ReadOptions::default())?.next().ok_or("no game")??;
//! record.set_player(Color::Black, "Pentad");
//! let mut file = Vec::new();
//! sgf::write(&mut file, &record, Purpose::Game)?;
//!
//! let again = format::read(file.as_slice(), ReadOptions::default())?.next().ok_or("no game")??;
//! assert_eq!(again.player(Color::Black), "Pentad");
//! let game = Replay::new(again, Some(Rule::Renju))?.end;
//! assert_eq!(format::pos(game.moves()), "h8i9j7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
mod c5;
mod diagram;
mod error;
mod info;
mod input;
mod link;
mod list;
mod openings;
mod options;
mod output;
mod piskvork;
mod playok;
mod property;
mod record;
mod renjunet;
mod renlib;
mod replay;
mod rules;
pub mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod yixin;

pub use appraisal::{Appraisal, MoveResult};
pub use diagram::Diagram;
pub use error::ReadError;
pub use input::{Records, read, read_text};
pub use openings::{offsets, pos, read_openings};
pub use options::{MAX_GAMES, ReadOptions};
pub use output::{Output, OutputError, OutputKind};
pub use property::Property;
pub use record::{Move, Node, NodeId, Record};
pub use replay::{BadMove, Replay, Turn};
pub use text::{Encoding, encoding_named};
