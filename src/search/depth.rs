//! Fractional depth, and the alpha-beta window.

use std::ops::{Add, AddAssign, Div, Neg, Sub, SubAssign};

use crate::eval::Score;

/// The deepest ply of the main search. The threat solvers go further.
pub const MAX_PLY: usize = 120;
/// The deepest iteration.
pub const MAX_DEPTH: i32 = 99;

/// How much further to search, in sixteenths of a ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

impl Depth {
    /// A leaf.
    pub const ZERO: Self = Self(0);
    /// One ply.
    pub const PLY: Self = Self(16);

    /// This many plies.
    pub const fn plies(plies: i32) -> Self {
        Self(plies * Self::PLY.0)
    }

    /// This many sixteenths of a ply.
    pub const fn sixteenths(sixteenths: i32) -> Self {
        Self(sixteenths)
    }

    /// The depth in sixteenths of a ply.
    pub const fn in_sixteenths(self) -> i32 {
        self.0
    }

    /// An amount `per_ply` over this depth.
    pub const fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Self::PLY.0
    }

    /// This depth if `condition` holds, otherwise none.
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }
}

impl Add for Depth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Depth {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Depth {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Div<i32> for Depth {
    type Output = Self;

    fn div(self, divisor: i32) -> Self {
        Self(self.0 / divisor)
    }
}

/// The scores that matter lie strictly between `alpha` and `beta`. `-window` is the opponent's view.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The points by which a score lies above beta.
    pub fn lead(self, score: Score) -> i32 {
        score.points() - self.beta.points()
    }

    pub fn full() -> Self {
        Self { alpha: -Score::INFINITE, beta: Score::INFINITE }
    }

    /// Asks only whether the score is above `alpha`.
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
