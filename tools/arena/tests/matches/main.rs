//! The real binary against the engines of `mock.sh`.
#![cfg(unix)]

mod opening_rules;
mod scratch;
mod swap2;
mod tournament;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use scratch::{PAIR, Scratch, signal};
use serde_json::json;

#[test]
fn a_match_is_scored_and_reuses_its_engines() {
    let scratch = Scratch::new();
    let summary =
        scratch.play("--engine name=weak arg=weak --engine name=good arg=good arg=HERE --games 8 --concurrency 2");
    assert_eq!((&summary["format"], &summary["status"]), (&json!(1), &json!("finished")));
    assert_eq!(summary["matchups"][0]["losses"], 8);
    assert_eq!(summary["matchups"][0]["pairs"], json!([4, 0, 0, 0, 0]));
    assert!(scratch.await_no_process() <= 2);
}

#[test]
fn the_wire_and_the_sgf_carry_the_settings() {
    let scratch = Scratch::new();
    scratch.write("one.txt", "c4d5e4");
    scratch.play(
        "--engine name=a]\\ info.style=calm threads=2 --engine name=b arg=weak --games 2 --log \
         --openings one.txt --rule caro5 --size 9x7 --draw-at 6",
    );
    let start = "RECTSTART 9,7|INFO rule 9|INFO timeout_turn 2000000|INFO timeout_match 0|INFO max_node 1000|\
                 INFO max_moves 6|INFO max_memory 104857600|INFO thread_num 2|INFO style calm|INFO time_left 2147483647";
    let as_black = "BOARD|2,3,1|3,4,2|4,3,1|8,6,2|DONE";
    let as_white = "BOARD|2,3,2|3,4,1|4,3,2|DONE|INFO time_left 2147483647|TURN 8,6";
    assert_eq!(scratch.sent(1), format!("{start}|{as_black}|{start}|{as_white}|END"));
    let log = scratch.read("out/logs/engine1-worker1.log");
    assert!(log.contains("/arena/tests\n"), "an engine runs in its own folder: {log}");

    let sgf = scratch.read("out/games.sgf");
    let sgf = sgf.strip_prefix("(;FF[4]GM[4]CA[UTF-8]AP[Pentad match:").unwrap().split_once(']').unwrap().1;
    let root = r"SZ[9:7]GN[1]RU[caro5]PB[a\]\\]PW[b]RE[0]XD[6]";
    assert!(sgf.starts_with(&format!("{root};B[cd]C[opening];W[dc]C[opening];B[ed]C[opening];W[ia]C[")), "{sgf}");
}

#[test]
fn each_forfeit_is_counted_apart_and_leaves_no_process() {
    for (mode, limits, counter) in [
        ("crash", "", "crashes"),
        ("hang", " hang=200ms", "hangs"),
        ("flood", " hang=200ms", "hangs"),
        ("endless", " hang=200ms", "hangs"),
        ("illegal", "", "illegal_moves"),
        ("stubborn", "", "illegal_moves"),
        ("slow", " time=1ms tolerance=0s", "time_losses"),
        ("sluggish", " time=20ms", "time_losses"),
        ("slow", " clock=1ms tolerance=0s", "time_losses"),
    ] {
        let scratch = Scratch::new();
        // Made here, for a mock that is killed before it runs.
        scratch.write("pids", "");
        let summary =
            scratch.play(&format!("--engine name=good --engine name=bad arg={mode} arg=HERE{limits} --games 2"));
        let mut expected = json!({ "engine": "bad", "crashes": 0, "hangs": 0, "illegal_moves": 0, "time_losses": 0 });
        expected[counter] = json!(2);
        assert_eq!(summary["forfeits"][1], expected, "{mode}");
        let matchup = &summary["matchups"][0];
        assert_eq!(json!([matchup["wins"], matchup["forfeited_pairs"], matchup["elo"]]), json!([0, 1, null]), "{mode}");
        scratch.await_no_process();
    }
}

