//! What an organiser needs: extending, standings, files for other programs, and adjudication.

use serde_json::{Value, json};

use crate::scratch::{PAIR, Scratch};

fn column(summary: &Value, key: &str) -> Value {
    summary["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_match_is_extended_with_games_and_engines_as_if_it_had_begun_so() {
    let three = format!("{PAIR} --engine name=crash arg=crash --openings openings.txt");
    let (whole, grown) = (Scratch::new(), Scratch::new());
    let expected = whole.play(&format!("{three} --games 6"));
    grown.play(&format!("{PAIR} --openings openings.txt --games 2"));
    grown.play(&format!("{PAIR} --openings openings.txt --games 4"));
    let journal = grown.read("out/journal.jsonl");
    grown.play(&format!("{three} --games 4"));
    let summary = grown.play(&format!("{three} --games 6"));
    assert!(grown.read("out/journal.jsonl").starts_with(&journal));
    assert_eq!((&summary["matchups"], &summary["standings"]), (&expected["matchups"], &expected["standings"]));
    let games = |scratch: &Scratch| {
        let pgn = scratch.read("out/games.pgn");
        let mut games: Vec<_> = pgn.split("[Event").map(|game| game.split('{').next().unwrap().to_owned()).collect();
        games.sort();
        games
    };
    assert_eq!(games(&grown), games(&whole));

    grown.assert_refused(&format!("{three} --games 4"), "more games than --games 4");
    grown.assert_refused(&format!("{PAIR} --openings openings.txt --games 6"), "a match of 3 engines");
    grown.assert_refused(&format!("--engine name=first {three} --games 6"), "engines after the last");
    assert_eq!(grown.play(&format!("{three} --games 6")), summary);
}

#[test]
fn in_the_standings_a_forfeit_is_a_loss() {
    let scratch = Scratch::new();
    let summary =
        scratch.play("--engine name=<b>\"crash\" arg=crash --engine name=weak arg=weak --engine name=good --games 2");
    assert_eq!(column(&summary, "engine"), json!(["good", "weak", "<b>\"crash\""]));
    assert_eq!([column(&summary, "points"), column(&summary, "losses")], [json!([4.0, 2.0, 0.0]), json!([0, 2, 4])]);
    assert_eq!(summary["standings"][1]["against"]["good"]["losses"], 2);
    let page = scratch.read("out/standings.html");
    assert!(page.contains("<td>&lt;b&gt;") && !page.contains("<b>") && page.contains("<td>2/2</td>"), "{page}");
    let tags = r#"[White "weak"]|[Black "<b>\"crash\""]|[Result "1-0"]"#;
    assert!(scratch.read("out/games.pgn").replace('\n', "|").contains(tags));
}

#[test]
fn each_move_keeps_its_report_and_psq_reads_back() {
    let scratch = Scratch::new();
    scratch.play(&format!("{PAIR} info.score=-M4 --games 2 --openings openings.txt --size 9x7 --psq"));
    for name in ["out/games.pgn", "out/games.sgf"] {
        assert!(scratch.read(name).contains("ms mate -4 depth 3 nodes 12000"), "{name}");
    }
    assert!(scratch.read("out/journal.jsonl").contains(r#""thoughts":[{"mate":-4,"depth":3,"nodes":12000},{},"#));
    let psq = scratch.read("out/psq/2.psq");
    assert!(psq.starts_with("Piskvorky 9x7, 0:0, 0\n3,4,0\n1,7,") && psq.ends_with("\nweak\ngood\n-1\n"), "{psq}");
}

#[test]
fn a_game_is_adjudicated_only_on_request_and_if_both_agree() {
    for (scores, flags, wins, ending) in [
        ([-500, 500], "--seed 1", [2, 0, 0], "RE[B+];"),
        ([500, 500], "--adjudicate-win 500 2", [2, 0, 0], "RE[B+];"),
        ([-500, 499], "--adjudicate-win 500 2", [2, 0, 0], "RE[B+];"),
        ([-500, 500], "--adjudicate-win 500 2", [0, 0, 2], "RE[W+R]GC[adjudication]"),
        ([-10, 5], "--adjudicate-draw 10 2 20", [2, 0, 0], "RE[B+];"),
        ([-10, 5], "--adjudicate-draw 10 2 6", [0, 2, 0], "RE[0]GC[adjudication]"),
    ] {
        let (scratch, [good, weak]) = (Scratch::new(), scores);
        let engines = format!("--engine name=good info.score={good} --engine name=weak arg=weak info.score={weak}");
        let matchup = &scratch.play(&format!("{engines} --games 2 {flags}"))["matchups"][0];
        assert_eq!(json!([matchup["wins"], matchup["draws"], matchup["losses"]]), json!(wins), "{scores:?} {flags}");
        assert!(scratch.read("out/games.sgf").contains(ending), "{scores:?} {flags}");
    }
}

#[test]
fn overruns_within_the_tolerance_are_counted() {
    let args = "--engine name=slow arg=slow time=10ms tolerance=5m --engine name=weak arg=weak --games 2";
    let times = &Scratch::new().play(args)["times"];
    assert_eq!(json!([times[0]["moves"], times[0]["overruns"], times[1]["overruns"]]), json!([10, 10, 0]));
    assert!(times[0]["mean_ms"].as_f64().unwrap() >= 50.0);
}
