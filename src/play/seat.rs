//! Who plays a colour.

use serde::{Deserialize, Serialize};

use super::level::Level;
use crate::format::Record;
use crate::game::Color;

/// How a saved game names the engine, before its level.
const ENGINE: &str = "Pentad ";

/// Who plays a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// Someone whose moves the front end brings.
    Person,
    /// The engine.
    Engine(Level),
}

impl Seat {
    /// Who had `color` in a saved game.
    pub fn in_record(record: &Record, color: Color) -> Self {
        record
            .player(color)
            .strip_prefix(ENGINE)
            .and_then(|level| level.parse().ok())
            .map_or(Self::Person, Self::Engine)
    }

    /// Names the engine in `record`. A person keeps the name that it has, unless that is the engine's.
    pub(super) fn sign(self, record: &mut Record, color: Color) {
        match self {
            Self::Engine(level) => record.set_player(color, &format!("{ENGINE}{level}")),
            Self::Person if Self::in_record(record, color) != self => record.set_player(color, ""),
            Self::Person => {}
        }
    }
}
