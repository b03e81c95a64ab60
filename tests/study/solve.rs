//! `solve`.

use pentad::{Color, Game, Outcome, Point, Rule, Size};
use serde_json::Value;

use crate::run::{json, refusal, text};

/// Black has two open twos, and no four to make.
const THREES: [&str; 6] = ["--black", "h8 i8 g10 h11 j11", "--white", "a1 o1 a15 o15", "--to-move", "black"];
/// Black has an open two, and nothing near it stands in the way.
const QUIET: &str = "h8a1i8o1";

fn solve(arguments: &[&str]) -> Value {
    json(&[&["solve", "--verify", "--nodes", "3000000"], arguments].concat())
}

fn line(answer: &Value) -> Vec<Point> {
    answer["line"].as_array().unwrap().iter().map(|label| label.as_str().unwrap().parse().unwrap()).collect()
}

fn winner_after(rule: Rule, position: &str, answer: &Value) -> Option<Outcome> {
    let mut game = Game::new(rule, Size::square(15).unwrap());
    Point::parse_list(position).unwrap().into_iter().chain(line(answer)).for_each(|point| game.play(point).unwrap());
    game.outcome()
}

#[test]
fn each_mode_finds_what_the_one_before_it_cannot() {
    let result = |mode, position: &[&str]| solve(&[&["--mode", mode], position].concat())["result"].clone();
    assert_eq!(result("vcf", &THREES), "none");
    assert_eq!(result("vct", &THREES), "win");
    assert_eq!(result("vct", &[QUIET]), "none");
    let answer = solve(&[QUIET]);
    assert_eq!((&answer["result"], &answer["verified"]), (&"win".into(), &true.into()));
    assert_eq!(winner_after(Rule::Freestyle, QUIET, &answer), Some(Outcome::Win(Color::Black)));
}

#[test]
fn a_limit_gives_unknown_and_never_none() {
    for limit in [["--nodes", "0"], ["--nodes", "2000"], ["--time", "1"]] {
        let answer = json(&[&["solve", "h8i9"], &limit[..]].concat());
        assert_eq!((&answer["result"], line(&answer).len()), (&"unknown".into(), 0));
    }
}

#[test]
fn a_loss_is_proven_in_full_mode_alone() {
    let double_three = "h8a1i8o1j9a15j10o15j8";
    let answer = solve(&[double_three]);
    assert_eq!(answer["result"], "loss");
    assert_eq!(winner_after(Rule::Freestyle, double_three, &answer), Some(Outcome::Win(Color::Black)));
    assert_eq!(solve(&[double_three, "--mode", "vcf"])["result"], "none");
}

#[test]
fn a_dead_draw_is_none() {
    assert_eq!(solve(&["--size", "5", "a1c1b1d1c2a2d2b2a3c3b3d3c4a4d4b4e5e1"])["result"], "none");
}

#[test]
fn one_move_is_proven_or_refuted() {
    let both_have_threes = "h8h3i8i3j8j3";
    let judge = |point, mode| solve(&[both_have_threes, "--move", point, "--mode", mode]);
    assert_eq!((judge("k8", "vcf")["result"].clone(), line(&judge("K8", "vcf")).len()), ("win".into(), 3));
    assert_eq!(judge("a1", "vct")["result"], "none");
    let blunder = judge("a1", "full");
    assert_eq!((&blunder["result"], &blunder["line"][0]), (&"loss".into(), &"a1".into()));
    assert_eq!(winner_after(Rule::Freestyle, both_have_threes, &blunder), Some(Outcome::Win(Color::White)));
}

#[test]
fn the_rule_decides() {
    let trap = "h8g6f6g3f7g4h7a1g2";
    let answer = solve(&[trap, "--rule", "renju", "--mode", "vcf"]);
    assert_eq!(winner_after(Rule::Renju, trap, &answer), Some(Outcome::Win(Color::White)));
    assert_eq!(solve(&[trap, "--mode", "vcf"])["result"], "none");

    // In caro a white stone at either end stops what would be an open four.
    let hemmed_in = ["--black", "e8 f8 g8", "--white", "c8 j8", "--to-move", "black", "--mode", "vcf"];
    assert_eq!(solve(&hemmed_in)["result"], "win");
    assert_eq!(solve(&[&hemmed_in[..], &["--rule", "caro5"]].concat())["result"], "none");
}

#[test]
fn the_proof_is_written_as_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.sgf");
    let shown = text(&["solve", "h8a1i8o1j8a15", "--move", "k8", "--verify", "--proof", path.to_str().unwrap()]);
    assert!(shown.contains("X  X  X [.]") && shown.contains("Result: win") && shown.contains("verified"), "{shown}");
    let tree = std::fs::read_to_string(&path).unwrap().replace('\n', "");
    assert!(tree.ends_with("C[Black wins];B[kh](;W[gh];B[lh])(;W[bo]C[Or any other move];B[gh]))"), "{tree}");

    let unwritten = folder.path().join("none.sgf");
    assert!(text(&["solve", "h8", "--mode", "vcf", "--proof", unwritten.to_str().unwrap()]).contains("no proof"));
    assert!(!unwritten.exists());
}

#[test]
fn bad_input_is_named() {
    assert!(refusal(&["solve", "h8", "--move", "h8"]).contains("--move h8: h8 is taken"));
    assert!(refusal(&["solve", "h8", "--mode", "vcx"]).contains("expected vcf, vct or full"));
    assert!(refusal(&["solve", "h8a1i8a2j8a3k8a4l8"]).contains("the game is over"));
    assert!(refusal(&["solve", "h8a1i8o1j8a15", "--proof", "no/such/folder.sgf"]).contains("cannot write"));
}
