//! The kinds of win that can be asked for.

use std::fmt;
use std::str::FromStr;

/// The moves that a win may use. The defender always has every legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Each threatens five: a victory by continuous fours.
    Vcf,
    /// Each threatens five or a [`Mode::Vcf`] win: a victory by continuous threats.
    Vct,
    /// Any move. Only this mode also looks for a loss.
    #[default]
    Full,
}

impl Mode {
    fn name(self) -> &'static str {
        match self {
            Self::Vcf => "vcf",
            Self::Vct => "vct",
            Self::Full => "full",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = ParseModeError;

    fn from_str(name: &str) -> Result<Self, ParseModeError> {
        let named = [Self::Vcf, Self::Vct, Self::Full].into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name));
        named.ok_or(ParseModeError)
    }
}

crate::game::serde_as_text!(Mode);

/// Text that is not the name of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected vcf, vct or full")]
#[non_exhaustive]
pub struct ParseModeError;
