//! Seeded randomness, and random openings.

use pentad::{Game, Point};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::header::League;

/// One of the streams of a seed, which is the same on every machine.
pub fn random(seed: u32, stream: u32) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 | u64::from(stream))
}

/// A few stones in a loose cluster. It lies anywhere on the board, and more often near the middle.
pub fn random_opening(League { rule, size }: League, random: &mut impl Rng) -> Game {
    let mut game = Game::new(rule, size);
    let centre = [size.width(), size.height()].map(|side| {
        let [a, b] = [(); 2].map(|()| random.random_range(0..side as u32));
        if random.random_ratio(1, 2) { a } else { (a + b) / 2 }
    });
    let radius = random.random_range(2..=5);
    let stones = random.random_range(2..=10.min(size.area() as u32 / 6)) as usize;
    // A cluster in a corner may have no room for them all.
    for _ in 0..100 {
        if game.moves().len() == stones {
            break;
        }
        let [x, y] = centre.map(|middle| (middle + random.random_range(0..=2 * radius)).wrapping_sub(radius) as usize);
        // A point that cannot be played is drawn again.
        Point::new(x, y).map(|point| game.play(point));
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cluster_with_no_room_ends_short() {
        // On so narrow a board, some of these want ten stones on the nine points of a corner.
        let league = League { rule: pentad::Rule::Renju, size: pentad::Size::new(5, 12).unwrap() };
        let openings = (0..5_000).map(|stream| random_opening(league, &mut random(1, stream)));
        let lengths: std::collections::BTreeSet<_> = openings.map(|game| game.moves().len()).collect();
        assert_eq!(lengths, (2..=10).collect());
    }
}
