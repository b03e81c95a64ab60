//! The result of a game.

use std::fmt;

use serde::{Serialize, Serializer};

use super::rule::Color;

/// How a game ended. It is serialised as `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour won.
    Win(Color),
    /// The board is full, or holds as many stones as [`Game::set_max_moves`](super::Game::set_max_moves) allows.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner) => write!(f, "{winner} wins"),
            Self::Draw => f.write_str("Draw"),
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Win(winner) => winner.serialize(serializer),
            Self::Draw => serializer.serialize_str("draw"),
        }
    }
}

/// Serialises the result of a game that may not have one yet.
pub fn or_unfinished<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    match outcome {
        Some(outcome) => outcome.serialize(serializer),
        None => serializer.serialize_str("unfinished"),
    }
}
