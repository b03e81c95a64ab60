//! Weaker play: fewer nodes, and a choice among the better moves that is left partly to chance.

use rand::{Rng, RngExt};

use crate::eval::Score;
use crate::search::PrincipalVariation;

/// How far below its best the engine plays, from 1 to 100.
#[derive(Clone, Copy, Debug)]
pub struct Handicap(u32);

impl Handicap {
    pub const FULL_STRENGTH: u32 = 100;

    /// `None` at full strength.
    pub fn new(strength: u32) -> Option<Self> {
        (strength < Self::FULL_STRENGTH).then(|| Self(Self::FULL_STRENGTH - strength))
    }

    /// 350 nodes at strength 0, and twice as many for every 7 points.
    pub fn nodes(self) -> u64 {
        let strength = Self::FULL_STRENGTH - self.0;
        u64::from(50 * (7 + strength % 7)) << (strength / 7)
    }

    /// How many moves it chooses among.
    pub fn lines(self) -> usize {
        2 + self.0 as usize / 10
    }

    /// The line that looks best once noise has been added to each. `lines` are sorted, best first.
    pub fn pick(self, lines: &[PrincipalVariation], random: &mut impl Rng) -> PrincipalVariation {
        let most_noise = (self.0 * self.0 / 16) as i32;
        let perceived =
            |line: &PrincipalVariation| Some(random.random_range(0..=most_noise) - regret(lines[0].score, line.score)?);
        // Reversed, so that the better line wins a tie.
        let rated = lines.iter().rev().zip(lines.iter().rev().map(perceived));
        rated
            .max_by_key(|&(_, perceived)| perceived)
            .filter(|_| !lines[0].score.is_loss())
            .map_or(&lines[0], |best| best.0)
            .clone()
    }
}

/// How much worse than the best a move looks to a weak player, who overlooks a long threat more
/// easily than a short one. `None` for what nobody overlooks: a five, or the threat of one.
fn regret(best: Score, score: Score) -> Option<i32> {
    match best.plies().min(score.plies()) {
        _ if score == best => Some(0),
        ..=2 => None,
        plies if best.is_proven() || score.is_proven() => Some(150 + 400 / plies as i32),
        _ => Some(best.points() - score.points()),
    }
}
