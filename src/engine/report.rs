//! What a search tells its caller.

use std::fmt;
use std::time::Duration;

use crate::eval::Score;
use crate::game::Point;
use crate::search::{Choice, Findings};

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

impl Evaluation {
    /// The share of the points that the side to move can expect, from 0 to 1. A draw counts half.
    pub fn win_rate(self) -> f64 {
        match self {
            Self::Estimate(points) => 1.0 / (1.0 + (-f64::from(points) / 200.0).exp()),
            Self::WinIn(_) => 1.0,
            Self::LossIn(_) => 0.0,
        }
    }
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

/// One move, and what a search makes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The move.
    pub first_move: Point,
    /// How the game stands with that move.
    pub evaluation: Evaluation,
    /// The play expected, starting with that move.
    pub line: Vec<Point>,
    /// In an analysis of a symmetric position, the other moves that mirror this one.
    pub twins: Vec<Point>,
}

impl Variation {
    fn new(choice: &Choice) -> Self {
        let line: Vec<Point> = choice.line.iter().map(|&cell| cell.into()).collect();
        Self { first_move: line[0], evaluation: evaluation(choice.score), line, twins: Vec::new() }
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
    pub(super) fn new(findings: &Findings, nodes: u64, elapsed: Duration) -> Self {
        let choice = &findings.lines[0];
        let Variation { first_move: best_move, evaluation, line, .. } = Variation::new(choice);
        Self {
            best_move,
            evaluation,
            line,
            depth: choice.depth as u32,
            selective_depth: choice.deepest.max(choice.depth as usize) as u32,
            nodes,
            elapsed,
            variations: findings.lines.iter().map(Variation::new).collect(),
            lost: findings.lost.iter().map(|&cell| cell.into()).collect(),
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

/// News from a search that is under way.
pub(crate) enum Progress {
    /// An analysis has turned to this move.
    Move(Point),
    /// An iteration has ended, and another follows.
    Iteration(Report),
    /// So many of the table's entries in a thousand are in use.
    TableFill(u32),
}
