//! Scores: estimates, and proven wins and losses.

use std::ops::{Add, Neg, Sub};

/// The value of a position for the side to move.
///
/// An estimate `s` stands for a win rate of `sigmoid(s / 200)`. Wins lie above all estimates and
/// losses below, ordered by the ply on which the game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    /// A draw, or an even position.
    pub const DRAW: Self = Self(0);
    /// Above every score.
    pub const INFINITE: Self = Self(Self::MATE + 1);

    const MATE: i32 = 30_000;
    const LONGEST_MATE: i32 = 1_000;
    const LARGEST_ESTIMATE: i32 = 6_000;

    /// An estimate, kept clear of the proven scores.
    pub fn estimate(points: i32) -> Self {
        Self(points.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE))
    }

    /// The side to move has five after this many plies at most.
    pub fn win_in(plies: usize) -> Self {
        Self(Self::MATE - plies as i32)
    }

    /// The opponent has five after this many plies at most.
    pub fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    /// Whether it is a proven win.
    pub fn is_win(self) -> bool {
        self.0 >= Self::MATE - Self::LONGEST_MATE
    }

    /// Whether it is a proven loss.
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether it is a proven win or loss.
    pub fn is_proven(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// For a proven score, the plies to the end of the game.
    pub fn plies(self) -> usize {
        (Self::MATE - self.0.abs()).max(0) as usize
    }

    /// The number itself.
    pub fn points(self) -> i32 {
        self.0
    }

    /// The same score when its plies are counted from this many plies earlier.
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_proven() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// Every score fits in 16 bits.
    pub fn to_bits(self) -> u16 {
        self.0 as u16
    }

    /// The inverse of [`Score::to_bits`].
    pub fn from_bits(bits: u16) -> Self {
        Self((bits as i16).into())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}
