//! Weakened play.

use std::collections::BTreeSet;

use pentad::{Color, Outcome, Point, Rule};

use crate::client::{Client, board};
use crate::positions::{played, point, points};

fn at_strength(strength: u32, seed: &str) -> Client {
    let mut client = Client::started(0);
    client.send(&format!("INFO strength {strength}\n{seed}"));
    client
}

fn answers(client: &mut Client, moves: &str) -> Vec<Point> {
    (0..40).map(|_| client.ask_move(&board(moves))).collect()
}

#[test]
fn the_weakest_play_makes_and_blocks_a_five_but_may_miss_a_three() {
    let mut client = at_strength(0, "INFO seed 1");
    assert_eq!(answers(&mut client, "h8 g8 i8 g9 j8 h9 k8"), [point("l8"); 40]);
    assert_eq!(answers(&mut client, "h8 g8 i8 g9 j8 g10 k8 g11"), [point("l8"); 40]);
    let blocks = answers(&mut client, "h8 h9 i8 g10 j8").iter().filter(|at| points("g8 k8").contains(at)).count();
    assert!((4..40).contains(&blocks), "{blocks}");
}

#[test]
fn a_seed_repeats_the_choices_and_no_seed_varies_them() {
    let choices = |seed| answers(&mut at_strength(10, seed), "h8 i9");
    assert_eq!(choices("INFO seed 5"), choices("INFO seed 5"));
    assert_eq!(["INFO seed 5", "INFO seed 6", "", ""].map(choices).iter().collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn more_strength_wins_even_as_white() {
    let mut players = [at_strength(0, "INFO seed 1"), at_strength(50, "INFO seed 1")];
    let mut game = played(Rule::Freestyle, "a1");
    while game.outcome().is_none() {
        let moves: String = game.moves().iter().map(Point::to_string).collect();
        game.play(players[game.moves().len() % 2].ask_move(&board(&moves))).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
}

#[test]
fn variety_lets_the_seed_choose_among_near_equal_moves_only() {
    let choices = |settings: &str, moves: &str| {
        let mut client = at_strength(100, "INFO max_node 3000");
        let mut answer =
            |seed| client.ask_move(&format!("{settings}\nINFO seed {seed}\nYXHASHCLEAR\n{}", board(moves)));
        (0..12).map(&mut answer).collect::<Vec<_>>()
    };
    let distinct = |choices: Vec<Point>| BTreeSet::from_iter(choices).len();
    assert_eq!(distinct(choices("", "h8")), 1);
    assert!(distinct(choices("INFO variety 1", "h8")) > 1);
    assert_eq!(choices("INFO variety 1", "h8"), choices("INFO variety 1", "h8"));
    assert!(choices("INFO variety 1", "h8 h9 i8 g10 j8").iter().all(|block| points("g8 k8").contains(block)));
}
