//! The opening rules over the wire.

use std::collections::BTreeSet;

use pentad::{Point, Rule};

use crate::client::{Client, ENDLESS, pair, parse_move};
use crate::positions::{played, point, points};
use crate::yixin::{fork, list, point_of, set_up};

const GOOD_FOR_BLACK: [&str; 2] = ["h8 a1 i9", "h8 a1 i9 o1 h9"];
const GOOD_FOR_WHITE: [&str; 2] = ["a1 h8 o15", "a1 h8 o15 i9 a15"];

fn swap2board(moves: &str) -> String {
    format!("SWAP2BOARD\r\n{}DONE\r", points(moves).into_iter().map(|at| pair(at) + "\r\n").collect::<String>())
}

/// The point of a line such as `MESSAGE SWAP2 MOVE1 7 7`.
fn stone(line: &str, start: &str) -> Point {
    let numbers: Vec<_> = line.strip_prefix(start).unwrap_or_else(|| panic!("{line:?}")).split(' ').collect();
    point_of(&numbers[..2].join(","))
}

fn three_stones(client: &mut Client, command: &str, rule: &str) -> String {
    client.send(command);
    [1, 2, 3].map(|number| stone(&client.reply(), &format!("MESSAGE {rule} MOVE{number} ")).to_string()).join(" ")
}

#[test]
fn the_judge_gets_three_stones_a_swap_or_a_move() {
    let mut client = Client::started(1);
    let stones: BTreeSet<_> = client.ask(&swap2board("")).split(' ').map(parse_move).collect();
    assert_eq!(stones.len(), 3);
    for (black, white) in GOOD_FOR_BLACK.into_iter().zip(GOOD_FOR_WHITE) {
        assert_eq!(client.ask(&swap2board(black)), "SWAP");
        assert_eq!(played(Rule::Standard, white).play(parse_move(&client.ask(&swap2board(white)))), Ok(()));
    }
    client.end();
}

#[test]
fn after_a_swap_a_bare_turn_finds_us_black() {
    let mut client = Client::started(1);
    assert_eq!(client.ask(&swap2board("h8 a1 i8 o1 j8")), "SWAP");
    assert!(points("g8 k8").contains(&client.ask_move("TURN 0,14")));
}

#[test]
fn a_seed_repeats_an_opening_and_no_seed_varies_it() {
    let open = |info: &str| Client::started(1).ask(&format!("INFO max_node 2000\n{info}\n{}", swap2board("")));
    assert_eq!(open("INFO seed -7"), open("INFO seed -7"));
    assert!([(); 4].map(|()| open("")).iter().collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn a_choice_obeys_a_stop_and_end() {
    let mut client = Client::started(1);
    let endless = format!("{ENDLESS}\nINFO max_node 0\n{}", swap2board(""));
    assert_eq!(client.ask(&format!("{endless}\nSTOP")).split(' ').map(parse_move).count(), 3);
    client.send(&endless);
    client.end();
}

#[test]
fn yixin_board_plays_swap2() {
    let mut client = fork(1);
    played(Rule::Standard, &three_stones(&mut client, "yxswap2step1", "SWAP2"));
    for (positions, word) in [(GOOD_FOR_BLACK, "YES"), (GOOD_FOR_WHITE, "NO")] {
        for (swap, moves) in (1..).zip(positions) {
            set_up(&mut client, moves);
            assert_eq!(client.ask(&format!("yxswap2step{}", swap + 1)), format!("MESSAGE SWAP2 SWAP{swap} {word}"));
        }
    }
    client.end();
}

#[test]
fn yixin_board_gets_no_answer_to_a_step_that_it_has_left_behind() {
    const NO_END: &str = "INFO max_node 1000000000000\nINFO max_depth 0";
    let mut client = fork(1);
    client.send(&format!("{NO_END}\nyxswap2step1"));
    three_stones(&mut client, "yxswap2step1\nyxstop", "SWAP2");
    client.assert_silent();
    // The GUI discards one move line after an undo.
    set_up(&mut client, "c3 e4 m12");
    parse_move(&client.ask("yxswap2step2\nstart 15"));
    assert_eq!(client.reply(), "OK");
    client.end();
}

#[test]
fn yixin_board_plays_soosyrv() {
    let mut client = fork(2);
    let three = three_stones(&mut client, "yxsoosorvstep1", "SOOSORV");
    assert_eq!(points(&three)[0], point("h8"));
    assert!(client.ask(&format!("yxsoosorvstep2\n{}", list(&three))).starts_with("MESSAGE SOOSORV SWAP1 "));

    let fourth = client.ask(&format!("yxsoosorvstep3\n{}", list(&three)));
    assert!((1..=8).contains(&fourth.split(' ').nth(5).unwrap().parse().unwrap()), "{fourth}");
    let four = format!("{three} {}", stone(&fourth, "MESSAGE SOOSORV MOVE4 "));
    assert_eq!(client.ask(&format!("yxsoosorvstep4 1\n{}", list("a1 h8 o15 i9"))), "MESSAGE SOOSORV SWAP2 YES");

    assert_eq!(client.ask(&format!("yxsoosorvstep5 3\n{}", list(&four))), "MESSAGE SOOSORV MOVE5 REFRESH");
    let offers = [(); 3].map(|()| stone(&client.reply(), "MESSAGE SOOSORV MOVE5 "));
    assert_eq!(client.reply(), "MESSAGE SOOSORV MOVE5 DONE");
    assert!(offers.iter().all(|&offer| played(Rule::Renju, &four).play(offer).is_ok()));

    let kept = client.ask(&format!("yxsoosorvstep6\n{}", list("h8 h9 i9 g9 g7 a2 j10")));
    assert_eq!(stone(&kept, "MESSAGE SOOSORV MOVE5C "), point("a2"));
    client.end();
}

#[test]
fn a_new_game_does_not_open_on_the_clock_of_the_last() {
    for (command, rule) in [("yxswap2step1", "SWAP2"), ("yxsoosorvstep1", "SOOSORV")] {
        let opening = |time_left| {
            let mut client = fork(1);
            client.send(&format!("INFO seed 3\nINFO timeout_match 90000000\nINFO time_left {time_left}"));
            set_up(&mut client, "");
            three_stones(&mut client, command, rule)
        };
        assert_eq!(opening(1), opening(90_000_000), "{rule}");
    }
}
