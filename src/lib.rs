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

/// Proofs of a win or a loss, against every defence on the whole board.
///
/// ```
/// use pentad::solve::{Mode, Solver, Verdict};
/// use pentad::{Game, Options, Point, Rule, Size};
///
/// let mut game = Game::new(Rule::Renju, Size::square(15)?);
/// for point in Point::parse_list("h8 g6 f6 g3 f7 g4 h7 a1 g2")? {
///     game.play(point)?;
/// }
/// let solution = Solver::new(Options::new()).mode(Mode::Vcf).nodes(10_000).solve(&game)?;
/// let Verdict::Win(proof) = solution.verdict else { panic!("Black may not block at g7") };
/// assert_eq!(proof.line()[0].to_string(), "g5");
/// proof.verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod solve {
    pub use crate::study::solve::{BrokenProof, Mode, Proof, Solution, Solver, Verdict};
}

/// The binary's `main`. It is here so that what the commands use need not be public.
#[doc(hidden)]
pub use cli::main;

/// Internals for this repository's tools and benchmarks. They change without notice.
#[cfg(feature = "unstable")]
pub mod unstable {
    pub use crate::board::*;
    pub use crate::cli::parse_size;
    pub use crate::eval::*;
    pub use crate::game::Symmetry;
    pub use crate::search::{
        Bound, Control, Depth, Entry, History, Meter, Mode, Picker, QuickVcf, Solution, Solver, Stopped, Table,
    };
}
