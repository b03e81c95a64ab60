//! How far the network trusts its own value.

use std::ops::Neg;

use super::Score;

/// How far a search is likely to move a position's value: in steps from the usual error, of which two double it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uncertainty(i32);

impl Uncertainty {
    /// The usual error.
    pub const USUAL: Self = Self(0);
    /// It fits in so many bits.
    pub const BITS: u32 = 4;
    /// The growth that keeps a margin in proportion to the likely error.
    pub const PROPORTIONAL_GROWTH: i32 = 32;

    const LEAST: i32 = -(1 << (Self::BITS - 1));

    /// The nearest that there is to so many steps.
    pub fn new(steps: i32) -> Self {
        Self(steps.clamp(Self::LEAST, !Self::LEAST))
    }

    /// They are negative where the error is less than usual.
    pub fn steps(self) -> i32 {
        self.0
    }

    /// `margin`, with `growth` 64ths of a doubling for each step, on straight lines between the powers of two.
    pub fn scale(self, margin: i32, growth: i32) -> i32 {
        let exponent = self.0 * growth;
        ((i64::from(margin) * i64::from(64 + (exponent & 63))) << 16 >> (22 - (exponent >> 6))) as i32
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

/// A static evaluation, with its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// For the side to move.
    pub score: Score,
    /// How far off that may be.
    pub uncertainty: Uncertainty,
}

/// From the other side's view.
impl Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_steps_double_a_margin_that_follows_the_error() {
        let scaled = |steps| Uncertainty::new(steps).scale(160, Uncertainty::PROPORTIONAL_GROWTH);
        assert_eq!([-99, -2, 0, 1, 2, 99].map(scaled), [10, 80, 160, 240, 320, 1920]);
    }
}
