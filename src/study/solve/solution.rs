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
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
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
        struct Fields {
            result: String,
            line: Vec<Point>,
            mode: Mode,
            verified: bool,
            nodes: u64,
            time_ms: u64,
        }
        let &Self { ref verdict, mode, verified, nodes, elapsed } = self;
        let line = verdict.proof().map(Proof::line).unwrap_or_default();
        Fields { result: verdict.to_string(), line, mode, verified, nodes, time_ms: elapsed.as_millis() as u64 }
            .serialize(serializer)
    }
}
