//! `puzzles`.

use pentad::{Game, Outcome, Point, Rule, Size};
use serde_json::Value;

use crate::run::{json, refusal, text};

/// Whether the move forces five within `moves` of the mover's, by the referee and every legal reply.
fn forces(game: &mut Game, point: Point, moves: usize) -> bool {
    let mover = game.to_move();
    if moves == 0 || game.play(point).is_err() {
        return false;
    }
    let forced = match game.outcome() {
        Some(outcome) => outcome == Outcome::Win(mover),
        None => moves > 1 && near_first(game).into_iter().all(|reply| reply_loses(game, reply, moves - 1)),
    };
    game.undo();
    forced
}

fn reply_loses(game: &mut Game, reply: Point, moves: usize) -> bool {
    if game.play(reply).is_err() {
        return true;
    }
    let loses = near_first(game).into_iter().any(|point| forces(game, point, moves));
    game.undo();
    loses
}

/// Every empty point. The order only saves time.
fn near_first(game: &Game) -> Vec<Point> {
    let last = game.moves()[game.moves().len() - 2];
    let mut points: Vec<Point> = game.size().points().filter(|&point| game.stone(point).is_none()).collect();
    points.sort_by_key(|point| point.x().abs_diff(last.x()).max(point.y().abs_diff(last.y())));
    points
}

fn check(puzzle: &Value, rule: Rule, win_in: usize) {
    let mut game = Game::new(rule, Size::square(puzzle["size"].as_u64().unwrap() as usize).unwrap());
    Point::parse_list(puzzle["position"].as_str().unwrap()).unwrap().into_iter().for_each(|at| game.play(at).unwrap());
    let solution: Vec<Point> =
        puzzle["solution"].as_array().unwrap().iter().map(|label| label.as_str().unwrap().parse().unwrap()).collect();
    let winning: Vec<Point> = near_first(&game).into_iter().filter(|&point| forces(&mut game, point, win_in)).collect();
    assert_eq!(winning, solution[..1], "{rule} {puzzle}");
    assert!(!forces(&mut game, solution[0], win_in - 1), "{rule} {puzzle}");

    let mover = game.to_move();
    assert_eq!(solution.len(), 2 * win_in - 1);
    solution.into_iter().for_each(|point| game.play(point).unwrap());
    assert_eq!(game.outcome(), Some(Outcome::Win(mover)));
}

#[test]
fn a_days_puzzles_never_change() {
    let puzzles = json(&["puzzles", "--date", "2027-01-01"]);
    let solutions: Vec<String> = puzzles.as_array().unwrap().iter().map(|it| it["solution"].to_string()).collect();
    let expected = [
        r#"["i10","f10","k10"]"#,
        r#"["b7","b9","b4"]"#,
        r#"["b4","c4","c5"]"#,
        r#"["f8","c8","d10"]"#,
        r#"["j11","f7","j9"]"#,
    ];
    assert_eq!(solutions, expected);
    assert_eq!(puzzles[2]["position"], "e5g7e7g5e6e8d6g8g6f6f8g9f4c7e4e3d4g4");
    assert_eq!(puzzles[4]["position"], "g5e5f6e7e6d6f4f5h6e3c5h4g6i6g7g8f8i5i7j8h7j7h8h9j6g9i9j10i8i10g3g4h5");
    assert_eq!(puzzles[0]["size"], 11);
    assert_eq!(puzzles, json(&["puzzles", "--date", "2027-01-01", "--nodes", "1", "--threads", "2"]));
    assert_ne!(puzzles, json(&["puzzles", "--date", "2027-01-02"]));
}

#[test]
fn each_has_one_winning_move_and_no_quicker_win_under_every_rule() {
    for rule in ["freestyle", "standard", "renju", "caro5", "caro6"] {
        for (win_in, size, count) in [(1, "11", 2), (2, "11", 5), (3, "7", 1)] {
            let numbers = [win_in.to_string(), count.to_string()];
            let options = ["--rule", rule, "--size", size, "--win-in", &numbers[0], "--count", &numbers[1]];
            let puzzles = json(&[&["puzzles", "--seed", "1"], &options[..]].concat());
            assert_eq!(puzzles.as_array().unwrap().len(), count);
            puzzles.as_array().unwrap().iter().for_each(|puzzle| check(puzzle, rule.parse().unwrap(), win_in));
        }
    }
}

#[test]
fn a_seed_gives_others_and_a_count_only_adds_more() {
    let series = |seed, count| json(&["puzzles", "--seed", seed, "--count", count]).as_array().unwrap().clone();
    assert_eq!(series("1", "2"), series("1", "7")[..2]);
    assert_ne!(series("1", "2"), series("2", "2"));
}

#[test]
fn the_text_draws_todays_five_before_their_solutions() {
    let shown = text(&["puzzles"]);
    let (puzzles, solutions) = shown.split_once("Solutions\n").unwrap();
    assert_eq!(puzzles.matches(" to move and win in 2\n").count(), 5);
    assert_eq!(puzzles.matches("i  j  k\n").count(), 5);
    assert_eq!(solutions.lines().count(), 5);
}

#[test]
fn bad_options_are_named() {
    assert!(refusal(&["puzzles", "--date", "2027-02-30"]).contains("expected a date"));
    assert!(refusal(&["puzzles", "--win-in", "6"]).contains("from 1 to 5"));
    assert!(refusal(&["puzzles", "--count", "0"]).contains("--count"));
    assert!(refusal(&["puzzles", "--seed", "1", "--size", "5"]).contains("try a larger board"));
}
