//! A score for each move of a game, and marks on its mistakes.
//!
//! ```
//! use pentad::format::{Record, Replay};
//! use pentad::review::{Mark, Review};
//! use pentad::{Engine, Game, Limits, Point, Rule, Size};
//!
//! let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("h8 a1 i8 a2 j8 a3 k8 a4 o15 a5")?)?;
//! let (replay, limits) = (Replay::new(Record::of_game(&game), None)?, Limits::new().nodes(2_000).into());
//! let review = Review::new(replay, &mut Engine::default(), &limits, || {})?;
//! assert!(review.moves[8].marks.contains(&Mark::MissedWin));
//! assert_eq!(review.summary(), "White wins");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod ending;
mod game;
mod json;
mod marks;
mod moves;
mod opening;

pub use ending::{Ending, VoidRun};
pub use game::{Review, ReviewLimits};
pub use moves::{Mark, MoveReview};
