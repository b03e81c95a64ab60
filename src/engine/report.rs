//! What a search tells its caller.

use std::time::Duration;

use serde::Serialize;

use crate::eval::Evaluation;
use crate::game::Point;
use crate::search::{PrincipalVariation, RootResult};

/// One move, and what a search makes of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// The move.
    #[serde(rename = "move")]
    pub first_move: Point,
    /// How the game stands with that move.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The play expected, starting with that move.
    pub line: Vec<Point>,
    /// In an analysis of a symmetric position, the other moves that mirror this one.
    pub twins: Vec<Point>,
}

impl Variation {
    /// With no line beyond the move.
    pub(crate) fn alone(first_move: Point, evaluation: Evaluation) -> Self {
        Self { first_move, evaluation, line: vec![first_move], twins: Vec::new() }
    }

    fn new(pv: &PrincipalVariation) -> Self {
        let line: Vec<Point> = pv.line.iter().map(|&cell| cell.into()).collect();
        Self { first_move: line[0], evaluation: pv.score.into(), line, twins: Vec::new() }
    }
}

/// The state of a search, or its result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The move to play.
    pub best_move: Point,
    /// How the game stands with that move.
    pub evaluation: Evaluation,
    /// The play expected, starting with the best move.
    pub line: Vec<Point>,
    /// The depth of the iteration, in plies.
    pub depth: u32,
    /// The deepest ply of the main search.
    pub selective_depth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The best move and, with [`Limits::lines`](super::Limits::lines), the next best, in order.
    pub variations: Vec<Variation>,
    /// Moves that an analysis has proven to lose.
    pub(crate) lost: Vec<Point>,
}

impl Report {
    pub(super) fn new(result: &RootResult, nodes: u64, elapsed: Duration) -> Self {
        let pv = &result.lines[0];
        let Variation { first_move: best_move, evaluation, line, .. } = Variation::new(pv);
        Self {
            best_move,
            evaluation,
            line,
            depth: pv.depth as u32,
            selective_depth: pv.deepest.max(pv.depth as usize) as u32,
            nodes,
            elapsed,
            variations: result.lines.iter().map(Variation::new).collect(),
            lost: result.lost.iter().map(|&cell| cell.into()).collect(),
        }
    }
}

/// News from a search that is under way.
pub(crate) enum SearchEvent {
    /// An analysis has turned to this move.
    Move(Point),
    /// An iteration has ended, and another follows.
    Iteration(Report),
    /// So many of the table's entries in a thousand are in use.
    Hashfull(u32),
}
