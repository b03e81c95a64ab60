//! A shuffle buffer: it mixes the positions of many games, which arrive a game at a time.

use anyhow::Result;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::sample::Sample;

/// About a thousand games, in 40 MB.
const CAPACITY: usize = 100_000;

type Games = Box<dyn Iterator<Item = Result<Vec<Sample>>> + Send + Sync>;

pub struct ShuffleBuffer {
    games: Games,
    samples: Vec<Sample>,
    random: ChaCha8Rng,
}

impl ShuffleBuffer {
    pub fn new(games: Games, random: ChaCha8Rng) -> Self {
        Self { games, samples: Vec::new(), random }
    }

    /// Takes out this many at random, or all that are left.
    pub fn draw(&mut self, count: usize) -> Result<Vec<Sample>> {
        while self.samples.len() < CAPACITY.max(count)
            && let Some(game) = self.games.next()
        {
            self.samples.extend(game?);
        }
        let lengths = (1..=self.samples.len() as u32).rev().take(count);
        Ok(lengths.map(|length| self.samples.swap_remove(self.random.random_range(0..length) as usize)).collect())
    }
}
