//! Proofs of a win or a loss.
//!
//! A proof is a strategy. Wherever the defender is to move, it first shows a win against a pass.
//! That win depends on only some of the points, its zone, and so it also answers every move outside
//! them. Each move inside gets an answer of its own.

mod attack;
mod cache;
mod defence;
mod effort;
mod guide;
mod moves;
mod plans;
mod proof;
mod prover;
mod schedule;
mod scout;
mod sgf;
mod verify;
mod zone;

use std::time::{Duration, Instant};

pub use proof::Proof;
pub use verify::BrokenProof;

use crate::search::{Control, StopSignal};
use crate::{Game, IllegalMove, Options, Point};

/// The moves that a win may use. The defender always has every legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Each threatens five: a victory by continuous fours.
    Vcf,
    /// Each threatens five or a [`Mode::Vcf`] win: a victory by continuous threats.
    Vct,
    /// Any move. Only this mode also looks for a loss.
    #[default]
    Full,
}

/// How a position stands for the side to move.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It wins against every defence.
    Win(Proof),
    /// It loses whatever it plays.
    Loss(Proof),
    /// Every try in this mode has been refuted.
    NoWin,
    /// A limit was reached first.
    Unknown,
}

/// What a [`Solver`] found, and what that took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub verdict: Verdict,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// A question to put to positions, and the limits on each answer.
///
/// With no limit it runs until it has an answer or its memory is full. With one thread and no limit
/// of time, it gives the same answer on every machine.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    options: Options,
    mode: Mode,
    first_move: Option<Point>,
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Solver {
    /// A solver in [`Mode::Full`] with no limits. The network orders its moves, and in that mode an
    /// engine with these options proposes the quiet ones.
    pub fn new(options: Options) -> Self {
        Self { options, mode: Mode::default(), first_move: None, time: None, nodes: None }
    }

    /// Looks for this kind of win.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Judges this move alone.
    pub fn first_move(self, point: Point) -> Self {
        Self { first_move: Some(point), ..self }
    }

    /// Gives up after this time.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up after this many nodes.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Solves a position. It fails if the game is over or the first move is illegal.
    pub fn solve(&self, game: &Game) -> Result<Solution, IllegalMove> {
        if game.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.first_move.map_or(Ok(()), |point| game.clone().play(point))?;
        let start = Instant::now();
        let deadline = self.time.and_then(|time| start.checked_add(time));
        let control = Control::new(deadline, self.nodes, StopSignal::new());
        let verdict = schedule::run(self, game, &control, deadline);
        Ok(Solution { verdict, nodes: control.nodes(), elapsed: start.elapsed() })
    }
}
