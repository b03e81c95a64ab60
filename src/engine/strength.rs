//! Weaker play: fewer nodes, oversights, and a choice among the better moves that is left partly to chance.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::warning::Warning;
use crate::board::{Board, Threat};
use crate::eval::Score;
use crate::game::{Game, Point};
use crate::search::PrincipalVariation;

/// How far below its best the engine plays, from 1 to 100.
#[derive(Clone, Copy, Debug)]
pub struct Handicap(u32);

/// A position as a weak player sees it: less a stone of the opponent's three, and blind to its own double threats.
pub struct Oversight {
    pub seen: Game,
    pub unseen_moves: Vec<Point>,
}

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

    /// What goes unseen on this move: something 9 times in 10 at strength 0, and ever less often up to 25.
    pub fn oversight(self, game: &Game, random: &mut impl Rng) -> Option<Oversight> {
        let below = 25_u32.checked_sub(Self::FULL_STRENGTH - self.0)?;
        let board = Board::new(game);
        if board.faces_four() || !random.random_ratio(9 * below, 10 * 25) {
            return None;
        }
        let stone = Warning::of(game).and_then(|warning| warning.stones.choose(random).copied());
        let forks = [Threat::DoubleThree, Threat::FourThree].map(|fork| board.threats(game.to_move(), fork).iter());
        let mut seen =
            Game::set_up(game.rule(), game.size(), |point| game.stone(point).filter(|_| Some(point) != stone));
        seen.set_to_move(game.to_move());
        Some(Oversight { seen, unseen_moves: forks.into_iter().flatten().map(Point::from).chain(stone).collect() })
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
