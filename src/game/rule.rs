//! Colours, stones and the rules of play.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::text::serde_as_text;

/// One of the two players. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Black, and then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What can occupy a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A player's stone.
    Live(Color),
    /// A stone that has scored in a continuous game. It acts like the edge of the board.
    Dead,
}

/// What wins, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes.
    /// White wins with five or more.
    Renju,
    /// Exactly five win, unless opposing stones block both ends.
    Caro5,
    /// As [`Rule::Caro5`], and six or more always win.
    Caro6,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro5, Self::Caro6];

    /// Whether an unbroken run of `length` stones wins for `color`.
    pub(crate) fn run_wins(self, color: Color, length: usize, both_ends_blocked: bool) -> bool {
        let overline_wins = match self {
            Self::Freestyle | Self::Caro6 => true,
            Self::Standard | Self::Caro5 => false,
            Self::Renju => color == Color::White,
        };
        match length {
            ..5 => false,
            5 => !(self.is_caro() && both_ends_blocked),
            _ => overline_wins,
        }
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro5 | Self::Caro6)
    }

    /// Whether `color` has forbidden points.
    pub(crate) fn restricts(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }

    fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro5 => "caro5",
            Self::Caro6 => "caro6",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| ParseRuleError(name.to_owned()))
    }
}

serde_as_text!(Rule);

/// Text that is not the name of a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rule: expected freestyle, standard, renju, caro5 or caro6")]
pub struct ParseRuleError(String);
