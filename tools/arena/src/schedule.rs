//! Who plays which game from which opening. A game's index decides all of it, so that a match
//! can be resumed from the indices of its finished games.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::Value;

use crate::{Match, OpeningMoves, Pairing, openings};

/// What decides who plays the game at an index.
#[derive(Clone, Copy)]
pub struct Layout {
    engines: usize,
    pairing: Pairing,
}

impl Layout {
    /// That of a journal's settings.
    pub fn of(settings: &Value) -> Option<Self> {
        Some(Self {
            engines: settings["engines"].as_array()?.len(),
            pairing: Pairing::deserialize(&settings["pairing"]).ok()?,
        })
    }

    fn matchups(self) -> Vec<[usize; 2]> {
        let hosts = match self.pairing {
            Pairing::RoundRobin => self.engines,
            Pairing::Gauntlet => 1,
        };
        (0..hosts).flat_map(|first| (first + 1..self.engines).map(move |second| [first, second])).collect()
    }
}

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
        let matchups = Layout { engines: settings.engines.len(), pairing: settings.pairing }.matchups();
        let mut openings: Vec<_> = settings.openings.iter().collect();
        if let Some(seed) = settings.seed {
            openings.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        Self { settings, matchups, openings }
    }

    pub fn games(&self) -> usize {
        self.matchups.len().saturating_mul(self.settings.games as usize)
    }

    /// The index of the game that had the index `game` before engines were added.
    pub fn index_of(&self, game: usize, before: Layout) -> Option<usize> {
        let matchups = before.matchups();
        let round = (game / 2).checked_div(matchups.len())?;
        let matchup = self.matchups.iter().position(|&now| now == matchups[game / 2 % matchups.len()])?;
        round.checked_mul(self.matchups.len())?.checked_add(matchup)?.checked_mul(2).map(|first| first + game % 2)
    }

    pub fn matchup(&self, game: usize) -> usize {
        game / 2 % self.matchups.len()
    }

    /// Black's engine and White's. Under an opening rule the first opens, and the colours may yet change.
    pub fn players(&self, game: usize) -> [usize; 2] {
        let [first, second] = self.matchups[self.matchup(game)];
        if game.is_multiple_of(2) { [first, second] } else { [second, first] }
    }

    pub fn opening(&self, game: usize) -> OpeningMoves {
        let (round, count) = (game / 2 / self.matchups.len(), self.openings.len());
        openings::turned(self.openings[round % count], self.settings.variant.size, round / count)
    }
}
