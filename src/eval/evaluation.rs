//! How a game stands, as the library's callers are told it.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use super::score::Score;
use super::weights::SCORE_PER_LOGIT;

/// How the game stands for the side to move. It prints as `35`, `+M7` or `-M8`, and the better of two is the greater.
///
/// It is serialised as `score`, which is that text, and `win_rate`.
///
/// ```
/// use pentad::Evaluation;
///
/// assert_eq!(Evaluation::Estimate(0).win_rate(), 0.5);
/// assert!(Evaluation::WinIn(3) > Evaluation::WinIn(7));
/// assert_eq!(Evaluation::WinIn(7).one_move_earlier().to_string(), "-M8");
/// ```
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
            Self::Estimate(points) => 1.0 / (1.0 + (-f64::from(points) / f64::from(SCORE_PER_LOGIT)).exp()),
            Self::WinIn(_) => 1.0,
            Self::LossIn(_) => 0.0,
        }
    }

    /// Whether it is a proof, and no estimate.
    pub fn is_proven(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// Whether it is a proven loss.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::LossIn(_))
    }

    /// What the position is worth to the side whose move led to it.
    pub fn one_move_earlier(self) -> Self {
        match self {
            Self::Estimate(points) => Self::Estimate(points.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies.saturating_add(1)),
            Self::LossIn(plies) => Self::WinIn(plies.saturating_add(1)),
        }
    }

    /// To three places.
    pub(crate) fn rounded_win_rate(self) -> f64 {
        (self.win_rate() * 1000.0).round() / 1000.0
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        match score {
            _ if score.is_win() => Self::WinIn(score.plies() as u32),
            _ if score.is_loss() => Self::LossIn(score.plies() as u32),
            _ => Self::Estimate(score.points()),
        }
    }
}

impl From<Evaluation> for Score {
    fn from(evaluation: Evaluation) -> Self {
        match evaluation {
            Evaluation::Estimate(points) => Self::estimate(points),
            Evaluation::WinIn(plies) => Self::win_in(plies as usize),
            Evaluation::LossIn(plies) => Self::loss_in(plies as usize),
        }
    }
}

impl Ord for Evaluation {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |evaluation: &Self| match *evaluation {
            Self::LossIn(plies) => (-1, i64::from(plies)),
            Self::Estimate(points) => (0, points.into()),
            Self::WinIn(plies) => (1, -i64::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Evaluation {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            score: String,
            win_rate: f64,
        }
        Fields { score: self.to_string(), win_rate: self.rounded_win_rate() }.serialize(serializer)
    }
}
