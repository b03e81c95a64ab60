//! `openings`.

use std::collections::BTreeSet;

use pentad::{Game, Point, Size};

use crate::run::{board, json, refusal, text};

fn deal(arguments: &[&str]) -> String {
    text(&[&["openings", "--nodes", "3000"], arguments].concat())
}

/// The least of the eight images of an opening, each shifted into the corner.
fn shape(moves: &[Point]) -> Option<BTreeSet<(usize, usize, usize)>> {
    let image = |flips: usize| {
        let from_edge = |bit: usize, axis: fn(Point) -> usize, point: Point| {
            let along = moves.iter().copied().map(axis);
            axis(point).abs_diff(if flips & bit == 0 { along.min() } else { along.max() }.unwrap())
        };
        let points = moves.iter().map(|&point| (from_edge(1, Point::x, point), from_edge(2, Point::y, point)));
        points.enumerate().map(|(ply, (x, y))| if flips & 4 == 0 { (ply % 2, x, y) } else { (ply % 2, y, x) }).collect()
    };
    (0..8).map(image).min()
}

#[test]
fn openings_are_short_legal_and_distinct_under_any_rule_and_size() {
    for (rule, side, count) in
        [("freestyle", 20, 5), ("standard", 15, 5), ("renju", 11, 5), ("caro5", 22, 5), ("caro6", 5, 60)]
    {
        let dealt = deal(&["--rule", rule, "--size", &side.to_string(), "--count", &count.to_string()]);
        let mut shapes = BTreeSet::new();
        for line in dealt.lines() {
            let mut game = Game::new(rule.parse().unwrap(), Size::square(side).unwrap());
            Point::parse_list(line).unwrap().into_iter().for_each(|point| game.play(point).unwrap());
            assert!((5..=6).contains(&game.moves().len()), "{line}");
            shapes.insert(shape(game.moves()));
        }
        assert_eq!(shapes.len(), count, "{rule}");
    }
}

#[test]
fn a_seed_repeats_and_a_longer_list_starts_alike() {
    let three = deal(&["--count", "3", "--seed", "7"]);
    assert!(deal(&["--count", "4", "--seed", "7"]).starts_with(&three));
    assert_ne!(deal(&["--count", "3", "--seed", "8"]), three);
}

#[test]
fn every_format_has_the_same_points() {
    let deal = |format| deal(&["--count", "1", "--size", "20x11", "--format", format]);
    let (pos, offset) = (deal("pos"), deal("offset"));
    let moves = Point::parse_list(&pos).unwrap();
    assert!(pos.trim_end().bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()));
    let pairs: Vec<_> =
        moves.iter().map(|point| format!("{},{}", point.x() as i32 - 10, point.y() as i32 - 5)).collect();
    assert_eq!(offset, pairs.join(", ") + "\n");
    assert_eq!(board(&deal("board"), 11).concat().matches(['X', 'O']).count(), moves.len());

    let entry = &json(&["openings", "--nodes", "3000", "--count", "1", "--size", "20x11"])[0];
    assert_eq!([&entry["position"], &entry["offset"]], [pos.trim_end(), offset.trim_end()]);
    assert!((0.45..=0.55).contains(&entry["black_win_rate"].as_f64().unwrap()));
}

#[test]
fn bad_options_are_refused() {
    assert!(refusal(&["openings", "--count", "0"]).contains("--count"));
    assert!(refusal(&["openings", "--format", "psq"]).contains("pos, offset"));
}
