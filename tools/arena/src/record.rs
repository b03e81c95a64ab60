//! What is kept of a game.

use std::fmt;

use pentad::opening::Action;
use pentad::{Color, Outcome, Point};
use serde::{Deserialize, Serialize};

use crate::Thought;

/// A finished game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its place in the schedule, from 0. Games `2n` and `2n + 1` form a pair.
    pub index: usize,
    /// The name of Black's engine.
    pub black: String,
    /// The name of White's engine.
    pub white: String,
    /// Every legal move, the opening's included.
    #[serde(with = "pos_form")]
    pub moves: Vec<Point>,
    /// The milliseconds spent on each move after the opening.
    pub times_ms: Vec<u32>,
    /// What the engines reported with those moves.
    #[serde(default)]
    pub thoughts: Vec<Thought>,
    /// How the engines made the opening under another rule than Swap2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    /// How they made it under Swap2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swap2: Vec<Swap2Turn>,
    /// Who won.
    pub ending: GameResult,
    /// What the loser did, if the game was not decided on the board.
    pub forfeit: Option<Forfeit>,
    /// Whether the engines' scores decided it.
    #[serde(default)]
    pub adjudicated: bool,
}

impl GameRecord {
    /// The name of the engine that lost.
    pub fn loser(&self) -> Option<&String> {
        [Some(&self.black), None, Some(&self.white)][self.ending.half_points_of_black()]
    }

    /// How it ended, unless on the board.
    pub(crate) fn manner(&self) -> Option<String> {
        self.forfeit.as_ref().map(Forfeit::to_string).or(self.adjudicated.then(|| "adjudication".into()))
    }

    /// `None` for a move of the opening.
    pub(crate) fn time_ms(&self, ply: usize) -> Option<u32> {
        self.times_ms.get(self.after_opening(ply)?).copied()
    }

    /// What the files say of a move.
    pub(crate) fn comment(&self, ply: usize) -> String {
        let thought = self.after_opening(ply).and_then(|index| self.thoughts.get(index)).copied().unwrap_or_default();
        self.time_ms(ply).map_or("opening".into(), |time| format!("{time}ms{thought}"))
    }

    /// The time of each answer of an engine, in order.
    pub(crate) fn times_of(&self, engine: &str) -> impl Iterator<Item = u32> {
        let swap2 = self.swap2.iter().map(|turn| (&turn.engine, turn.time_ms));
        let decisions = self.decisions.iter().map(|decision| (&decision.engine, decision.time_ms));
        let moves =
            (0..self.moves.len()).filter_map(|ply| Some(([&self.black, &self.white][ply % 2], self.time_ms(ply)?)));
        swap2.chain(decisions).chain(moves).filter_map(move |(name, time)| (name == engine).then_some(time))
    }

    fn after_opening(&self, ply: usize) -> Option<usize> {
        (ply + self.times_ms.len()).checked_sub(self.moves.len())
    }
}

/// One answer to `OPENINGBOARD`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// The name of the engine that gave it.
    pub engine: String,
    /// What it did.
    pub action: Action,
    /// The milliseconds spent.
    pub time_ms: u32,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} chooses to {} ({}ms)", self.engine, self.action, self.time_ms)
    }
}

/// One answer in a Swap2 opening.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swap2Turn {
    /// The name of the engine that gave it.
    pub engine: String,
    /// How many stones it placed: 3 to open, 0 to take Black, 1 to take White, 2 to hand the choice back.
    pub stones: usize,
    /// The milliseconds spent.
    pub time_ms: u32,
}

impl fmt::Display for Swap2Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choice = match self.stones {
            0 => "takes Black",
            1 => "takes White",
            2 => "adds two stones",
            _ => "opens",
        };
        write!(f, "{} {choice} ({}ms)", self.engine, self.time_ms)
    }
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    /// Black won.
    BlackWins,
    /// White won.
    WhiteWins,
    /// Neither won.
    Draw,
}

impl GameResult {
    pub(crate) fn half_points_of_black(self) -> usize {
        match self {
            Self::WhiteWins => 0,
            Self::Draw => 1,
            Self::BlackWins => 2,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(Color::Black) => Self::BlackWins,
            Outcome::Win(Color::White) => Self::WhiteWins,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// The ways to lose that say nothing of strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForfeitKind {
    /// The engine exited or closed its output.
    Crash,
    /// It never answered.
    Hang,
    /// Its move was taken, off the board or forbidden.
    IllegalMove,
    /// It answered too late.
    Time,
}

/// Why an engine forfeited a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    /// The kind of fault.
    pub fault: ForfeitKind,
    /// What happened, in words.
    pub detail: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.fault {
            ForfeitKind::Crash => "crash",
            ForfeitKind::Hang => "hang",
            ForfeitKind::IllegalMove => "illegal move",
            ForfeitKind::Time => "loss on time",
        };
        write!(f, "{fault}: {}", self.detail)
    }
}

impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, loser) = match self.ending {
            GameResult::BlackWins => ("1-0", self.white.as_str()),
            GameResult::WhiteWins => ("0-1", self.black.as_str()),
            GameResult::Draw => ("draw", ""),
        };
        write!(f, "game {}: {} - {} {score}, {} stones", self.index + 1, self.black, self.white, self.moves.len())?;
        f.write_str(if self.adjudicated { ", adjudicated" } else { "" })?;
        self.forfeit.iter().try_for_each(|forfeit| write!(f, ", {loser} forfeits ({forfeit})"))
    }
}

mod pos_form {
    use pentad::Point;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(moves: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&pentad::format::pos(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Point>, D::Error> {
        Point::parse_list(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
