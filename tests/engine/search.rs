//! The engine through the library.

use pentad::{Engine, Evaluation, Game, Limits, Options, Report, Rule, SearchError, Size, StopSignal};
use proptest::prelude::*;

use crate::positions::{RULES, empty_points, played, point, positions, seeded, set_up};

const OPEN_GAME: &str = "f3e6g7e7i5g5f6";

fn search(game: &Game, limits: Limits) -> Report {
    Engine::default().search(game, &limits).unwrap()
}

#[test]
fn one_thread_repeats_exactly_and_clearing_forgets() {
    let (game, limits) = (played(Rule::Freestyle, OPEN_GAME), Limits::new().nodes(30_000));
    let essence = |report: Report| (report.line, report.evaluation, report.depth, report.nodes);
    let mut engine = Engine::default();
    let first = essence(engine.search(&game, &limits).unwrap());
    assert_eq!(essence(search(&game, limits.clone())), first);
    engine.clear();
    assert_eq!(essence(engine.search(&game, &limits).unwrap()), first);
}

#[test]
fn a_proof_is_kept_between_searches() {
    let game =
        played(Rule::Freestyle, "g4e2e5f6f3h6c6g5e6e7h4f4e3f5d5f7f8e4d3i7j8c3d4d6f2h7g7g6i8j6i6c5h8g8k7j7l6b4a3i9");
    let wins = |engine: &mut Engine, nodes| {
        matches!(engine.search(&game, &Limits::new().nodes(nodes)).unwrap().evaluation, Evaluation::WinIn(_))
    };
    let mut engine = Engine::default();
    assert!(!wins(&mut engine, 1) && wins(&mut engine, 300_000) && wins(&mut engine, 1));
}

#[test]
fn node_and_depth_limits_hold() {
    let game = played(Rule::Freestyle, OPEN_GAME);
    for nodes in [0, 1, 17, 5_000] {
        assert_eq!(search(&game, Limits::new().nodes(nodes)).nodes, nodes);
        let report = Engine::new(Options::new().threads(4)).search(&game, &Limits::new().nodes(nodes)).unwrap();
        assert!(report.nodes <= nodes);
    }
    for depth in [1, 7] {
        assert_eq!(search(&game, Limits::new().depth(depth)).depth, depth);
    }
}

#[test]
fn a_search_with_no_limit_ends_on_its_signal() {
    let signal = StopSignal::new();
    let (game, limits) = (played(Rule::Freestyle, OPEN_GAME), Limits::new().stop_on(signal.clone()));
    let stop_at_five = |report: Report| {
        if report.depth == 5 {
            signal.stop()
        }
    };
    let report = Engine::default().search_with(&game, &limits, stop_at_five).unwrap();
    assert!((5..=6).contains(&report.depth), "{report:?}");
}

#[test]
fn a_forced_block_needs_no_limit() {
    let report = search(&played(Rule::Freestyle, "h8 g8 i8 a1 j8 a15 k8"), Limits::new());
    assert_eq!(report.best_move, point("l8"));
    assert!(report.nodes < 5_000, "{report:?}");
}

#[test]
fn a_win_must_fit_before_the_draw() {
    let mut game = set_up(Rule::Freestyle, "h8 i8 j8", "a1 a15 o1");
    game.set_max_moves(Some(9));
    assert_eq!(search(&game, Limits::new().depth(6)).evaluation, Evaluation::WinIn(3));
    game.set_max_moves(Some(8));
    assert_eq!(search(&game, Limits::new().depth(6)).evaluation, Evaluation::Estimate(0));
}

#[test]
fn a_plain_five_is_preferred_to_one_that_also_makes_six() {
    let game = set_up(Rule::Renju, "e8 f8 g8 i8 j8 h4 h5 h6 h7 a12 b12 c12 d12", "h3");
    assert_eq!(search(&game, Limits::new()).best_move, point("e12"));
}

#[test]
fn an_announced_win_is_delivered_in_time() {
    for rule in RULES {
        let mut game = played(rule, "h8 a1 i9 o1 j8 a15");
        let (mut engine, winner) = (Engine::default(), game.to_move());
        let mut last_ply = usize::MAX;
        while game.outcome().is_none() {
            let report = engine.search(&game, &Limits::new().nodes(20_000)).unwrap();
            if let Evaluation::WinIn(plies) = report.evaluation {
                last_ply = last_ply.min(game.moves().len() + plies as usize);
            }
            game.play(report.best_move).unwrap();
        }
        assert_eq!(game.outcome(), Some(pentad::Outcome::Win(winner)), "{rule}");
        assert!(last_ply < usize::MAX, "{rule}: no win was announced");
        assert!(game.moves().len() <= last_ply, "{rule}: {} plies, not {last_ply}", game.moves().len());
    }
}

#[test]
fn every_rule_plays_a_whole_game_at_every_size() {
    for (side, rule) in (Size::MIN..=Size::MAX).flat_map(|side| RULES.map(|rule| (side, rule))) {
        let mut game = Game::new(rule, Size::new(side, if side % 2 == 0 { side } else { 27 - side }).unwrap());
        let mut engine = Engine::default();
        while game.outcome().is_none() {
            let report = engine.search(&game, &Limits::new().nodes(200)).unwrap();
            assert_eq!(game.play(report.best_move), Ok(()), "{game:?}");
        }
        let is_full = empty_points(&game).is_empty();
        assert_eq!(matches!(engine.search(&game, &Limits::new().depth(1)), Err(SearchError::BoardFull)), is_full);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_line_of_any_position_is_legal(mut game in positions(5..=22, 0..=90, false), nodes in 0..3_000_u64) {
        let report = search(&game, Limits::new().nodes(nodes));
        prop_assert_eq!(report.line[0], report.best_move);
        if report.evaluation != Evaluation::LossIn(1) {
            for point in report.line {
                prop_assert_eq!(game.play(point), Ok(()));
            }
        }
    }
}
