//! Files of games and openings: reading them, and writing them.
//!
//! Every format but the move list counts rows down from the top, and a [`Point`](crate::Point)
//! counts them up. Rows are turned over on the way in and out, so that the picture stays the same.

mod input;
mod list;
mod output;
mod piskvork;
mod record;
mod replay;
pub mod sgf;
mod yixin;

pub use input::{Assumed, read_games};
pub use output::{destination, replace, write_whole};
pub use record::Record;
pub use replay::{Fault, Replay};
