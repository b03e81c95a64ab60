//! The choices of the opening rules, on positions where any sound evaluation agrees.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::comparison::Comparison;
use super::{Action, Advice, balance_one, balance_two, soosyrv, swap2};
use crate::game::{Shape, unlike_moves};
use crate::{Color, Engine, Game, Limits, Point, Rule, Size, StopSignal};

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
            let three = played(&empty, &swap2::place_three(engine, &empty, limits, random).unwrap());
            match swap2::after_three(engine, &three, limits, random).unwrap() {
                Advice { action: Action::Place(pair), .. } => played(&three, &pair),
                Advice { first_move, .. } => played(&three, first_move.as_slice()),
            };
            let (first, second) = balance_two(engine, &three, limits, i32::MIN, random).unwrap();
            let five = played(&three, &[first, second.unwrap()]);
            played(&five, &[balance_one(engine, &five, limits, i32::MAX, random).unwrap()]);

            let stones = soosyrv::place_three(engine, &empty, limits, random).unwrap();
            assert!((0..3).all(|ply| stones[ply].distance(Point::at(width / 2, height / 2)) <= ply));
            let fourth = soosyrv::fourth_move(engine, &played(&empty, &stones), limits, random).unwrap();
            let four = played(&played(&empty, &stones), &[fourth.point]);
            let offers = soosyrv::fifth_moves(engine, &four, limits, fourth.offers, random).unwrap();
            assert!(offers.len() == fourth.offers && fourth.offers <= super::rules::MOST_OFFERS);
            assert!(offers.iter().all(|&offer| four.after(offer).ok().is_some()));
            assert!(offers.contains(&soosyrv::keep_offer(engine, &four, limits, &offers).unwrap().unwrap()));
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
    assert_eq!(successive_halving.unwrap(), Some((0, 0)));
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
    assert!(successive_halving.unwrap().is_some());
    assert_eq!(looks, 20);
}

#[test]
fn a_choice_with_no_limits_has_an_end() {
    let (engine, start) = (&mut Engine::default(), game(Rule::Freestyle, ""));
    assert_eq!(Comparison::new(engine, &start, &Limits::new().depth(225)).part(1), 2_000_000);
}

#[test]
fn openings_repeat_with_a_seed_and_vary_without() {
    type Place = fn(&mut Engine, &Game, &Limits, &mut ChaCha8Rng) -> super::comparison::Result<[Point; 3]>;
    for place in [swap2::place_three as Place, soosyrv::place_three] {
        let empty = game(Rule::Renju, "");
        let open =
            |seed| place(&mut Engine::default(), &empty, &Limits::new().nodes(3_000), &mut seeded(seed)).unwrap();
        assert_eq!(open(1), open(1));
        assert!((0..8).map(|seed| Shape::on_board(&played(&empty, &open(seed)))).collect::<BTreeSet<_>>().len() >= 3);
    }
}

#[test]
fn the_better_side_is_taken() {
    let (engine, random) = (&mut Engine::default(), &mut seeded(1));
    let mut answer = |moves| swap2::after_three(engine, &game(Rule::Standard, moves), &brief(), random).unwrap();
    assert_eq!(answer("h8 a1 i9"), Action::Take(Color::Black).into());
    assert!(matches!(answer("a1 h8 o15"), Advice { action: Action::Take(Color::White), first_move: Some(_) }));
    let mut side = |moves| swap2::after_five(engine, &game(Rule::Standard, moves), &brief()).unwrap();
    assert_eq!(side("h8 a1 i9 o1 h9"), Action::Take(Color::Black).into());
    assert!(matches!(side("a1 h8 o15 i9 a15"), Advice { action: Action::Take(Color::White), first_move: Some(_) }));

    assert!(soosyrv::swaps_after_four(engine, &game(Rule::Renju, "a1 h8 o15 i9"), &brief(), 1, random).unwrap());
    assert!(!soosyrv::swaps_after_four(engine, &game(Rule::Renju, "h8 a1 i9 o1"), &brief(), 2, random).unwrap());
}

#[test]
fn the_last_offer_decides_the_second_swap() {
    // Black's four wins at e1 alone, and White's four wins after any other move.
    let (engine, random) = (&mut Engine::default(), &mut seeded(1));
    let race = game(Rule::Renju, "a1 a9 b1 b9 c1 c9 d1 d9");
    let mut swaps = |offers| soosyrv::swaps_after_four(engine, &race, &brief(), offers, random).unwrap();
    assert_eq!([swaps(1), swaps(3)], [false, true]);
}

#[test]
fn the_worst_offer_is_kept() {
    let four = game(Rule::Renju, "h8 h9 i9 g9");
    let keep = |offers| soosyrv::keep_offer(&mut Engine::default(), &four, &brief(), &points(offers)).unwrap();
    assert_eq!(keep("g7 a1 h8 j10"), Some(Point::at(0, 0)));
    assert_eq!(keep("h8 v22"), None);
}

#[test]
fn fifth_moves_differ_under_symmetry() {
    let four = game(Rule::Renju, "h8 h9 h10 h7");
    let offers = soosyrv::fifth_moves(&mut Engine::default(), &four, &brief(), 8, &mut seeded(1)).unwrap();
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
