//! What a search tells its caller.

use std::fmt;
use std::time::Duration;

use crate::eval::Score;
use crate::game::Point;
use crate::search::Choice;

/// How the game stands for the side to move. It prints as `35`, `+M7` or `-M8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// A guess, on a scale where the win rate is about `sigmoid(estimate / 200)`.
    Estimate(i32),
    /// A proven win within this many plies, the five included.
    WinIn(u32),
    /// A proven loss within this many plies.
    LossIn(u32),
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Estimate(points) => write!(f, "{points}"),
            Self::WinIn(plies) => write!(f, "+M{plies}"),
            Self::LossIn(plies) => write!(f, "-M{plies}"),
        }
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
}

impl Report {
    pub(super) fn new(choice: &Choice, nodes: u64, elapsed: Duration) -> Self {
        Self {
            best_move: choice.line[0].into(),
            evaluation: evaluation(choice.score),
            line: choice.line.iter().map(|&cell| cell.into()).collect(),
            depth: choice.depth as u32,
            selective_depth: choice.deepest.max(choice.depth as usize) as u32,
            nodes,
            elapsed,
        }
    }
}

fn evaluation(score: Score) -> Evaluation {
    match score {
        _ if score.is_win() => Evaluation::WinIn(score.plies() as u32),
        _ if score.is_loss() => Evaluation::LossIn(score.plies() as u32),
        _ => Evaluation::Estimate(score.points()),
    }
}
