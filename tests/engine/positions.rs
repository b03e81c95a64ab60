//! Positions to test on.

use std::cell::Cell;
use std::ops::RangeInclusive;

use pentad::{Color, Game, Outcome, Point, Rule, Size, Stone};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseError, TestRunner};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro5, Rule::Caro6];

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

/// Checks a property of claims. `check` says whether there was a claim to check, which must be so in `percent` of the
/// cases at least, or a solver that proved nothing would pass.
pub fn check_claims<S: Strategy>(
    cases: u32,
    percent: u32,
    strategy: S,
    check: impl Fn(S::Value) -> Result<bool, TestCaseError>,
) {
    let (mut runner, claims) = (TestRunner::new(seeded(cases)), Cell::new(0));
    runner.run(&strategy, |value| check(value).map(|is_claim| claims.set(claims.get() + u32::from(is_claim)))).unwrap();
    assert!(100 * claims.get() >= percent * runner.config().cases, "only {} cases had a claim", claims.get());
}

pub fn point(label: &str) -> Point {
    label.parse().unwrap()
}

pub fn points(labels: &str) -> Vec<Point> {
    Point::parse_list(labels).unwrap()
}

/// A game on 15x15.
pub fn played(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(rule, Size::square(15).unwrap());
    points(moves).into_iter().for_each(|point| game.play(point).unwrap());
    game
}

/// A position on 15x15 with Black to move.
pub fn set_up(rule: Rule, black: &str, white: &str) -> Game {
    let mut game = played(rule, "");
    for (labels, color) in [(black, Color::Black), (white, Color::White)] {
        points(labels).into_iter().for_each(|point| game.place(point, Stone::Live(color)).unwrap());
    }
    game
}

pub fn empty_points(game: &Game) -> Vec<Point> {
    game.size().points().filter(|&point| game.stone(point).is_none()).collect()
}

/// By the referee, on a board with no five yet.
pub fn would_win(game: &Game, point: Point, color: Color) -> bool {
    let mut game = game.clone();
    // Black, to move, could also lose for want of a legal point.
    game.set_to_move(Color::White);
    game.place(point, Stone::Live(color)).is_ok() && game.outcome() == Some(Outcome::Win(color))
}

/// Unfinished positions of any rule, with unequal counts and dead stones, and with this percentage
/// of the points taken. The `quiet` ones hold no four.
pub fn positions(
    sides: RangeInclusive<usize>,
    fill: RangeInclusive<usize>,
    quiet: bool,
) -> impl Strategy<Value = Game> {
    let shape = (prop::sample::select(&RULES[..]), sides.clone(), sides, fill, any::<u64>());
    shape.prop_map(move |(rule, width, height, fill, seed)| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut game = Game::new(rule, Size::new(width, height).unwrap());
        let black_share = random.random_range(30..=75);
        let mut order = empty_points(&game);
        order.shuffle(&mut random);
        for &point in &order[..order.len() * fill / 100] {
            let color = if random.random_ratio(black_share, 100) { Color::Black } else { Color::White };
            let mut next = game.clone();
            next.place(point, if random.random_ratio(1, 40) { Stone::Dead } else { Stone::Live(color) }).unwrap();
            let makes_four = || order.iter().any(|&other| in_line(point, other) && would_win(&next, other, color));
            if next.outcome().is_none() && !(quiet && makes_four()) {
                game = next;
            }
        }
        game.set_to_move(if random.random() { Color::Black } else { Color::White });
        game
    })
}

fn in_line(a: Point, b: Point) -> bool {
    let (dx, dy) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    dx.max(dy) <= 5 && (dx == 0 || dy == 0 || dx == dy)
}

/// The image of `game` under one of the eight symmetries, and the map of its points.
pub fn mirrored(game: &Game, symmetry: u8) -> (Game, impl Fn(Point) -> Point + use<>) {
    let (width, height) = (game.size().width(), game.size().height());
    let map = move |point: Point| {
        let x = if symmetry & 1 == 0 { point.x() } else { width - 1 - point.x() };
        let y = if symmetry & 2 == 0 { point.y() } else { height - 1 - point.y() };
        if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }.unwrap()
    };
    let size = if symmetry & 4 == 0 { game.size() } else { Size::new(height, width).unwrap() };
    let mut image = Game::new(game.rule(), size);
    for point in game.size().points() {
        game.stone(point).into_iter().for_each(|stone| image.place(map(point), stone).unwrap());
    }
    image.set_to_move(game.to_move());
    (image, map)
}
