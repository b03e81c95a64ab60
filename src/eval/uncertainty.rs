//! How far the network trusts its own value.

use super::Score;

/// How far a search is likely to move a position's value: in steps from the usual error, of which two double it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uncertainty(i32);

impl Uncertainty {
    /// The usual error.
    pub const USUAL: Self = Self(0);
    /// It fits in so many bits.
    pub const BITS: u32 = 4;

    const LEAST: i32 = -(1 << (Self::BITS - 1));

    /// The nearest that there is to so many steps.
    pub fn new(steps: i32) -> Self {
        Self(steps.clamp(Self::LEAST, !Self::LEAST))
    }

    /// They are negative where the error is less than usual.
    pub fn steps(self) -> i32 {
        self.0
    }

    /// A number below two to the power of [`Uncertainty::BITS`].
    pub fn to_bits(self) -> u8 {
        (self.0 - Self::LEAST) as u8
    }

    /// The inverse of [`Uncertainty::to_bits`], which reads only the low bits.
    pub fn from_bits(bits: u8) -> Self {
        Self(i32::from(bits % (1 << Self::BITS)) + Self::LEAST)
    }
}

/// What the network says of a position, before the search corrects it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawEval {
    /// For the side to move.
    pub score: Score,
    /// How far off that may be.
    pub uncertainty: Uncertainty,
}
