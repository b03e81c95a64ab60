//! A replay buffer: the latest samples, to draw from again and again.

use std::collections::VecDeque;

use pentad::{Point, Size};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::sample::Sample;

pub struct ReplayBuffer {
    capacity: usize,
    samples: VecDeque<Sample>,
    random: ChaCha8Rng,
}

impl ReplayBuffer {
    pub fn new(capacity: usize, random: ChaCha8Rng) -> Self {
        Self { capacity, samples: VecDeque::new(), random }
    }

    pub fn held(&self) -> usize {
        self.samples.len()
    }

    pub fn add(&mut self, samples: impl IntoIterator<Item = Sample>) {
        for sample in samples {
            self.samples.push_back(sample);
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
            let (size, symmetry) = (sample.league.size, self.random.random());
            let rated = sample.policy.iter_mut().map(|(point, _)| point);
            sample.moves.iter_mut().chain(rated).for_each(|point| *point = image(*point, size, symmetry));
            sample
        };
        (0..count).map(draw).collect()
    }
}

fn image(point: Point, size: Size, [across, down, transposed]: [bool; 3]) -> Point {
    let x = if across { size.width() - 1 - point.x() } else { point.x() };
    let y = if down { size.height() - 1 - point.y() } else { point.y() };
    if transposed && size.width() == size.height() { Point::new(y, x) } else { Point::new(x, y) }.unwrap_or(point)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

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
