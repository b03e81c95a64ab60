//! Proofs of a win or a loss, against every defence on the whole board.
//!
//! ```
//! use pentad::solve::{Mode, Solver, Verdict};
//! use pentad::{Game, Options, Point, Rule, Size};
//!
//! let game = Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list("h8 g6 f6 g3 f7 g4 h7 a1 g2")?)?;
//! let solution = Solver::new(Options::new()).mode(Mode::Vcf).nodes(10_000).solve(&game)?;
//! let Verdict::Win(proof) = solution.verdict else { panic!("Black may not block at g7") };
//! assert_eq!(proof.line()[0].to_string(), "g5");
//! proof.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A proof is a strategy. Wherever the defender is to move, it first shows a win against a pass.
//! That win depends on only some of the points, its zone, and so it also answers every move outside
//! them. Each move inside gets an answer of its own.

mod attack;
mod cache;
mod defence;
mod guided;
mod memory;
mod mode;
mod moves;
mod plans;
mod portfolio;
mod problem;
mod proof;
mod prover;
mod sgf;
mod solution;
mod solver;
mod threats;
mod verify;
mod zone;

pub use mode::{Mode, ParseModeError};
pub use proof::Proof;
pub use solution::{FirstMoves, Solution, Verdict, WinningMove};
pub use solver::Solver;
pub use verify::BrokenProof;
pub(crate) use zone::Bitboards;
