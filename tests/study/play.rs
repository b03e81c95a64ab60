//! `play`.

use serde_json::{Value, json};

use crate::run::{self, board, refusal, typed};

/// Commands are separated by `;`.
fn play(arguments: &[&str], commands: &str) -> String {
    typed(&[&["play"], arguments].concat(), &commands.replace(';', "\n"))
}

fn friends(commands: &str) -> String {
    play(&["--friend", "--empty"], commands)
}

/// The objects that show a board.
fn states(arguments: &[&str], commands: &str) -> Vec<Value> {
    let lines = play(&[arguments, &["--json", "--nodes", "2000"]].concat(), commands);
    let objects = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    objects.filter(|object| object.get("position").is_some()).collect()
}

fn last_state(arguments: &[&str], commands: &str) -> Value {
    states(arguments, commands).pop().unwrap()
}

#[test]
fn a_game_ends_with_its_winner_and_the_winning_line() {
    let shown = play(&["--friend", "--empty", "--size", "6"], "a1;a2;b1;b2;c1;c2;d1;d2;e1");
    assert_eq!(board(&shown, 6)[4..], [" O  O  O  O  .  .", "[X][X][X][X][X] ."]);
    assert!(shown.contains("\nWhite to move\n") && shown.ends_with("\nBlack wins\n"), "{shown}");
    assert!(friends("h8;h9;resign").ends_with("\nWhite wins\n"));
    assert!(friends("h8").ends_with("\nThe game is unfinished\n"));
}

#[test]
fn a_full_board_is_a_draw() {
    let rows = "a1;c1;b1;d1;e1;a2;c2;b2;d2;e2;a3;c3;b3;d3;e3;a4;c4;b4;d4;e4;a5;c5;b5;d5;e5";
    assert!(play(&["--friend", "--empty", "--size", "5"], rows).ends_with("\nDraw\n"));
}

#[test]
fn a_mistyped_move_is_asked_for_again() {
    let typed = format!("\u{feff} H8 \r;h8;p1;;h;undo now;{};i 9", "x".repeat(10_000));
    let shown = friends(&typed);
    for complaint in ["h8 is taken", "p1 is off the board", "\"h\" is not a move", "\"undo now\" is not"] {
        assert!(shown.contains(complaint), "{complaint}");
    }
    assert_eq!(shown.matches("xxx\" is not").count(), 1);
    assert_eq!(last_state(&["--friend", "--empty"], &typed)["position"], "h8i9");
}

#[test]
fn forbidden_points_and_the_last_move_are_marked() {
    let arguments = ["--friend", "--rule", "renju", "--size", "9", "d3a9f3c9e2e9e4i3"];
    let shown = play(&arguments, "e3");
    assert_eq!(board(&shown, 9)[6], " .  .  .  X  !  X  .  . (O)");
    assert!(shown.contains("e3 is forbidden for Black"));
    assert_eq!(last_state(&arguments, "")["forbidden"], json!(["e3"]));
}

#[test]
fn it_starts_from_a_dealt_opening_under_every_rule_and_size() {
    for rule in ["freestyle", "standard", "renju", "caro5", "caro6"] {
        let opening = |seed, size| last_state(&["--friend", "--rule", rule, "--size", size, "--seed", seed], "undo");
        assert!(opening("1", "11")["position"].as_str().unwrap().len() >= 6, "{rule}");
        assert_eq!(opening("1", "15"), opening("1", "15"));
        assert!(["2", "3"].into_iter().any(|seed| opening(seed, "15") != opening("1", "15")));
    }
    assert!(last_state(&["--friend", "--size", "9x13"], "")["position"].as_str().unwrap().len() >= 6);
}

#[test]
fn undo_takes_back_the_answer_too() {
    let positions: Vec<_> =
        states(&["--empty"], "undo;h8;undo").iter().map(|state| state["position"].clone()).collect();
    assert!(positions.len() == 3 && positions[1].as_str().unwrap().len() >= 4);
    assert_eq!(positions[2], "");
    assert!(play(&["--empty", "--color", "white", "--nodes", "100"], "undo").contains("no move to take back"));
    assert_eq!(last_state(&["--friend", "--empty"], "h8;h9;resign;undo;undo")["position"], "h8");
}

#[test]
fn every_level_blocks_a_four_and_makes_its_five() {
    for level in ["1", "2", "3", "Master"] {
        for seed in ["1", "2", "3"] {
            let against = |position, command| last_state(&["--level", level, "--seed", seed, position], command);
            assert_eq!(against("a1h8b1m3c1c12", "d1")["position"], "a1h8b1m3c1c12d1e1");
            assert_eq!(against("h8a1m3b1c12c1m13d1", "o8")["result"], "white");
        }
    }
}

#[test]
fn a_hint_names_the_move_and_plays_nothing() {
    let shown = play(&["--level", "1", "--nodes", "1000", "h8a1m3b1c12c1m13d1"], "hint");
    assert!(shown.ends_with("Hint: e1\nThe game is unfinished\n"), "{shown}");
}

