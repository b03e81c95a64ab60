//! Random openings.

use pentad::{Game, Point, Rule, Size};
use rand::{Rng, RngExt};

/// A few stones in a loose cluster. It lies anywhere on the board, and more often near the middle.
pub fn random_opening(rule: Rule, size: Size, random: &mut impl Rng) -> Game {
    let mut game = Game::new(rule, size);
    let centre = [size.width(), size.height()].map(|side| {
        let [a, b] = [(); 2].map(|()| random.random_range(0..side as u32));
        if random.random_ratio(1, 2) { a } else { (a + b) / 2 }
    });
    let radius = random.random_range(2..=5);
    let stones = random.random_range(2..=10.min(size.area() as u32 / 6)) as usize;
    while game.moves().len() < stones && game.outcome().is_none() {
        let [x, y] = centre.map(|middle| (middle + random.random_range(0..=2 * radius)).wrapping_sub(radius) as usize);
        // A point that cannot be played is drawn again.
        Point::new(x, y).map(|point| game.play(point));
    }
    game
}
