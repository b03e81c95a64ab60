//! The rules, on positions whose answers are known.

use pentad::unstable::Board;
use pentad::{Color, Game, IllegalMove, Outcome, Point, Rule, Size, Stone};

use crate::positions::{RULES, empty_points, played, point, points, set_up, would_win};

/// The referee's list, which the fast board must share.
fn forbidden_points(game: &Game) -> Vec<Point> {
    let mut board = Board::new(game);
    let mut all = empty_points(game);
    all.retain(|&point| {
        assert_eq!(board.is_forbidden(point.into()), game.is_forbidden(point), "{point}");
        game.is_forbidden(point)
    });
    all.sort();
    all
}

#[test]
fn each_rule_judges_fives_and_overlines_its_own_way() {
    // Black plays h8. The columns are freestyle, standard, renju, caro5 and caro6.
    for (black, white, expected) in [
        ("d8 e8 f8 g8", "", [true, true, true, true, true]),
        ("d8 e8 f8 g8", "c8", [true, true, true, true, true]),
        ("d8 e8 f8 g8", "c8 i8", [true, true, true, false, false]),
        ("d8 e8 f8 g8", "b8 i8", [true, true, true, true, true]),
        ("d8 e8 f8 g8 i8", "", [true, false, false, false, true]),
        ("d8 e8 f8 g8 i8", "c8 j8", [true, false, false, false, true]),
        ("e8 f8 g8", "", [false; 5]),
    ] {
        let wins = RULES.map(|rule| would_win(&set_up(rule, black, white), point("h8"), Color::Black));
        assert_eq!(wins, expected, "{black} against {white}");
    }
    assert!(would_win(&set_up(Rule::Renju, "", "d8 e8 f8 g8 i8"), point("h8"), Color::White));
}

#[test]
fn neither_the_edge_nor_a_dead_stone_blocks_in_caro() {
    assert!(would_win(&set_up(Rule::Caro5, "a8 b8 c8 d8", "f8"), point("e8"), Color::Black));
    let mut game = set_up(Rule::Caro5, "d8 e8 f8 g8", "c8");
    game.place(point("i8"), Stone::Dead).unwrap();
    assert!(would_win(&game, point("h8"), Color::Black));
}

#[test]
fn a_dead_stone_is_part_of_no_line() {
    let mut game = set_up(Rule::Freestyle, "d8 e8 g8", "");
    game.place(point("f8"), Stone::Dead).unwrap();
    assert!(!would_win(&game, point("h8"), Color::Black));
    assert_eq!(game.play(point("f8")), Err(IllegalMove::Taken(point("f8"))));
}

#[test]
fn renju_forbids_only_real_threes_fours_and_overlines() {
    for (black, white, forbidden) in [
        ("g8 i8 h7 h9", "", true),
        ("g8 i8 h7 h9", "k8", true),
        ("e8 g8 i8 k8", "", true),
        ("e8 f8 i8 k8 l8", "", true),
        ("d8 e8 f8 j8 k8 l8", "", true),
        ("e8 f8 g8 i8 j8", "", true),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", false),
        ("g8 i8 h7 h9", "e8 k8", false),
        ("g8 i8 h7 h9 d8 l8", "", false),
        ("g8 i8 h7 h9 f5 f6 f7", "k8", false),
        ("g8 i8 h7 h9 f6 f7 d6 e7", "k8", false),
        ("g8 i8 h7 h9 f4 f5 f6 f7", "k8", false),
    ] {
        let game = set_up(Rule::Renju, black, white);
        assert_eq!(forbidden_points(&game).contains(&point("h8")), forbidden, "{black} against {white}");
    }
}

#[test]
fn forbidden_points_match_other_referees() {
    let rows: Vec<_> = include_str!("../data/forbidden.tsv").lines().filter(|row| !row.starts_with('#')).collect();
    assert_eq!(rows.len(), 60);
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let mut game = played(Rule::Renju, "");
        for (point, color) in points(fields[0]).into_iter().zip([Color::Black, Color::White].into_iter().cycle()) {
            game.place(point, Stone::Live(color)).unwrap();
        }
        let mut expected = points(fields[1].trim_matches('-'));
        expected.sort();
        assert_eq!(forbidden_points(&game), expected, "{row}");
    }
}

#[test]
fn an_illegal_move_is_named_and_changes_nothing() {
    let mut game = played(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a7");
    let before = game.clone();
    assert_eq!(game.play(point("p1")), Err(IllegalMove::OffBoard(point("p1"))));
    assert_eq!(game.play(point("a1")), Err(IllegalMove::Taken(point("a1"))));
    assert_eq!(game.play(point("h8")), Err(IllegalMove::Forbidden(point("h8"))));
    game.play(point("o15")).unwrap();
    assert_eq!(game.undo(), Some(point("o15")));
    assert_eq!(game, before);
}

#[test]
fn black_without_a_legal_point_loses() {
    let mut game = pentad::Game::new(Rule::Renju, pentad::Size::new(6, 5).unwrap());
    let board = ["XXX.XX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOXO"].concat();
    for (point, mark) in game.size().points().zip(board.chars()).filter(|&(_, mark)| mark != '.') {
        game.place(point, Stone::Live(if mark == 'X' { Color::Black } else { Color::White })).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
    game.set_to_move(Color::White);
    assert_eq!(game.outcome(), None);
}

#[test]
fn the_move_limit_draws_but_a_win_on_the_last_stone_counts() {
    let mut game = played(Rule::Freestyle, "h8 h9 i8 i9 j8 j9 k8 k9");
    game.set_max_moves(Some(9));
    for (last, outcome) in [("a1", Outcome::Draw), ("l8", Outcome::Win(Color::Black))] {
        game.play(point(last)).unwrap();
        assert_eq!(game.outcome(), Some(outcome));
        assert_eq!(game.play(point("a2")), Err(IllegalMove::GameOver));
        game.undo();
    }
}

#[test]
fn sides_run_from_5_to_22() {
    assert!(Size::new(5, 22).is_ok());
    assert!(Size::new(4, 15).is_err() && Size::new(15, 23).is_err());
}
