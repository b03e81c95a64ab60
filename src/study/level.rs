//! Opponents of graded strength.

use std::fmt;
use std::str::FromStr;

use crate::Options;

/// An opponent. Each is a value of the protocol's `INFO strength`, so that matches can measure it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    name: &'static str,
    strength: u32,
}

impl Level {
    /// From level 1 up.
    const ALL: [Self; 4] = [
        Self { name: "Beginner", strength: 0 },
        Self { name: "Club", strength: 27 },
        Self { name: "Expert", strength: 45 },
        Self { name: "Master", strength: 100 },
    ];

    pub const USUAL: Self = Self::ALL[1];

    /// The options of an engine that plays at this level.
    pub fn options(self, options: Options) -> Options {
        options.strength(self.strength)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Level {
    type Err = NoSuchLevel;

    /// Reads a level's number or its name.
    fn from_str(text: &str) -> Result<Self, NoSuchLevel> {
        let is_meant =
            |&(number, level): &(u32, Self)| text.parse() == Ok(number) || level.name.eq_ignore_ascii_case(text);
        (1..).zip(Self::ALL).find(is_meant).map(|(_, level)| level).ok_or(NoSuchLevel)
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected a level from 1 to 4, or beginner, club, expert or master")]
pub struct NoSuchLevel;
