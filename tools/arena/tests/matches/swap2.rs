//! Matches in which the engines make the openings.

use serde_json::{Value, json};

use crate::scratch::{PAIR, Scratch};

/// Both engines open alike. A later answer for the same number of stones replaces this one.
const SWAP2: &str = "--swap2 --games 2 --each info.swap2_0=7,7_8,8_9,7";
const HAND_BACK: &str = "info.swap2_3=5,5_6,9";

fn games(scratch: &Scratch) -> Vec<Value> {
    scratch.read("out/journal.jsonl").lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_choice_settles_the_colours_and_the_winner_is_credited() {
    for (answers, stones, opener_is_black, moves) in [
        ("info.swap2_3=SWAP".into(), &[3, 0][..], false, "h8i9j8"),
        ("info.swap2_3=5,5".into(), &[3, 1], true, "h8i9j8f6"),
        (format!("{HAND_BACK} info.swap2_5=SWAP"), &[3, 2, 0], true, "h8i9j8f6g10"),
        (format!("{HAND_BACK} info.swap2_5=3,4"), &[3, 2, 1], false, "h8i9j8f6g10d5"),
    ] {
        let scratch = Scratch::new();
        let summary = scratch.play(&format!("{PAIR} {SWAP2} {answers}"));
        assert_eq!(summary["matchups"][0]["pairs"], json!([0, 0, 0, 0, 1]), "{answers}");
        for (game, order) in games(&scratch).iter().zip([["good", "weak"], ["weak", "good"]]) {
            let turns = game["swap2"].as_array().unwrap().iter().map(|turn| json!([turn["engine"], turn["stones"]]));
            let expected = order.iter().cycle().zip(stones).map(|turn| json!(turn));
            assert_eq!(turns.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{answers}");
            assert_eq!(game[if opener_is_black { "black" } else { "white" }], order[0], "{answers}");
            assert!(game["moves"].as_str().unwrap().starts_with(moves), "{game}");
        }
    }
}

#[test]
fn the_wire_and_the_sgf_carry_the_opening() {
    let scratch = Scratch::new();
    scratch.play(&format!("{PAIR} {SWAP2} {HAND_BACK} info.swap2_5=3,4 --draw-at 8 --log"));
    let sent = |engine| scratch.sent(engine).replace("INFO time_left 2147483647|", "");
    let opener = "SWAP2BOARD|DONE|SWAP2BOARD|7,7|8,8|9,7|5,5|6,9|DONE|\
                  BOARD|7,7,2|8,8,1|9,7,2|5,5,1|6,9,2|3,4,1|14,14,2|DONE|START";
    let chooser = "SWAP2BOARD|7,7|8,8|9,7|DONE|BOARD|7,7,1|8,8,2|9,7,1|5,5,2|6,9,1|3,4,2|DONE|START";
    assert!(sent(1).contains(opener), "{}", sent(1));
    assert!(sent(2).contains(chooser), "{}", sent(2));

    let sgf = scratch.read("out/games.sgf").replace(|c: char| c.is_ascii_digit(), "");
    let choices = "PB[weak]PW[good]RE[]XD[]C[Swap: good opens (ms), weak adds two stones (ms), good takes White (ms)]";
    assert!(sgf.contains(choices) && sgf.contains(";W[dk]C[opening];B[oa]C[ms]"), "{sgf}");
}

#[test]
fn a_bad_answer_is_forfeited_by_the_engine_that_gave_it() {
    for (settings, detail) in [
        ("info.swap2_0=SWAP", "Swap2 forbids SWAP at 0 stones"),
        ("info.swap2_0=7,7", "Swap2 forbids adding 1 at 0 stones"),
        ("info.swap2_0=7,7_8,8_7,7", "h8 is taken"),
        ("info.swap2_3=1,1_2,2_3,3", "Swap2 forbids adding 3 at 3 stones"),
        ("info.swap2_3=1,1_15,0", "p1 is off the board"),
        ("info.swap2_5=1,1_2,2", "Swap2 forbids adding 2 at 5 stones"),
        ("info.swap2_5=-1,-1", "-1,-1 is off the board"),
    ] {
        let scratch = Scratch::new();
        let engines = format!("--engine name=good --engine name=bad arg=weak {settings}");
        let summary = scratch.play(&format!("{engines} {SWAP2} {HAND_BACK} info.swap2_5=SWAP"));
        assert_eq!(summary["forfeits"][1]["illegal_moves"], 1, "{settings}");
        assert!(scratch.read("out/games.sgf").contains(detail), "{settings}");
    }
}

#[test]
fn the_opening_is_played_on_the_clock() {
    let args = format!("--engine name=slow arg=slow --engine name=good {SWAP2} info.swap2_3=SWAP --draw-at 6");
    let scratch = Scratch::new();
    scratch.play(&format!("{args} --each clock=100s --log"));
    let spent = games(&scratch)[0]["swap2"][0]["time_ms"].as_u64().unwrap();
    let sent = scratch.sent(1);
    let left = sent.split('|').filter_map(|line| line.strip_prefix("INFO time_left ")).nth(1).unwrap();
    assert!(spent >= 50 && left.parse::<u64>().unwrap() + spent <= 100_000, "{spent} ms spent, {left} left");

    let scratch = Scratch::new();
    scratch.play(&format!("{args} --each time=1ms tolerance=0s"));
    let game = &games(&scratch)[0];
    assert_eq!(json!([game["forfeit"]["fault"], game["moves"], game["ending"]]), json!(["time", "", "white_wins"]));
}

#[test]
fn a_stopped_match_goes_on_with_the_other_opener() {
    let scratch = Scratch::new();
    let args = format!("{PAIR} {SWAP2} info.swap2_3=SWAP");
    let summary = scratch.play(&args);
    let first_game = scratch.read("out/games.sgf").lines().next().unwrap().to_owned();
    scratch.keep_first_game();
    scratch.assert_refused(&args.replace(" --swap2", ""), r#"opening was "swap2" and is now null"#);
    assert_eq!(scratch.play(&args)["standings"], summary["standings"]);
    assert!(scratch.read("out/games.sgf").starts_with(&first_game));
    assert_eq!(games(&scratch)[1]["swap2"][0]["engine"], "weak");
}
