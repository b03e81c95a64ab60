#![doc = include_str!("../docs/library.md")]

mod board;
mod cli;
mod engine;
mod eval;
mod format;
mod game;
mod opening;
mod protocol;
mod search;
mod study;

pub use engine::{Engine, Evaluation, Limits, Options, Report, SearchError, Variation};
pub use eval::{Network, NetworkError};
pub use game::{
    Color, Game, IllegalMove, Outcome, ParsePointError, ParseRuleError, Point, Rule, Size, SizeError, Stone,
};
pub use protocol::serve;
pub use search::StopSignal;

/// Proofs of a win or a loss.
pub mod solve {}

/// The binary's `main`. It is here so that what the commands use need not be public.
#[doc(hidden)]
pub use cli::main;

/// Internals for this repository's tools and benchmarks. They change without notice.
#[cfg(feature = "unstable")]
pub mod unstable {
    pub use crate::board::*;
    pub use crate::eval::*;
    pub use crate::search::{
        Bound, Control, Depth, Entry, History, Meter, Mode, Picker, QuickVcf, Solution, Solver, Stopped, Table,
    };
}
