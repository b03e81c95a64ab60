//! A shuffle buffer: it mixes the positions of many games, which arrive a game at a time.

use anyhow::Result;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::sample::Sample;

pub struct ShuffleBuffer {
    pub samples: Vec<Sample>,
    random: ChaCha8Rng,
}

impl ShuffleBuffer {
    pub fn new(random: ChaCha8Rng) -> Self {
        Self { samples: Vec::new(), random }
    }

    /// Takes out this many at random, or all that are left.
    pub fn draw(&mut self, count: usize) -> Vec<Sample> {
        let lengths = (1..=self.samples.len() as u32).rev().take(count);
        lengths.map(|length| self.samples.swap_remove(self.random.random_range(0..length) as usize)).collect()
    }
}

type Games = Box<dyn Iterator<Item = Result<Vec<Sample>>> + Send + Sync>;

/// One pass over some games.
pub struct Epoch {
    games: Games,
    buffer: ShuffleBuffer,
}

impl Epoch {
    /// About a thousand games, in 40 MB.
    const CAPACITY: usize = 100_000;

    pub fn new(games: Games, random: ChaCha8Rng) -> Self {
        Self { games, buffer: ShuffleBuffer::new(random) }
    }

    pub fn draw(&mut self, count: usize) -> Result<Vec<Sample>> {
        while self.buffer.samples.len() < Self::CAPACITY.max(count)
            && let Some(game) = self.games.next()
        {
            self.buffer.samples.extend(game?);
        }
        Ok(self.buffer.draw(count))
    }
}
