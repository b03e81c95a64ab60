//! Puzzles that are the same on every machine and in every release.
//!
//! ```
//! use pentad::puzzle::{Date, Judgement, Series, Solving};
//!
//! let puzzle = Series::daily(Date::new(2027, 1, 1)?).puzzles().next().ok_or("the series is endless")??;
//! let mut solving = Solving::new(puzzle.clone());
//! assert_eq!(solving.hint(), Some(puzzle.solution[0]));
//! assert!(matches!(solving.play(puzzle.solution[0])?, Judgement::Right(_)));
//! assert_eq!(solving.play(solving.hint().ok_or("no five")?)?, Judgement::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exact;
mod players;
mod series;
mod solving;

pub use jiff::civil::Date;
pub use series::{NoPuzzle, Series, today};
pub use solving::{Judgement, Puzzle, Solving};
