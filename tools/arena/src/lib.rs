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

mod clock;
mod engine;
mod folder;
mod openings;
mod play;
mod process;
mod record;
mod run;
mod schedule;
mod settings;
mod sgf;
mod stats;
mod summary;
mod traffic;
mod variant;

pub use openings::{OpeningMoves, read_openings};
pub use record::{Forfeit, ForfeitKind, GameRecord, GameResult, Swap2Turn};
pub use settings::{EngineSpec, Limits, Match, Pairing};
pub use stats::{Elo, Pentanomial, Sprt, SprtResult, SprtState};
pub use summary::{EngineForfeits, Matchup, Status, Summary};
pub use variant::Variant;
