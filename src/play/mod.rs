//! A game between two seats, each a person or a [`Level`](crate::Level). It does no I/O.
//!
//! A [`Setup`] starts a [`LiveGame`]. A front end asks it for its [`Phase`], and does what that calls for.
//!
//! ```
//! use pentad::play::{Phase, Seat, Setup};
//! use pentad::{Color, Level, Limits, Outcome, Rule, Size};
//!
//! let setup = Setup::new(Seat::Person, Seat::Engine(Level::Club)).limits(Limits::new().nodes(2_000));
//! let mut game = setup.deal(Rule::Renju, Size::STANDARD)?;
//! for _ in 0..4 {
//!     match game.phase() {
//!         Phase::Engine(_) => _ = game.play_engine()?,
//!         _ => {
//!             let hint = game.hint()?;
//!             game.play(hint)?;
//!         }
//!     }
//! }
//! game.undo()?;
//! game.resign(Color::Black)?;
//! assert_eq!(game.record().result(), Some(Outcome::Win(Color::White)));
//! # Ok::<(), pentad::play::PlayError>(())
//! ```

pub(crate) mod draw;
mod engines;
pub(crate) mod level;
mod live;
mod origin;
mod phase;
mod seat;
mod setup;
mod step;
mod view;

pub use live::LiveGame;
pub use phase::{DrawAnswer, Phase, PlayError};
pub use seat::Seat;
pub use setup::Setup;
pub use step::Step;
pub use view::View;
