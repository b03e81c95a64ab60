//! `analyze`, and through it what is common to all the commands.

use std::collections::BTreeSet;
use std::io::Write;

use serde_json::{Value, json};

use crate::run::{self, board, refusal, text};

fn analysis(arguments: &[&str]) -> Value {
    let mut json = run::json(&[&["analyze", "--nodes", "5000"], arguments].concat());
    json["time_ms"].take();
    json
}

#[test]
fn the_lines_are_distinct_and_best_first() {
    let json = analysis(&["h8i9j7", "--lines", "5"]);
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(lines.iter().map(|line| line["move"].to_string()).collect::<BTreeSet<_>>().len(), 5);
    assert!(lines.iter().map(|line| -line["win_rate"].as_f64().unwrap()).is_sorted());
    assert!(lines.iter().all(|line| line["line"][0] == line["move"]));
    assert_eq!((&json["to_move"], &json["nodes"]), (&json!("white"), &json!(5000)));
}

#[test]
fn a_win_is_shown_on_the_board_with_its_line() {
    let arguments = ["--black", "b1 c1 d1 e1", "--white", "a1,f6", "--to-move", "BLACK", "--size", "6", "--lines", "1"];
    assert_eq!(
        analysis(&arguments)["lines"],
        json!([{ "move": "f1", "score": "+M1", "win_rate": 1.0, "line": ["f1"], "twins": [] }])
    );
    let shown = text(&[&["analyze"], &arguments[..]].concat());
    assert_eq!([board(&shown, 6)[0], board(&shown, 6)[5]], [" .  .  .  .  .  O", " O  X  X  X  X [.]"]);
    assert!(shown.ends_with("  1  f1      +M1   100.0 %  f1\n"), "{shown}");
}

#[test]
fn forbidden_points_are_listed() {
    assert_eq!(analysis(&["g8a1i8a3h7a5h9a7", "--rule", "renju"])["forbidden"], json!(["h8"]));
    assert_eq!(analysis(&["g8a1i8a3h7a5h9a7"])["forbidden"], json!([]));
}

#[test]
fn the_rule_decides_what_wins() {
    for (rule, wins) in [("freestyle", true), ("standard", false), ("Renju", false), ("caro5", false), ("caro6", true)]
    {
        let json = analysis(&["--black", "a1 b1 c1 e1 f1", "--to-move", "black", "--rule", rule]);
        assert_eq!(json["lines"][0]["score"] == "+M1", wins, "{rule}");
    }
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let plain = analysis(&["h8i9j7"]);
    for typed in [&["H8I9J7"][..], &["h8", "i9", "j7"], &[" h8, I9,j7 "]] {
        assert_eq!(analysis(typed), plain, "{typed:?}");
    }
}

#[test]
fn every_legal_move_is_the_most_that_is_shown() {
    let json = run::json(&["analyze", "b3", "--size", "5x6", "--lines", "999", "--time", "0", "--threads", "2"]);
    assert_eq!(json["lines"].as_array().unwrap().len(), 29);
}

#[test]
fn moves_that_mirror_each_other_are_one_line() {
    let json = analysis(&["--rule", "renju", "h8h9h10h7", "--lines", "10"]);
    let mut named = BTreeSet::new();
    for line in json["lines"].as_array().unwrap() {
        let (column, row) = line["move"].as_str().unwrap().split_at(1);
        let mirrored = format!("{}{row}", char::from(b'a' + b'o' - column.as_bytes()[0]));
        assert_eq!(line["twins"], if column == "h" { json!([]) } else { json!([mirrored]) });
        named.insert(mirrored.min(format!("{column}{row}")));
    }
    assert_eq!(named.len(), 10);
}

#[test]
fn a_finished_game_gets_its_result() {
    let won = "a1a2b1b2c1c2d1d2e1";
    let json = analysis(&[won]);
    assert_eq!((&json["result"], &json["lines"]), (&json!("black"), &json!([])));
    assert!(text(&["analyze", won]).ends_with("\nBlack wins\n"));
}

#[test]
fn a_bad_position_is_refused_with_its_cause_and_place() {
    for (arguments, message) in [
        (&["h8i9h8"][..], "move 3 of the position: h8 is taken"),
        (&["h8 p1"], "move 2 of the position: p1 is off the board"),
        (&["h8 i9 99"], "move 3: \"99\" is not a point"),
        (&["g8a1i8a3h7a5h9a7h8", "--rule", "renju"], "move 9 of the position: h8 is forbidden for Black"),
        (&["a1a2b1b2c1c2d1d2e1e2"], "move 10 of the position: the game is over"),
        (&["--black", "h8", "--white", "g7 h8"], "in --white: h8 is taken"),
        (&["--black", "h"], "in --black: \"h\" is not a point"),
        (&["h8", "--to-move", "black"], "--to-move goes with --black and --white"),
    ] {
        let refusal = refusal(&[&["analyze"], arguments].concat());
        assert!(refusal.contains(message), "{refusal}");
    }
}

const COMMANDS: [&str; 6] = ["analyze", "solve", "openings", "puzzles", "review", "play"];

#[test]
fn every_command_has_the_common_options_and_refuses_bad_values() {
    for command in COMMANDS {
        let help = text(&[command, "--help"]);
        for word in ["--rule", "--size", "--time", "--nodes", "--threads", "--json", "Example"] {
            assert!(help.contains(word), "{command} {word}");
        }
        for (option, value, cause) in [
            ("--rule", "go", "expected freestyle"),
            ("--size", "23", "from 5 to 22"),
            ("--time", "1s", "--time"),
            ("--threads", "0", "from 1 to 256"),
        ] {
            assert!(refusal(&[command, option, value]).contains(cause), "{command} {option}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in [&["analyze", "h8"][..], &["openings", "--count", "100000"], &["play", "--friend"], &["puzzles"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = run::command(&[arguments, &["--nodes", "2000"]].concat()).stdout(writer).spawn().unwrap();
        // It may end without reading.
        let _ = child.stdin.take().unwrap().write_all(b"hint\n");
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}
