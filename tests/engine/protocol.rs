//! Positions and orders of commands that have hung or crashed other engines.

use pentad::{Point, Rule};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::client::{Client, ENDLESS, board, pair, parse_move, stone_lines};
use crate::positions::{played, point, points};

const OPEN_GAME: &str = "f3e6g7e7i5g5f6";

/// In the middle of a search that only a command can end.
fn thinking(threads: usize) -> Client {
    let mut client = Client::new();
    assert_eq!(client.ask(&format!("START 15\n{ENDLESS}\nINFO thread_num {threads}\n{}", board(OPEN_GAME))), "OK");
    while !client.any_line().unwrap().starts_with("MESSAGE depth 5") {}
    client
}

/// A 5x5 board with no five, less its first `empty` points.
fn drawn_board(empty: usize) -> String {
    let stone = |n: usize| format!("{},{},{}\n", n % 5, n / 5, 1 + (n % 5 / 2 + n / 5) % 2);
    format!("BOARD\n{}DONE", (empty..25).map(stone).collect::<String>())
}

#[test]
fn a_forbidden_block_gets_a_legal_move_and_a_lost_score() {
    let moves = "h8g6f6g5f7g4h7g3g2a1";
    let mut client = Client::new();
    assert_eq!(client.ask(&format!("INFO rule 4\nSTART 15\n{ENDLESS}")), "OK");
    assert_eq!(played(Rule::Renju, moves).play(client.ask_move(&board(moves))), Ok(()));
    assert!(client.report.contains(" ev -M2 "), "{}", client.report);
}

#[test]
fn a_five_that_was_passed_over_is_found_in_any_order() {
    let mut stones = stone_lines(&points("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10"));
    let (mut client, mut random) = (Client::started(0), ChaCha8Rng::seed_from_u64(1));
    for _ in 0..20 {
        assert_eq!(client.ask_move(&format!("BOARD\n{}\nDONE", stones.join("\n"))), point("e7"));
        stones.shuffle(&mut random);
    }
}

#[test]
fn the_checks_of_a_gomocup_entry_pass() {
    let answer = |rule, moves| Client::started(rule).ask_move(&board(moves));
    for rule in [0, 1, 2, 4, 8, 9] {
        assert!(points("g8 l8").contains(&answer(rule, "h8h9i8i9j8j9k8k9")), "rule {rule}");
    }
    assert!(points("f8 j8").contains(&answer(1, "h8h9i8h10g8h11j13h12g14h14i15")));
    assert_ne!(answer(4, "h8h9i7i9h10i6i11i12"), point("g9"));
    for rule in [8, 9] {
        assert!(points("f5 f6 f10 f11").contains(&answer(rule, "h8f8g8f9i8f7j8l8")), "rule {rule}");
    }
}

#[test]
fn a_first_move_in_any_corner_is_answered() {
    let mut client = Client::started(0);
    for (width, height) in [(15, 15), (22, 22), (5, 22), (22, 5)] {
        for (x, y) in [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)] {
            assert_eq!(client.ask(&format!("RECTSTART {width},{height}")), "OK");
            let answer = client.ask_move(&format!("TURN {x},{y}"));
            assert!(answer.x() < width && answer.y() < height && Some(answer) != Point::new(x, y));
        }
    }
}

#[test]
fn empty_nearly_full_and_full_boards() {
    let mut client = Client::started(0);
    assert_eq!(client.ask_move("BOARD\nDONE"), point("h8"));
    assert_eq!(client.ask("START 5"), "OK");
    assert_eq!(client.ask_move(&drawn_board(1)), point("a1"));
    assert!(client.report.contains(" ev 0 "), "{}", client.report);
    assert_eq!(client.ask(&drawn_board(0)), "ERROR the board is full");
    client.end();
}

#[test]
fn a_won_board_is_called_won_and_still_gets_a_move() {
    let (mut client, moves) = (Client::started(0), "h8h9i8i9j8j9k8k9l8");
    assert_eq!(client.ask(&board(moves)), "MESSAGE the game is over: Black has already won");
    assert!(!points(moves).contains(&parse_move(&client.reply())));
    assert_eq!(client.report, "");
}

#[test]
fn a_dead_stone_breaks_a_line() {
    let stones = |middle| format!("BOARD\n3,7,1\n4,7,1\n5,7,{middle}\n6,7,1\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE");
    let mut client = Client::started(2);
    assert!(points("c8 h8").contains(&client.ask_move(&stones(1))));
    assert_eq!(client.ask_move(&stones(3)), point("e1"));
}

