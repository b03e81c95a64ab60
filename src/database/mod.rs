//! What is known of positions, in the `.db` format of Rapfi and Yixin-Board.
//!
//! A [`Database`] is held in memory, and keys its positions up to symmetry. A [`DatabaseFile`] keeps one on disk.
//!
//! ```
//! use pentad::database::Database;
//! use pentad::{Game, Point, Rule, Size};
//!
//! let game = |moves| Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list(moves).unwrap());
//! let mut database = Database::default();
//! database.set_mark(&game("h8 h9")?, "i9".parse()?, "A")?;
//! let mut file = Vec::new();
//! database.write(&mut file)?;
//!
//! let turned = Database::read(file.as_slice(), None)?.known(&game("h8 h7")?)?;
//! assert_eq!(Vec::from_iter(turned.moves.iter().map(|known| known.point.to_string())), ["g7", "i7"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod error;
mod export;
mod file;
mod import;
mod key;
mod known;
mod notes;
mod positions;
mod prune;

pub use crate::format::{Appraisal, MoveResult};
pub use error::DatabaseError;
pub use file::DatabaseFile;
pub(crate) use key::{Layout, PositionKey};
pub use known::{Known, KnownMove};
pub use positions::{Database, League};
pub(crate) use prune::Filter;
