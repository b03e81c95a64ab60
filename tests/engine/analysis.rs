//! Several lines, through the library.

use std::collections::HashSet;

use pentad::{Color, Engine, Evaluation, Game, Limits, Options, Outcome, Report, Rule};
use proptest::prelude::*;

use crate::positions::{empty_points, played, point, points, positions, seeded};

fn analyse(game: &Game, lines: usize, nodes: u64) -> Report {
    Engine::default().search(game, &Limits::new().lines(lines).nodes(nodes)).unwrap()
}

fn rank(evaluation: Evaluation) -> (i32, i32) {
    match evaluation {
        Evaluation::LossIn(plies) => (-1, plies as i32),
        Evaluation::Estimate(points) => (0, points),
        Evaluation::WinIn(plies) => (1, -(plies as i32)),
    }
}

fn outcome_of(game: &Game, line: &[pentad::Point]) -> Option<Outcome> {
    let mut game = game.clone();
    line.iter().for_each(|&point| game.play(point).unwrap());
    game.outcome()
}

#[test]
fn both_ends_of_an_open_three_win_and_are_played_out() {
    let game = played(Rule::Standard, "h8 a1 i8 a15 j8 o1");
    let report = analyse(&game, 2, 20_000);
    assert_eq!(
        report.variations.iter().map(|v| v.first_move).collect::<HashSet<_>>(),
        points("g8 k8").into_iter().collect()
    );
    for variation in report.variations {
        assert_eq!(variation.evaluation, Evaluation::WinIn(3));
        assert_eq!(outcome_of(&game, &variation.line), Some(Outcome::Win(Color::Black)));
    }
}

#[test]
fn a_forced_reply_and_an_empty_board_get_a_whole_search() {
    for moves in ["h8 g8 i8 g9 j8 h9 k8", ""] {
        let report = analyse(&played(Rule::Freestyle, moves), 1, 10_000);
        assert!(report.nodes == 10_000 && report.line.len() > 1, "{report:?}");
    }
}

#[test]
fn every_move_but_the_block_is_shown_to_lose() {
    let game = played(Rule::Freestyle, "h8 g8 i8 g9 j8 h9 k8");
    let report = analyse(&game, usize::MAX, 5_000);
    assert_eq!((report.best_move, report.variations.len()), (point("l8"), 225 - 7));
    for variation in &report.variations[1..] {
        assert_eq!((variation.evaluation, &variation.line[1..]), (Evaluation::LossIn(2), &[point("l8")][..]));
    }
}

#[test]
fn a_win_rate_follows_the_score() {
    let rates = [Evaluation::LossIn(4), Evaluation::Estimate(0), Evaluation::WinIn(3)].map(Evaluation::win_rate);
    assert_eq!(rates, [0.0, 0.5, 1.0]);
    assert!((Evaluation::Estimate(200).win_rate() - 0.731).abs() < 0.001);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lines_are_distinct_sorted_and_legal_wherever_the_search_stops(
        game in positions(5..=15, 0..=70, false),
        lines in prop_oneof![1..6_usize, Just(500)],
        nodes in 0..4_000_u64,
        threads in 1..=2_usize,
    ) {
        let legal = empty_points(&game).into_iter().filter(|&point| !game.is_forbidden(point)).count();
        prop_assume!(legal > 0);
        let mut engine = Engine::new(Options::new().threads(threads));
        let Report { best_move, variations, .. } = engine.search(&game, &Limits::new().lines(lines).nodes(nodes)).unwrap();
        prop_assert_eq!(variations[0].first_move, best_move);
        prop_assert_eq!(variations.iter().map(|v| v.first_move).collect::<HashSet<_>>().len(), lines.min(legal));
        prop_assert!(variations.is_sorted_by(|a, b| rank(a.evaluation) >= rank(b.evaluation)));
        for variation in variations.iter().take(8) {
            if let Some(Outcome::Win(winner)) = outcome_of(&game, &variation.line) {
                prop_assert_eq!(rank(variation.evaluation).0, if winner == game.to_move() { 1 } else { -1 });
            }
        }
    }
}

#[test]
fn moves_that_mirror_each_other_get_the_same_score_and_mirrored_lines() {
    let report = analyse(&played(Rule::Renju, "h8 h9 h10 h7"), 500, 30_000);
    assert_eq!(report.variations.len(), 221);
    for variation in &report.variations {
        let mirrored = |point: &pentad::Point| pentad::Point::new(14 - point.x(), point.y()).unwrap();
        let twin = report.variations.iter().find(|other| other.first_move == mirrored(&variation.first_move)).unwrap();
        assert_eq!(twin.evaluation, variation.evaluation);
        assert!(twin == variation || twin.line.iter().map(mirrored).eq(variation.line.iter().copied()));
    }
}
