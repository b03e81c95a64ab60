//! Who plays which game from which opening. A game's index decides all of it, so that a match
//! can be resumed from the indices of its finished games.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::{Match, OpeningMoves, Pairing, openings};

/// Games `2n` and `2n + 1` form a pair. The matchups take turns, a pair each, and all meet the
/// same openings.
pub struct Schedule<'a> {
    pub settings: &'a Match,
    /// The two engines of each matchup.
    pub matchups: Vec<[usize; 2]>,
    openings: Vec<&'a OpeningMoves>,
}

impl<'a> Schedule<'a> {
    pub fn new(settings: &'a Match) -> Self {
        let engines = settings.engines.len();
        let hosts = match settings.pairing {
            Pairing::RoundRobin => engines,
            Pairing::Gauntlet => 1,
        };
        let matchups = (0..hosts).flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect();
        let mut openings: Vec<_> = settings.openings.iter().collect();
        if let Some(seed) = settings.seed {
            openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        Self { settings, matchups, openings }
    }

    pub fn games(&self) -> usize {
        self.matchups.len().saturating_mul(self.settings.games as usize)
    }

    pub fn matchup(&self, game: usize) -> usize {
        game / 2 % self.matchups.len()
    }

    /// Black's engine and White's. In Swap2 the first opens, and the colours may yet change.
    pub fn players(&self, game: usize) -> [usize; 2] {
        let [first, second] = self.matchups[self.matchup(game)];
        if game.is_multiple_of(2) { [first, second] } else { [second, first] }
    }

    pub fn opening(&self, game: usize) -> OpeningMoves {
        let (round, count) = (game / 2 / self.matchups.len(), self.openings.len());
        openings::turned(self.openings[round % count], self.settings.variant.size, round / count)
    }
}
