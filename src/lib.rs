#![doc = include_str!("../docs/library.md")]

mod board;
pub mod database;
mod engine;
mod eval;
pub mod format;
mod game;
pub mod opening;
pub mod play;
mod protocol;
mod search;
mod study;

pub use engine::{
    Engine, Evaluation, Limits, Options, Prediction, Report, SearchError, Variation, Warning, WarningKind,
};
pub use eval::{Network, NetworkError};
pub use game::{
    Color, Foul, Game, IllegalMove, Outcome, ParsePointError, ParseRuleError, ParseSizeError, Point, Rule, Size,
    SizeError, Stone, Symmetry,
};
pub use play::level::{Level, ParseLevelError};
pub use protocol::{serve, serve_with};
pub use search::StopSignal;
pub use study::{Analysis, Expansion, puzzle, review, solve};

/// Internals for this repository's trainer, tests and benchmarks. They change without notice.
#[cfg(feature = "unstable")]
pub mod unstable {
    pub use crate::board::*;
    pub use crate::eval::*;
    pub use crate::search::{
        Bound, Depth, History, MovePicker, NodeCounter, PickerStage, QuickVcf, StopConditions, Stopped, TableEntry,
        ThreatResult, ThreatSolver, Threats, TranspositionTable,
    };
    #[cfg(feature = "tune")]
    pub use crate::search::{TUNABLES, Tunable, set_tunables};
}
