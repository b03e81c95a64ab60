//! Even openings: those that are dealt, and those that the players make under an opening rule.
//!
//! An [`Opening`] knows whose decision it is, what is allowed and who holds which colour. [`advise`] is the engine's
//! choice in it.
//!
//! ```
//! use pentad::opening::{Action, Opening, OpeningRule, Player, advise};
//! use pentad::{Color, Engine, Game, Limits, Point, Rule, Size};
//!
//! let mut opening = Opening::new(OpeningRule::Swap2, Game::new(Rule::Standard, Size::STANDARD))?;
//! opening.act(Action::Place(Point::parse_list("h8 a1 i9")?))?;
//! assert_eq!(opening.decider(), Some(Player::Second));
//!
//! let mut engine = Engine::default();
//! while let Some(advice) = advise(&mut engine, &opening, &Limits::new().nodes(20_000))? {
//!     opening.act(advice.action)?;
//! }
//! assert_eq!(opening.holder(Color::Black), Player::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod balance;
mod candidates;
mod comparison;
mod deal;
mod rules;
mod soosyrv;
mod state;
mod swap2;
#[cfg(test)]
mod tests;

pub use advice::advise;
pub(crate) use balance::{balance_one, balance_two};
pub use deal::{Dealer, DealtOpening, shipped};
pub use rules::{Area, Choice, OpeningRule, Stage};
pub use state::{Action, Advice, Opening, OpeningError, Player};