#[test]
fn dead_stones_count_towards_who_is_black() {
    // The owners' counts would make the engine Black, and Black White, once a five has died.
    let dead: String = (0..5).map(|x| format!("{x},14,3\n")).collect();
    let cross = |owner| format!("6,7,{owner}\n8,7,{owner}\n7,6,{owner}\n7,8,{owner}\n");
    let corners = |owner, count| (0..count).map(|index| format!("{},0,{owner}\n", 3 * index)).collect::<String>();
    let mut client = Client::started(6);
    assert_eq!(client.ask(&format!("YXBOARD\n{dead}{}{}DONE\nYXSHOWFORBID", corners(2, 5), cross(1))), "FORBID 0707.");
    assert_eq!(client.ask(&format!("YXBOARD\n{dead}{}{}DONE\nYXSHOWFORBID", cross(1), corners(2, 4))), "FORBID .");
}

#[test]
fn max_moves_turns_a_late_win_into_a_draw() {
    let mut client = Client::started(0);
    for (limit, score) in [(9, " ev +M3 "), (8, " ev 0 "), (6, " ev 0 "), (0, " ev +M3 ")] {
        client.ask_move(&format!("INFO max_moves {limit}\n{}", board("h8a1i8a15j8o1")));
        assert!(client.report.contains(score), "{limit}: {}", client.report);
    }
}

#[test]
fn forbidden_points_are_shown_for_black_in_renju_alone() {
    let position = format!("YX{}", board("h8h9i7i9h10i6i11i12"));
    let mut client = Client::started(0);
    assert_eq!(client.ask(&format!("{position}\nYXSHOWFORBID")), "FORBID .");
    assert_eq!(client.ask("INFO rule 4\nYXSHOWFORBID"), "FORBID 0608.");
    assert_eq!(client.ask("TAKEBACK 8,11"), "OK");
    assert_eq!(client.ask("YXSHOWFORBID"), "FORBID .");
}

#[test]
fn the_report_has_its_fixed_form_and_hashclear_makes_it_repeat() {
    let mut client = Client::started(0);
    let mut fields = || {
        client.ask_move(&format!("YXHASHCLEAR\n{}", board(OPEN_GAME)));
        client.report.split(' ').map(str::to_owned).collect::<Vec<_>>()
    };
    let (first, second) = (fields(), fields());
    let names = [0, 1, 3, 5, 6, 7, 9, 11].map(|field| first[field].as_str());
    assert_eq!(names, ["MESSAGE", "depth", "ev", "n", "20K", "n/ms", "tm", "pv"]);
    assert_eq!((&first[..8], &first[11..]), (&second[..8], &second[11..]));
}

#[test]
fn each_way_to_stop_gives_exactly_one_move() {
    for stop in ["STOP", "yxstop", "INFO timeout_turn 0"] {
        let mut client = thinking(2);
        client.ask_move(stop);
        client.send(stop);
        client.assert_silent();
    }
}

#[test]
fn end_cancels_a_search_on_several_threads() {
    thinking(4).end();
}

#[test]
fn the_end_of_input_lets_the_search_answer() {
    let replies = thinking(1).hang_up();
    assert_eq!(replies.len(), 1);
    parse_move(&replies[0]);
}

#[test]
fn a_new_position_during_a_search_gets_the_old_move_first() {
    let mut client = thinking(1);
    assert_eq!(client.ask("TURN 99,0"), "ERROR 99,0 is off the 15x15 board");
    client.ask_move(&board("a1 o1 a2 o2 a3 o3 a4 o4"));
    assert_eq!(client.read_move(), point("a5"));
}

#[test]
fn a_command_straight_after_our_move_is_never_lost() {
    let mut client = Client::started(0);
    client.send("INFO max_node 20");
    let mut answer = client.ask_move("TURN 7,7");
    for _ in 0..300 {
        assert_eq!(client.ask(&format!("TAKEBACK {}\nTAKEBACK 7,7\nTURN 7,7", pair(answer))), "OK");
        assert_eq!(client.reply(), "OK");
        answer = client.read_move();
    }
}

#[test]
fn a_spent_clock_or_a_move_limit_of_zero_still_gives_a_move() {
    for limits in
        ["time_left 0", "time_left -500", "timeout_match 0\nINFO time_left 0", "timeout_match 1", "timeout_turn 0"]
    {
        let mut client = Client::new();
        assert_eq!(client.ask(&format!("{ENDLESS}\nINFO {limits}\nSTART 15")), "OK");
        assert!(!points(OPEN_GAME).contains(&client.ask_move(&board(OPEN_GAME))), "{limits}");
    }
}
