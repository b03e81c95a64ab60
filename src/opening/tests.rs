//! The choices of the opening rules, on positions where any sound evaluation agrees.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::comparison::Comparison;
use super::{Action, Advice, Opening, OpeningRule, Stage, advise, balance_one, balance_two};
use crate::game::{Shape, unlike_moves};
use crate::{Color, Engine, Game, Limits, Options, Point, Rule, Size, StopSignal};

fn points(text: &str) -> Vec<Point> {
    Point::parse_list(text).unwrap()
}

fn played(game: &Game, moves: &[Point]) -> Game {
    moves
        .iter()
        .fold(game.clone(), |game, &point| game.after(point).ok().unwrap_or_else(|| panic!("{point} in {moves:?}")))
}

fn game(rule: Rule, moves: &str) -> Game {
    played(&Game::new(rule, Size::square(15).unwrap()), &points(moves))
}

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn brief() -> Limits {
    Limits::new().nodes(20_000)
}

fn advice(stage: Stage, game: Game, declared: usize, offers: &str) -> Advice {
    let opening = Opening::resume(stage, game, declared, points(offers)).unwrap();
    advise(&mut Engine::new(Options::new().seed(1)), &opening, &brief()).unwrap().unwrap()
}

#[test]
fn every_choice_is_legal_with_no_time_on_any_board() {
    let stopped = StopSignal::new();
    stopped.stop();
    let hurried = [
        Limits::new().move_time(Duration::ZERO),
        Limits::new().clock(Duration::ZERO),
        Limits::new().nodes(0),
        Limits::new().nodes(300),
        Limits::new().move_time(Duration::MAX).stop_on(stopped),
    ];
    let (engine, random) = (&mut Engine::default(), &mut seeded(1));
    for (rule, limits) in Rule::ALL.into_iter().zip(&hurried) {
        for (width, height) in [(5, 5), (6, 6), (5, 22), (15, 15), (22, 22)] {
            let empty = Game::new(rule, Size::new(width, height).unwrap());
            for &opening_rule in OpeningRule::ALL {
                let Ok(mut opening) = Opening::new(opening_rule, empty.clone()) else {
                    assert!(width < 9 && matches!(opening_rule, OpeningRule::Pro | OpeningRule::LongPro));
                    continue;
                };
                while let Some(advice) = advise(engine, &opening, limits).unwrap() {
                    opening.act(advice.action).unwrap();
                }
                assert!(opening.game().moves().len() >= opening_rule.moves());
            }
            let three = played(&empty, &points("c3 b2 d3"));
            let (first, second) = balance_two(engine, &three, limits, i32::MIN, random).unwrap();
            let five = played(&three, &[first, second.unwrap()]);
            played(&five, &[balance_one(engine, &five, limits, i32::MAX, random).unwrap()]);
        }
    }
}

#[test]
fn the_rounds_keep_within_the_nodes_and_deepen() {
    let (engine, start) = (&mut Engine::default(), game(Rule::Freestyle, "h8 a1 c3"));
    let (mut comparison, mut given) = (Comparison::new(engine, &start, &brief()), Vec::new());
    let successive_halving = comparison.successive_halving((0..40).rev(), |comparison, &mut number, nodes| {
        given.push(nodes);
        comparison.allowance.spend(nodes);
        Ok(number)
    });
    assert_eq!(successive_halving.unwrap()[0], (0, 0));
    assert_eq!((given.len(), given.iter().sum::<u64>()), (40 + 10 + 3, 20_000));
    assert!(given[52] > 10 * given[0]);
    assert_eq!(comparison.search(&start, 1_000).unwrap().nodes, 0);
}

#[test]
fn a_stop_ends_the_whole_choice() {
    let (engine, start, signal) = (&mut Engine::default(), game(Rule::Freestyle, "h8 i9"), StopSignal::new());
    let (mut comparison, mut looks) = (Comparison::new(engine, &start, &Limits::new().stop_on(signal.clone())), 0);
    let successive_halving = comparison.successive_halving(0..1_000, |comparison, _, nodes| {
        looks += 1;
        if looks == 20 {
            signal.stop();
        }
        comparison.score(&start, Color::Black, nodes)
    });
    assert!(!successive_halving.unwrap().is_empty());
    assert_eq!(looks, 20);
}

#[test]
fn a_choice_with_no_limits_has_an_end() {
    let (engine, start) = (&mut Engine::default(), game(Rule::Freestyle, ""));
    assert_eq!(Comparison::new(engine, &start, &Limits::new().depth(225)).part(1), 2_000_000);
}

#[test]
fn openings_repeat_with_a_seed_and_vary_without() {
    for rule in [OpeningRule::Swap2, OpeningRule::Soosyrv8] {
        let open = |seed| {
            let mut opening = Opening::new(rule, game(Rule::Renju, "")).unwrap();
            let advice = advise(&mut Engine::new(Options::new().seed(seed)), &opening, &Limits::new().nodes(3_000));
            opening.act(advice.unwrap().unwrap().action).unwrap();
            opening.game().clone()
        };
        assert_eq!(open(1), open(1));
        assert!((0..8).map(|seed| Shape::on_board(&open(seed))).collect::<BTreeSet<_>>().len() >= 3);
    }
}