#[test]
fn a_forbidden_move_spoils_its_pair() {
    let scratch = Scratch::new();
    scratch.write("trap.txt", "b1h8c1h10d1j8a2j10a3l8a4l10");
    let summary = scratch.play(&format!("{PAIR} --games 2 --rule renju --openings trap.txt"));
    assert_eq!(summary["forfeits"][0]["illegal_moves"], 1);
    assert_eq!(summary["matchups"][0]["pairs"], json!([0, 0, 0, 0, 0]));
    assert!(scratch.read("out/games.sgf").contains("RE[W+F]GC[illegal move: a1 is forbidden for Black]"));
}

#[test]
fn an_engine_that_exits_between_games_is_started_again() {
    let summary = Scratch::new().play("--engine name=once arg=once --engine name=weak arg=weak --games 4");
    assert_eq!(summary["matchups"][0]["wins"], 4);
}

#[test]
fn a_gauntlet_plays_fewer_matchups_than_a_round_robin() {
    for (flag, expected) in [("", "a-b a-c b-c"), (" --gauntlet", "a-b a-c")] {
        let summary = Scratch::new()
            .play(&format!("--engine name=a --engine name=b --engine name=c --games 2 --draw-at 4{flag}"));
        let matchups = summary["matchups"].as_array().unwrap();
        let names: Vec<_> = matchups.iter().map(|each| format!("{}-{}", each["first"], each["second"])).collect();
        assert_eq!(names.join(" ").replace('"', ""), expected);
        assert!(matchups.iter().all(|each| each["draws"] == 2 && each["pairs"] == json!([0, 0, 1, 0, 0])));
    }
}

#[test]
fn openings_are_paired_then_mirrored_and_a_seed_shuffles_them() {
    let first_moves = |seed| {
        let scratch = Scratch::new();
        scratch.play(&format!("{PAIR} --games 8 --draw-at 4 --openings openings.txt{seed}"));
        scratch.first_moves()
    };
    assert_eq!(first_moves(""), ["cl", "cl", "dk", "dk", "bm", "bm", "ml", "ml"]);
    assert_eq!(first_moves(" --seed 1"), first_moves(" --seed 1"));
    assert_ne!(first_moves(" --seed 1"), first_moves(""));
}

#[test]
fn a_decided_sprt_stops_the_match_for_good() {
    let scratch = Scratch::new();
    let args = format!("{PAIR} --games 1000 --sprt -100 100");
    let summary = scratch.play(&args);
    // Each won pair adds ln(0.64 / 0.36) = 0.576, so the sixth passes 2.94.
    assert_eq!(json!([summary["sprt"]["verdict"], summary["played"]]), json!(["H1", 12]));
    assert_eq!(scratch.play(&args), summary);
}

