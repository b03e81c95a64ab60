//! A replay buffer: the latest samples, to draw from again and again.

use std::collections::VecDeque;

use pentad::Symmetry;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::sample::Sample;

pub struct ReplayBuffer {
    capacity: usize,
    samples: VecDeque<Sample>,
    added: usize,
    random: ChaCha8Rng,
}

impl ReplayBuffer {
    pub fn new(capacity: usize, random: ChaCha8Rng) -> Self {
        Self { capacity, samples: VecDeque::new(), added: 0, random }
    }

    pub fn added(&self) -> usize {
        self.added
    }

    pub fn add(&mut self, samples: impl IntoIterator<Item = Sample>) {
        for sample in samples {
            self.samples.push_back(sample);
            self.added += 1;
            if self.samples.len() > self.capacity {
                self.samples.pop_front();
            }
        }
    }

    /// Each is mirrored and turned at random, as the teacher is not symmetric by its shape.
    pub fn draw(&mut self, count: usize) -> Vec<Sample> {
        let count = if self.samples.is_empty() { 0 } else { count };
        let draw = |_| {
            let mut sample = self.samples[self.random.random_range(0..self.samples.len() as u32) as usize].clone();
            let symmetries: Vec<_> = Symmetry::of_board(sample.league.size).collect();
            let symmetry = symmetries[self.random.random_range(0..symmetries.len() as u32) as usize];
            let rated = sample.policy.iter_mut().map(|(point, _)| point);
            sample.moves.iter_mut().chain(rated).for_each(|point| *point = symmetry.image(*point).unwrap_or(*point));
            sample
        };
        (0..count).map(draw).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use pentad::{Point, Size};

    use super::*;
    use crate::deal::random;
    use crate::header::{League, RULES};

    #[test]
    fn the_latest_sample_comes_in_all_its_images_with_its_policy() {
        let league = League { rule: RULES[0], size: Size::square(15).unwrap() };
        let sample = |moves| {
            let moves = Point::parse_list(moves).unwrap();
            Sample { league, policy: vec![(moves[0], 1.0)], moves, win_rate: None, result: None }
        };
        let mut buffer = ReplayBuffer::new(1, random(1, 0));
        buffer.add([sample("h8"), sample("a2")]);
        let drawn = buffer.draw(200);
        assert!(drawn.iter().all(|sample| sample.policy[0].0 == sample.moves[0]));
        let images = Point::parse_list("a2 b1 o2 n1 a14 b15 o14 n15").unwrap();
        assert_eq!(drawn.iter().map(|sample| sample.moves[0]).collect::<HashSet<_>>(), images.into_iter().collect());
    }
}
