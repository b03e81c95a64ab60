//! Moves and positions that are worth a look.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::comparison::{Comparison, Result};
use super::stages::Area;
use crate::game::{Game, Point, Rule, Shape, Size};

/// Every legal move, in a random order that favours those near a stone.
pub fn legal_moves(game: &Game, random: &mut impl Rng) -> Vec<Point> {
    const NEAR: usize = 2;
    let stones: Vec<Point> = game.stones().map(|(point, _)| point).collect();
    let mut moves = game.legal_points();
    moves.shuffle(random);
    let is_far = |point| stones.iter().all(|&stone| stone.distance(point) > NEAR);
    moves.sort_by_cached_key(|&point| is_far(point) && random.random_ratio(7, 8));
    moves
}

/// `count` of `moves`, strong and weak: the best few that `nodes` find, then others in their order.
pub fn strong_and_weak(
    comparison: &mut Comparison,
    game: &Game,
    moves: &[Point],
    count: usize,
    nodes: u64,
) -> Result<Vec<Point>> {
    const STRONG: usize = 4;
    const MOST_NODES: u64 = 50_000;
    let best = comparison.best_of(game, moves, count.div_ceil(2).min(STRONG), nodes.min(MOST_NODES))?;
    let strong: Vec<Point> = best.into_iter().map(|(point, _)| point).collect();
    let others = moves.iter().filter(|point| !strong.contains(point));
    Ok(strong.iter().chain(others).copied().take(count).collect())
}

/// A game of a few `stones` in a loose cluster, anywhere but within `margin` of an edge. A small
/// board gets less of a margin.
pub fn cluster(rule: Rule, size: Size, stones: usize, margin: usize, random: &mut impl Rng) -> Game {
    // Drawn as `u32`, which gives the same numbers on every machine.
    let mut below = |end: usize| random.random_range(0..end as u32) as usize;
    let [(left, across), (bottom, up)] = [size.width(), size.height()].map(|side| {
        let span = side.min(5 + below(3));
        let margin = margin.min((side - span) / 2);
        (margin + below(side - span - 2 * margin + 1), span)
    });
    let mut game = Game::new(rule, size);
    while game.moves().len() < stones && game.outcome().is_none() {
        // A point that cannot be played is drawn again.
        let _ = game.play(Point::at(left + below(across), bottom + below(up)));
    }
    game
}

/// The 26 ways to place the first three stones near the centre, each turned at random.
pub fn central_openings(game: &Game, random: &mut impl Rng) -> Vec<Game> {
    let size = game.size();
    let mut openings = (0..3).fold(vec![Game::new(game.rule(), size)], |games, ply| {
        let square: Vec<Point> = size.points().filter(|&point| Area::Central.admits(size, ply, point)).collect();
        games.iter().flat_map(|game| square.iter().filter_map(|&point| game.after(point).ok())).collect()
    });
    openings.shuffle(random);
    openings.sort_by_cached_key(Shape::on_board);
    openings.dedup_by_key(|opening| Shape::on_board(opening));
    openings
}