#[test]
fn an_interrupted_match_goes_on_from_where_it_stopped() {
    let scratch = Scratch::new();
    let args = "--engine name=gated arg=gated arg=HERE --engine name=weak arg=weak --games 6 --openings openings.txt";
    let mut arena = scratch.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert_eq!(BufReader::new(arena.stdout.take().unwrap()).lines().take(3).count(), 3);
    scratch.assert_refused(args, "another arena is using it");
    assert!(signal("INT", &arena.id().to_string()));
    assert_eq!(arena.wait().unwrap().code(), Some(130));
    scratch.await_no_process();
    assert_eq!(scratch.first_moves().len(), 3);

    scratch.assert_refused(&format!("{args} --rule renju"), r#"rule was "freestyle" and is now "renju""#);
    scratch.assert_refused(&format!("{args} --each time=5s"), r#"engines #1 limits time was null and is now "5s""#);

    scratch.write("open", "");
    scratch.write("out/journal.jsonl", &(scratch.read("out/journal.jsonl") + r#"{"index":3,"bla"#));
    assert_eq!(scratch.play(args)["matchups"][0]["pairs"], json!([0, 0, 0, 0, 3]));
    assert_eq!(scratch.first_moves(), ["cl", "cl", "dk", "dk", "bm", "bm"]);

    scratch.write("out/journal.jsonl", &scratch.read("out/journal.jsonl").replace(r#""format":3"#, r#""format":4"#));
    scratch.assert_refused(args, "has format 4");
}

#[test]
fn a_file_that_the_arena_did_not_write_is_left_alone() {
    for name in ["out/games.sgf", "out/games.pgn", "out/standings.html", "out/summary.json", "out/journal.jsonl"] {
        let (scratch, args) = (Scratch::new(), format!("{PAIR} --games 2"));
        scratch.play(&args);
        scratch.write(name, "(;C[my notes])");
        scratch.assert_refused(&args, "not one that the arena wrote");
        assert_eq!(scratch.read(name), "(;C[my notes])");
    }
}

#[test]
fn journals_of_formats_1_and_2_go_on_with_their_tolerance() {
    for (format, swap2) in [(1, ""), (2, r#","swap2":false"#)] {
        let scratch = Scratch::new();
        let args = format!("{PAIR} --each time=5s --games 2");
        let summary = scratch.play(&format!("{args} --each tolerance=1s"));
        let journal = scratch.read("out/journal.jsonl");
        let old = journal.lines().next().unwrap().replace(r#""format":3"#, &format!(r#""format":{format}"#));
        let old = old.replace(r#","opening":null"#, swap2).replace(r#""adjudication":{"draw":null,"win":null},"#, "");
        assert!(!old.contains("adjudication") && !old.contains(r#""opening""#));
        let game = r#"{"index":0,"black":"good","white":"weak","moves":"a1o15b1m15c1k15d1i15e1","times_ms":[1,1,1,1,1,1,1,1,1],"#;
        let old = format!("{old}\n{game}{}\n", r#""ending":"black_wins","forfeit":null}"#);
        scratch.write("out/journal.jsonl", &old);
        scratch.write("out/games.sgf", "(;FF[4]GM[4]CA[UTF-8]GN[1]SZ[15]RU[freestyle]PB[good]PW[weak]RE[B+];B[aa])\n");
        scratch.assert_refused(&format!("{args} --swap2"), r#"opening was null and is now "swap2""#);
        assert_eq!(scratch.play(&args)["standings"], summary["standings"]);
        assert_eq!(scratch.play(&args.replace("--games 2", "--games 4"))["played"], 4);
        let journal = scratch.read("out/journal.jsonl");
        assert!(journal.starts_with(&old) && journal.matches(r#""tolerance":"1s""#).count() == 4, "{journal}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.write("bad.txt", "h8\nh8h8\n");
    for (args, cause) in [
        ("--openings bad.txt", "bad.txt: line 2: move 2: h8 is taken"),
        ("--openings /dev/zero", "larger than 16 MiB"),
        ("--swap2 --openings openings.txt", "the engines make the openings"),
        ("--swap2 --draw-at 5", "before 6 stones"),
        ("--opening rif --rule standard", "RIF is for renju"),
        ("--adjudicate-win 100 0", "at least one move"),
        ("--games 3", "must be even"),
        ("--sprt 5 0", "elo0 < elo1"),
        ("--engine name=good", "two engines are called \"good\""),
        ("--engine cmd=missing", "engine 3 (missing): there is no file missing"),
        ("--engine time=20", "engine 3: \"time=20\": time unit needed"),
        ("--engine time=999years", "from 1 ms to 24 days"),
        ("--engine colour=red", "no such setting"),
        ("--engine cmd=bad.txt", "cannot run bad.txt"),
    ] {
        scratch.assert_refused(&format!("{PAIR} {args}"), cause);
    }
    Scratch::new().assert_refused(
        "--engine name=picky arg=refuse --engine name=good",
        "picky refused START 15: ERROR unsupported size",
    );
}