#[test]
fn json_has_hints_and_errors_as_fields() {
    let lines = play(&["--friend", "--json", "--nodes", "1000", "h8a1m3b1c12c1m13d1"], "hint;h8;what");
    let objects: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let field = |key| objects.iter().filter_map(|object| object.get(key)).collect::<Vec<_>>();
    assert_eq!(field("hint"), ["e1"]);
    assert_eq!(field("error"), ["h8 is taken", "\"what\" is not a move or a command"]);
}

#[test]
fn a_draw_is_offered_once_both_have_moved_and_needs_consent() {
    assert_eq!(play(&["--friend"], "draw;a1;draw").matches("once both sides have moved").count(), 2);
    assert!(friends("h8;h9;draw;j9;accept").ends_with("\nDraw\n"));
    assert_eq!(last_state(&["--friend", "--empty"], "h8;h9;draw;decline;j9")["position"], "h8h9j9");

    // The engine takes a draw when it is lost, and not when it is winning.
    let offer = |position, commands| last_state(&["--level", "4", position], commands)["result"].clone();
    assert_eq!(offer("g8a1h8a15i8o1", "j8;draw"), "draw");
    assert_eq!(offer("a1g8a15h8o1i8", "o15;draw"), "unfinished");
}

#[test]
fn a_saved_game_is_read_by_review() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.sgf").display().to_string();
    let commands = format!("a1;a2;save {path}/no;b1;b2;c1;c2;d1;d2;e1;save {path}");
    let shown = play(&["--friend", "--empty", "--size", "11", "--rule", "renju"], &commands);
    assert!(shown.contains("Not saved: cannot write") && shown.ends_with("\nBlack wins\n"), "{shown}");
    let review = &run::json(&["review", &path, "--nodes", "200"])[0];
    assert_eq!([&review["result"], &review["rule"], &review["moves"][1]["move"]], ["black", "renju", "a2"]);
}

#[test]
fn a_game_is_lost_neither_to_a_typing_slip_nor_to_a_later_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf").display().to_string();
    let moves = || run::json(&["review", &path, "--nodes", "1"])[0]["moves"].as_array().unwrap().len();
    assert!(friends(&format!("h8;h9;resign;svae;;h10;save {path}")).contains("The game is over"));
    assert!(friends(&format!("h8;save {path};no;save {path}")).contains("exists already"));
    assert_eq!(moves(), 2);
    friends(&format!("h8;save {path};yes"));
    assert_eq!(moves(), 1);
}

#[test]
fn a_saved_game_goes_on_with_its_seats_and_all_that_its_file_held() {
    let folder = tempfile::tempdir().unwrap();
    let [path, later] = ["a.sgf", "b.sgf"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&path, "(;SZ[9]EV[Cup]PB[Pentad Beginner];B[ee];W[];B[dd]C[why](;W[cc];B[aa])(;W[ff]))").unwrap();
    let shown = play(&[&path, "--nodes", "100"], &format!("undo;f4;save {later}"));
    assert!(shown.starts_with("You play White against Beginner, freestyle on 9x9"), "{shown}");
    let game = &run::json(&["review", &later, "--nodes", "1"])[0];
    assert_eq!([1, 3].map(|ply| &game["moves"][ply]["move"]), ["pass", "f4"]);
    assert_eq!(game["moves"].as_array().unwrap().len(), 5);
    let saved = std::fs::read_to_string(later).unwrap().replace('\n', "");
    assert!(["EV[Cup]", "C[why]", "(;W[cc];B[aa])"].iter().all(|part| saved.contains(part)), "{saved}");
}

#[test]
fn the_strongest_level_does_not_always_answer_alike() {
    let answer = |seed: u8| last_state(&["--level", "4", "--seed", &seed.to_string(), "h8"], "")["position"].clone();
    assert!((2..8).any(|seed| answer(seed) != answer(1)));
}

#[test]
fn the_days_puzzles_are_posed_and_judged() {
    let puzzles = run::json(&["puzzles", "--date", "2027-01-01"]);
    let key = |puzzle: usize| puzzles[puzzle]["solution"][0].as_str().unwrap();
    let day = ["--puzzle", "--date", "2027-01-01"];
    assert_eq!(last_state(&day, "")["position"], puzzles[0]["position"]);

    // Either end of an open four may be blocked, so the hint gives the five.
    let hinted = play(&day, &format!("{};hint", key(0)));
    let five = hinted.lines().find_map(|line| line.strip_prefix("Hint: ")).unwrap();
    let shown = play(&day, &format!("k11;a1;{};{five};skip", key(0)));
    for words in ["does not win", "Solved", &format!("The solution is {}", key(1)), "Puzzle 3 of 5", "solved 1 of 5"] {
        assert!(shown.contains(words), "{words}: {shown}");
    }
}

#[test]
fn options_that_contradict_are_refused() {
    assert!(refusal(&["play", "--level", "5"]).contains("from 1 to 4"));
    for pair in [["--friend", "--level=2"], ["--empty", "h8"], ["--puzzle", "--friend"]] {
        assert!(refusal(&["play", pair[0], pair[1]]).contains("cannot be used with"), "{pair:?}");
    }
}
