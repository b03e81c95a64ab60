//! Results and marks. Each rests on a short proof, and none on the network.

use serde_json::{Value, json};

use super::{BLACK_WINS, Folder, quick, read};
use crate::run;

/// White has four on the long diagonal, and its fifth point, h8, would give Black two threes.
const FORBIDDEN_BLOCK: &str = "c3 d4 g8 e5 i8 f6 h7 a15 h9 g7";

fn review(game: &str) -> Value {
    run::json(&["review", "--nodes", "2000", game])[0].take()
}

fn marked(game: &Value, mark: &str) -> Vec<u64> {
    let has_mark = |entry: &&Value| entry["marks"].as_array().unwrap().contains(&mark.into());
    game["moves"].as_array().unwrap().iter().filter(has_mark).map(|entry| entry["number"].as_u64().unwrap()).collect()
}

#[test]
fn the_result_is_found_by_replay() {
    let full_board = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";
    for (moves, options, result) in [
        (BLACK_WINS, ["--rule", "freestyle"], "black"),
        (&format!("{BLACK_WINS} a9"), ["--rule", "freestyle"], "black"),
        (full_board, ["--size", "5"], "draw"),
        (FORBIDDEN_BLOCK, ["--rule", "freestyle"], "unfinished"),
        (FORBIDDEN_BLOCK, ["--rule", "renju"], "white"),
        ("g8 a1 i8 a3 h7 a5 h9 a7 h8", ["--rule", "renju"], "white"),
        // Black has no need to block, with a five to play.
        ("c3 d4 g8 e5 i8 f6 h7 a15 h9 a13 o1 a11 o2 a9 o3 a7 o4 g7", ["--rule", "renju"], "unfinished"),
    ] {
        assert_eq!(read("a.txt", moves, &options)[0]["result"], result, "{moves}");
    }
    // The last empty point would give Black six.
    let stuck = "(;RU[renju]SZ[6:5]AB[aa:ca][ea:fa][cb:db][ac:bc][ec:fc][cd:dd][ae:be][ee:fe]
        AW[ab:bb][eb:fb][cc:dc][ad:bd][ed:fd][ce:de]PL[B])";
    assert_eq!(read("a.sgf", stuck, &[])[0]["summary"], "White wins: every empty point is forbidden to Black");
    let resigned = &read("a.sgf", "(;RE[W+R];B[hh])", &[])[0];
    assert_eq!([&resigned["result"], &resigned["recorded_result"]], ["unfinished", "white"]);
}

#[test]
fn a_game_is_drawn_early_only_if_its_file_says_so() {
    let stones = |color| {
        let points = (0..15u8).flat_map(|y| (0..15u8).map(move |x| (x, y))).take(200);
        let own = points.filter(|(x, y)| (x / 2 + y) % 2 == color);
        own.map(|(x, y)| format!("[{}{}]", char::from(b'a' + x), char::from(b'a' + y))).collect::<String>()
    };
    let set_up = format!("(;AB{}AW{}", stones(0), stones(1));
    let games = read("a.sgf", format!("{set_up}RE[0]){set_up}XD[201];B[oo]){set_up}){set_up}RE[0];B[oo])"), &[]);
    assert_eq!([0, 1, 2, 3].map(|index| &games[index]["result"]), ["draw", "draw", "unfinished", "unfinished"]);
}

#[test]
fn a_missed_win_and_the_losing_move_are_marked() {
    // Black's four is blocked at one end. Black passes up the five, and White the block, which would hold.
    let game = review("h8 g8 i8 i9 j8 j7 k8 o1 o15 a8 l8");
    assert_eq!(marked(&game, "missed_win"), [9]);
    assert_eq!(marked(&game, "losing_move"), [10]);
    let [missed, losing, five] = [8, 9, 10].map(|index| &game["moves"][index]);
    assert_eq!(
        missed["alternative"],
        json!({"move": "l8", "score": "+M1", "win_rate": 1.0, "line": ["l8"], "twins": []})
    );
    assert_eq!([&losing["score"], &losing["best"]], ["-M2", "l8"]);
    assert_eq!([&five["score"], &five["best"]], ["+M1", "l8"]);
}

#[test]
fn a_move_in_a_lost_position_is_not_the_losing_move() {
    let game = review(BLACK_WINS);
    assert!(matches!(marked(&game, "losing_move")[..], [2 | 4 | 6]), "{game}");
    assert_eq!(game["moves"][7]["marks"], json!([]));
}

#[test]
fn a_blunder_that_goes_unpunished_is_a_mistake() {
    // Only the top row can still make five, so the block draws. Black then fills the wrong point.
    let rows = "AB[aa][ba][ca][da][cb][db][ac][bc][ec][cd][dd][ae]AW[ab][bb][eb][cc][dc][ad][bd][ed][ce][de]";
    let folder = Folder::new();
    let game = &review(&folder.file("a.sgf", format!("(;SZ[5]{rows};W[be];B[ee];W[ea])")));
    assert_eq!(game["result"], "draw");
    assert_eq!(
        [marked(game, "mistake"), marked(game, "missed_win"), marked(game, "losing_move")],
        [&[1][..], &[2], &[]]
    );
}

#[test]
fn nothing_is_called_lost_or_won_without_a_proof() {
    let game = review("h8 h9 i9");
    assert_eq!([marked(&game, "losing_move"), marked(&game, "missed_win")], [[0; 0]; 2]);
}

#[test]
fn the_text_draws_the_board_and_lists_the_moves() {
    let text = run::text(&quick(&[&format!("{BLACK_WINS} a9")]));
    for part in
        ["X  X  X  X (X)", "9. Black l8     +M1  100%", "Move 10 is illegal: a9 comes after the end\nBlack wins\n"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn nobody_is_blamed_for_an_imposed_opening() {
    let marks = |name: &str, text: &str, options: &[&str]| {
        let folder = Folder::new();
        let game = &run::json(&[&["review", "--nodes", "2000", &folder.file(name, text)], options].concat())[0];
        Vec::from_iter(
            [marked(game, "mistake"), marked(game, "losing_move")].concat().into_iter().filter(|&number| number <= 4),
        )
    };
    let sgf = |root, comment| format!("(;{root};B[hh]{comment};W[hg]{comment};B[aa]{comment};W[oo]{comment};B[jh])");
    assert_ne!(marks("a.sgf", &sgf("", ""), &[]), [0; 0]);
    for (name, text, options) in [
        ("a.sgf", sgf("", ""), &["--opening", "4"][..]),
        ("a.sgf", sgf("", "C[opening]"), &[]),
        ("a.sgf", sgf("RU[Taraguchi-10]", ""), &[]),
        ("a.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n8,7,0\n1,1,0\n15,15,0\n10,8,25\n".into(), &[]),
    ] {
        assert_eq!(marks(name, &text, options), [0; 0], "{text}");
    }
}