#[test]
fn the_better_side_is_taken() {
    for (stage, moves, color) in [
        (Stage::Swap2AfterThree, "h8 a1 i9", Color::Black),
        (Stage::Swap2AfterThree, "a1 h8 o15", Color::White),
        (Stage::Swap2AfterFive, "h8 a1 i9 o1 h9", Color::Black),
        (Stage::Swap2AfterFive, "a1 h8 o15 i9 a15", Color::White),
        (Stage::SoosyrvSecondSwap, "a1 h8 o15 i9", Color::White),
        (Stage::SoosyrvSecondSwap, "h8 a1 i9 o1", Color::Black),
    ] {
        let (start, mover) = (game(Rule::Renju, moves), Color::BOTH[stage.stones() % 2]);
        let advice = advice(stage, start, 2, "");
        assert_eq!((advice.action, advice.follow_up.is_some()), (Action::Take(color), color == mover), "{moves}");
    }
}

#[test]
fn offers_are_worth_their_worst() {
    // Black's three wins when it becomes an open four, and there are only two ways to make one.
    let mut start = game(Rule::Renju, "g8 a1 h8");
    start.place(points("i8")[0], crate::Stone::Live(Color::Black)).unwrap();
    start.set_to_move(Color::Black);
    let two = advice(Stage::OfferFifths, start, 2, "");
    let Action::Offer(offers) = two.action else { panic!("{two:?}") };
    assert_eq!(BTreeSet::from_iter(offers), BTreeSet::from_iter(points("f8 j8")));

    let worth = |declared| advice(Stage::OfferFifths, game(Rule::Renju, "h8 h9 j10 g9"), declared, "").evaluation;
    assert!(worth(10) < worth(2));
}

#[test]
fn the_worst_offer_is_kept() {
    let kept = advice(Stage::PickFifth, game(Rule::Renju, "h8 h9 i9 g9"), 3, "g7 a1 j10");
    assert_eq!(kept.action, Action::Pick(Point::at(0, 0)));
}

#[test]
fn a_move_before_a_swap_is_not_the_strongest() {
    let start = game(Rule::Renju, "h8 h9 h10 e5");
    let best = Engine::default().search(&start, &brief()).unwrap();
    let even = advice(Stage::TaraguchiMove(4), start, 10, "");
    assert!(best.evaluation.win_rate() > 0.8 && even.evaluation.win_rate() > 0.35, "{best:?} {even:?}");
    assert_ne!(even.action, Action::Place(vec![best.best_move]));
}

#[test]
fn fifth_moves_differ_under_symmetry() {
    let advice = advice(Stage::OfferFifths, game(Rule::Renju, "h8 h9 h10 h7"), 8, "");
    let Action::Offer(offers) = advice.action else { panic!("{advice:?}") };
    assert_eq!(offers.iter().map(|point| (point.x().abs_diff(7), point.y())).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn mirrored_moves_are_found_about_any_centre() {
    for (stones, moves, unlike) in [
        ("h8", "h9 g8 i9 g7 j9 g6", "h9 i9 j9"),
        ("h8 i9 j10 g7", "h9 i8 j8 h10", "h9 j8"),
        ("h8 h9 i9 i8", "g7 j10 g10 j7 g8 h7", "g7 g10 g8"),
        ("h8 h9 j10 a1", "g8 i8", "g8 i8"),
    ] {
        assert_eq!(unlike_moves(&game(Rule::Renju, stones), &points(moves)), points(unlike), "{stones}");
    }
}

#[test]
fn balancing_heads_for_the_target_and_keeps_off_barred_points() {
    let (engine, random) = (&mut Engine::default(), &mut seeded(1));
    // Only e1 stops White's five.
    let (threatened, block) = (game(Rule::Freestyle, "h8 a1 m3 b1 c12 c1 m13 d1"), Point::at(4, 0));
    assert_eq!(balance_one(engine, &threatened, &brief(), 0, random).unwrap(), block);
    assert_ne!(balance_one(engine, &threatened, &brief(), -30_000, random).unwrap(), block);
    assert_ne!(balance_one(engine, &threatened, &brief().barring([block]), 0, random).unwrap(), block);
    assert_ne!(balance_two(engine, &threatened, &brief().barring([block]), 0, random).unwrap().0, block);

    let start = game(Rule::Freestyle, "h8 i9");
    let [low, high] = [-1_000, 1_000].map(|target| {
        let (first, second) = balance_two(engine, &start, &brief(), target, random).unwrap();
        Comparison::new(engine, &start, &brief())
            .score(&played(&start, &[first, second.unwrap()]), Color::Black, 5_000)
            .unwrap()
    });
    assert!(low < high, "{low} {high}");
}
