//! Opponents of graded strength.

use std::fmt;
use std::str::FromStr;

use crate::engine::Options;
use crate::game::serde_as_text;

/// An opponent. Each is a value of [`Options::strength`], so that matches can measure it.
///
/// ```
/// use pentad::{Engine, Level, Options};
///
/// let level: Level = "2".parse()?;
/// assert_eq!((level, level.strength()), (Level::Club, 22));
/// let engine = Engine::new(level.options(Options::new().seed(1)));
/// # Ok::<(), pentad::ParseLevelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Level 1.
    Beginner,
    /// Level 2.
    #[default]
    Club,
    /// Level 3.
    Expert,
    /// Level 4, at full strength.
    Master,
}

impl Level {
    /// From level 1 up.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Club, Self::Expert, Self::Master];

    /// Its strength, from 0 to 100.
    pub fn strength(self) -> u32 {
        match self {
            Self::Beginner => 0,
            Self::Club => 22,
            Self::Expert => 45,
            Self::Master => 100,
        }
    }

    /// The options of an engine that plays at this level, and that does not play the same game every time.
    pub fn options(self, options: Options) -> Options {
        options.strength(self.strength()).variety(true)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Beginner => "Beginner",
            Self::Club => "Club",
            Self::Expert => "Expert",
            Self::Master => "Master",
        })
    }
}

/// Reads a level's number or its name.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_meant = |&(number, level): &(u32, &Self)| {
            text.parse() == Ok(number) || level.to_string().eq_ignore_ascii_case(text)
        };
        (1..).zip(Self::ALL).find(is_meant).map(|(_, &level)| level).ok_or(ParseLevelError)
    }
}

serde_as_text!(Level);

/// Text that is not the number or the name of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a level from 1 to 4, or beginner, club, expert or master")]
#[non_exhaustive]
pub struct ParseLevelError;
