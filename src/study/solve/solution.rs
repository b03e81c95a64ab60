//! What the solver answers.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::mode::Mode;
use super::proof::Proof;
use super::verify::BrokenProof;
use crate::game::Point;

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

impl Verdict {
    /// The proof of a win or a loss.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(proof) | Self::Loss(proof) => Some(proof),
            Self::NoWin | Self::Unknown => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(_) => "win",
            Self::Loss(_) => "loss",
            Self::NoWin => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// What a [`Solver`](super::Solver) found, and what that took. It is serialised as `solve --json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub verdict: Verdict,
    /// The kind of win that was looked for.
    pub mode: Mode,
    /// Whether [`Solution::verify`] has accepted its proof.
    pub verified: bool,
    /// If the shortest win was asked for, whether this is shown to be it.
    pub shortest: Option<bool>,
    /// If they were asked for.
    pub first_moves: Option<FirstMoves>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// The first moves of a problem. Those that are in neither list do not win in the mode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FirstMoves {
    /// Each is proven.
    #[serde(rename = "winning_moves")]
    pub winning: Vec<WinningMove>,
    /// The limits ran out on these.
    #[serde(rename = "undecided_moves")]
    pub undecided: Vec<Point>,
}

/// A first move that wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinningMove {
    /// The move.
    #[serde(rename = "move")]
    pub first_move: Point,
    /// As [`Proof::line`].
    pub line: Vec<Point>,
}

impl Solution {
    /// Has the referee check the proof, if there is one. See [`Proof::verify`].
    pub fn verify(&mut self) -> Result<(), BrokenProof> {
        self.verified = self.verdict.proof().map(Proof::verify).transpose()?.is_some();
        Ok(())
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            result: String,
            line: Vec<Point>,
            mode: Mode,
            verified: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            shortest: Option<bool>,
            #[serde(flatten)]
            first_moves: &'a Option<FirstMoves>,
            nodes: u64,
            time_ms: u64,
        }
        let &Self { ref verdict, mode, verified, shortest, ref first_moves, nodes, elapsed } = self;
        let line = verdict.proof().map(Proof::line).unwrap_or_default();
        Fields {
            result: verdict.to_string(),
            line,
            mode,
            verified,
            shortest,
            first_moves,
            nodes,
            time_ms: elapsed.as_millis() as u64,
        }
        .serialize(serializer)
    }
}
