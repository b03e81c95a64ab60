//! Opening rules on the command line, and the analyst's questions of a problem.

use std::collections::BTreeSet;

use pentad::opening::OpeningRule;
use serde_json::{Value, json};

use crate::run::{json, refusal, text, typed};

fn advise(arguments: &[&str]) -> Value {
    json(&[&["advise", "--nodes=20000", "--opening"], arguments].concat())
}

#[test]
fn the_26_openings_are_named_in_any_orientation() {
    let mut names = BTreeSet::new();
    for second in ["h9", "i9"] {
        for third in ('f'..='j').flat_map(|column| (6..=10).map(move |row| format!("{column}{row}"))) {
            if third != second && third != "h8" {
                let advice = json(&["advise", "--nodes=1", "--opening=rif", &format!("h8 {second} {third}")]);
                names.insert(advice["name"].as_str().unwrap().to_owned());
            }
        }
    }
    assert_eq!(names.len(), 26);
    assert!(advise(&["rif", "h8 g8 g7"])["name"].as_str().unwrap().contains("Kagetsu"));
    assert_eq!(advise(&["swap", "a1 h8 o15"])["name"], Value::Null);
}

#[test]
fn each_kind_of_decision_has_its_action() {
    for (arguments, action, moves) in [
        (&["swap", "h8 a1 i9"][..], "swap", 0),
        (&["pro", "h8 h9"], "move", 1),
        (&["swap2", ""], "move", 3),
        (&["soosyrv8", "h8 h9 h10 h7", "--declared=4", "--after-swap"], "offer", 4),
        (&["rif", "h8 h9 i9 g9", "--offers=g7 a1"], "keep", 1),
    ] {
        let options = advise(arguments)["options"].as_array().unwrap().clone();
        assert_eq!((&options[0]["action"], options[0]["moves"].as_array().unwrap().len()), (&json!(action), moves));
        assert!(options.is_sorted_by(|one, next| one["win_rate"].as_f64() >= next["win_rate"].as_f64()), "{options:?}");
    }
}

#[test]
fn a_position_that_the_rule_does_not_reach_is_refused() {
    for (arguments, cause) in [
        (&["taraguchi10", "h8 h10"][..], "h10 is not where"),
        (&["soosyrv8", "h8 h9 h10 h7"], "--declared"),
        (&["swap", "h8 h9 h10 h7"], "the opening is over"),
        (&["rif", "h8", "--rule=standard"], "is for renju"),
    ] {
        let message = refusal(&[&["advise", "--opening"], arguments].concat());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn play_opens_under_every_rule() {
    for rule in OpeningRule::ALL {
        let arguments = ["play", "--opening", &rule.word(), "--color=white", "--level=1", "--nodes=2000"];
        let played = typed(&arguments, "quit\n");
        assert!(played.contains("The engine chooses to place") && played.contains("White: "), "{played}");
    }
    let played =
        typed(&["play", "--opening=yamaguchi", "--friend"], "h8 h9 j10 2\nswap\ng7\ng8\ng8 i8\ni8\nf6\nquit\n");
    assert!(played.contains("There must be 2 offers") && played.contains("keep one of g8 i8"), "{played}");
}

#[test]
fn a_review_names_the_opening_and_spares_its_moves() {
    let review = |options: &[&str]| text(&[&["review", "h8 h9 j10 a1 o15 g9 g8", "--nodes=5000"], options].concat());
    let blames_a1 = |review: &str| review.lines().any(|line| line.contains("White a1") && line.contains("mistake"));
    assert!(blames_a1(&review(&["--rule=renju"])));
    let under_rule = review(&["--opening=taraguchi10"]);
    assert!(under_rule.contains("Taraguchi-10") && under_rule.contains("Sosei"), "{under_rule}");
    assert!(!blames_a1(&under_rule), "{under_rule}");
}

#[test]
fn a_users_own_move_is_scored_beside_the_best() {
    let lines = json(&["analyze", "h8 a1 i8 a15 j8", "--lines=1", "--move=o1", "--nodes=5000"])["lines"].clone();
    assert_eq!(json!([lines[1]["move"], lines[1]["score"], lines[2]]), json!(["o1", "-M4", null]));
}

#[test]
fn the_shortest_win_and_all_first_moves_are_found() {
    // Of two threes, the one along row 8 is open and the one along column c is not.
    let position = ["solve", "--black=h8 i8 j8 c3 c4 c5", "--white=c2 a15 o15 o1 a1 m13", "--mode=vcf", "--all"];
    let winners = |solution: &Value| {
        let winning = solution["winning_moves"].as_array().unwrap();
        BTreeSet::from_iter(winning.iter().map(|first| first["move"].as_str().unwrap().to_owned()))
    };
    assert_eq!(winners(&json(&position)), ["c6", "c7", "g8", "k8"].map(String::from).into());
    let shortest = json(&[&position[..], &["--shortest"]].concat());
    assert_eq!((&shortest["shortest"], shortest["line"].as_array().unwrap().len()), (&json!(true), 3));
    assert_eq!(winners(&shortest), ["g8", "k8"].map(String::from).into());
}
