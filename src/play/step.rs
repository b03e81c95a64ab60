//! What a seat does on its turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Point;
use crate::opening::Action;

/// What a seat does on its turn. It prints and is serialised as what it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    /// An ordinary move.
    Move(Point),
    /// A decision under an opening rule.
    Opening(Action),
}

impl From<Point> for Step {
    fn from(point: Point) -> Self {
        Self::Move(point)
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self::Opening(action)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(point) => point.fmt(f),
            Self::Opening(action) => action.fmt(f),
        }
    }
}
