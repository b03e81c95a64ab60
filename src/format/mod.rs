//! Files of games and openings: reading them, and writing them.
//!
//! Every format but the move list counts rows down from the top, and a [`Point`](crate::Point)
//! counts them up. Rows are turned over on the way in and out, so that the picture stays the same.

mod output;
mod record;
pub mod sgf;

pub use output::write_whole;
pub use record::Record;
