//! What all the commands share: the same inputs, and one rule for the files that they write.

use std::fs;

use serde_json::{Value, json};

use crate::review::Folder;
use crate::run::{self, refusal, text, typed};

const GAMES: &str =
    "(;SZ[9]RU[renju];B[ee];W[ed];B[];W[aa])\n(;SZ[9]PB[Anna];B[be];W[aa];B[ce];W[ia];B[de];W[ai];B[ee];W[ae];B[fe])";

#[test]
fn every_command_takes_a_position_from_any_input() {
    let folder = Folder::new();
    let path = folder.file("a.sgf", GAMES);
    let link = "https://www.gomocalc.com/#/b5a9c5i9d5a1e5a5f5";
    for input in
        [&[&path, "--game", "2"][..], &["-", "--player", "anna"], &[link], &["1. b5 a9 2. c5 i9 3. d5 a1 4. e5 a5"]]
    {
        let ask = |command| -> Value {
            let arguments = [&[command, "--ply", "8", "--size", "9", "--nodes", "500", "--json"], input].concat();
            serde_json::from_str(
                typed(&arguments, if input[0] == "-" { GAMES } else { "" })
                    .lines()
                    .find(|line| !line.starts_with("{\"message\":\"You"))
                    .unwrap(),
            )
            .unwrap()
        };
        assert_eq!(ask("analyze")["lines"][0]["move"], "f5", "{input:?}");
        assert_eq!(ask("solve")["line"], json!(["f5"]));
        assert_eq!(ask("play")["position"], "b5a9c5i9d5a1e5a5");
        assert_eq!(ask("review")[0]["summary"], "Unfinished, with Black one move from five");
    }
    assert_eq!(run::json(&["analyze", &path, "--game", "1", "--ply", "3", "--nodes", "10"])["to_move"], "white");
    for (options, cause) in [
        (&[][..], "choose one with --game"),
        (&["--game", "3"], "no game 3"),
        (&["--game", "1", "--ply", "5"], "has 4 moves"),
    ] {
        assert!(refusal(&[&["analyze", &path], options].concat()).contains(cause), "{options:?}");
    }
    assert!(refusal(&["solve", "missing.sgf"]).contains("cannot read missing.sgf"));
}

#[test]
fn a_writer_replaces_only_its_own_kind_unless_forced() {
    let folder = Folder::new();
    let writers = [
        ["review", "h8 i9", "--nodes=1", "--html"],
        ["review", "h8 i9", "--nodes=1", "--sgf"],
        ["solve", "h8a1i8o1j8a15", "--mode=vcf", "--proof"],
    ];
    let made: Vec<String> = (0..)
        .zip(&writers)
        .map(|(index, writer)| {
            let path = folder.path(&format!("made-{index}"));
            text(&[&writer[..], &[&path]].concat());
            fs::read_to_string(path).unwrap()
        })
        .collect();
    let saved = folder.path("saved.sgf");
    typed(&["play", "--friend", "--empty"], &format!("h8\nsave {saved}"));
    let others =
        [fs::read_to_string(saved).unwrap(), "Piskvorky 15x15, 0:0, 0\n8,8,0\n".into(), "<!doctype html>".into()];

    for (writer, own) in writers.iter().zip(&made) {
        for old in made.iter().chain(&others) {
            let path = folder.file("old", old);
            let arguments = [&writer[..], &[&path]].concat();
            if old == own {
                text(&arguments);
            } else {
                assert!(refusal(&arguments).contains("replace it with --force"), "{writer:?}");
                assert_eq!(&fs::read_to_string(&path).unwrap(), old);
                text(&[&arguments[..], &["--force"]].concat());
            }
            assert_eq!(&fs::read_to_string(&path).unwrap(), own);
        }
    }
}
