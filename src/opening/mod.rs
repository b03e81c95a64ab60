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
mod adviser;
mod balance;
mod candidates;
mod comparison;
mod deal;
mod names;
mod rules;
mod situation;
mod stages;
mod state;
#[cfg(test)]
mod tests;
mod words;

pub use advice::{Advice, advise, options};
pub(crate) use balance::{balance_one, balance_two};
pub use deal::{Dealer, DealtOpening, shipped};
pub use names::NamedOpening;
pub use rules::{NotForRule, OpeningRule, ParseOpeningRuleError};
pub use situation::Circumstances;
pub use stages::{Area, Choice, Stage};
pub use state::{Action, Opening, OpeningError, Player};
