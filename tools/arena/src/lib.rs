//! Matches between piskvork engines. `docs/arena.md` is the manual.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use arena::{EngineSpec, Limits, Match, Variant, read_openings};
//! use pentad::{Rule, Size};
//!
//! let variant = Variant { rule: Rule::Renju, size: Size::square(15)?, draw_at: Some(200) };
//! let engine = |name: &str| EngineSpec {
//!     name: name.into(),
//!     limits: Limits { nodes: Some(10_000), ..Limits::default() },
//!     ..EngineSpec::new(format!("{name}/pbrain-pentad"))
//! };
//! let openings = read_openings("openings.txt", variant)?;
//! let settings = Match::new(vec![engine("new"), engine("old")], variant, openings, 400, "results");
//! let summary = settings.run(&AtomicBool::new(false), |_, _| {})?;
//! println!("{:?} {:?}", summary.matchups[0].pairs, summary.matchups[0].elo);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod adjudication;
mod clock;
mod engine;
mod folder;
mod journal;
mod openings;
mod page;
mod pgn;
mod play;
mod process;
mod psq;
mod ratings;
mod record;
mod reply;
mod run;
mod schedule;
mod settings;
mod sgf;
mod standings;
mod stats;
mod summary;
mod thought;
mod times;
mod traffic;
mod variant;

pub use adjudication::{Adjudication, Agreement};
pub use openings::{OpeningMoves, read_openings};
pub use record::{Decision, Forfeit, ForfeitKind, GameRecord, GameResult, Swap2Turn};
pub use settings::{EngineSpec, Limits, Match, Pairing};
pub use standings::{Results, Standing};
pub use stats::{Elo, Pentanomial, Sprt, SprtResult, SprtState};
pub use summary::{EngineForfeits, Matchup, Status, Summary};
pub use thought::Thought;
pub use times::EngineTimes;
pub use variant::Variant;
