//! The formats, as they are really saved, and damaged.

use serde_json::{Value, json};

use super::{Folder, moves, quick, read};
use crate::run;

const PSQ: &str = "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,10\n3,12\nanna\nbjörn\n-1\n2,Renju3\n";
const REC: &str = "anna\nbjörn\n7,7,0\n8,6,10\n2,11,5\n0\n";
const SGF: &str = "(;GM[1]SZ[15]PB[anna]PW[björn]\n;B[hh]\n(;W[ig]\n(;B[cl];)(;B[aa]))\n(;W[hh];W[hh]))\n";
const SAV: &str = "15\n15\n3\n7 7\n6 8\n11 2\n";
const TEXTS: [(&str, &str); 7] = [
    ("a.psq", PSQ),
    ("a.rec", REC),
    ("a.sgf", SGF),
    ("a.sav", SAV),
    ("a.txt", "# a game\n1. h8 i9, 2.c4\n"),
    ("column.txt", "h8 i9\nc4\n"),
    ("a.pos", "h8i9c4\n"),
];

#[test]
fn every_format_shows_the_same_picture() {
    for (name, text) in TEXTS {
        assert_eq!(moves(&read(name, text, &["--size", "15"])[0]), "h8 i9 c4", "{name}");
    }
    assert_eq!(moves(&read("a.pos", [3, 7 * 15 + 7, 8 * 15 + 6, 2 * 15 + 11], &[])[0]), "h8 i9 c4");
    assert_eq!(moves(&run::json(&quick(&["H8", "i9c4"]))[0]), "h8 i9 c4");
    assert_eq!(
        moves(&serde_json::from_str::<Value>(&run::typed(&quick(&["-", "--json"]), SGF)).unwrap()[0]),
        "h8 i9 c4"
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for (name, text) in TEXTS {
        let marked = format!("\u{feff}{text}");
        let clean = read(name, text, &[]);
        for bytes in [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r").into_bytes(),
            format!("\n{}", text.replace('\n', " \r\n\r\n")).into_bytes(),
            text.to_lowercase().into_bytes(),
            text.to_uppercase().replace("ANNA", "anna").replace("BJÖRN", "björn").into_bytes(),
        ] {
            assert_eq!(read(&name.to_uppercase(), &bytes, &[]), clean, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn the_rule_and_the_size_come_from_the_file_if_it_has_them() {
    for (name, text, expected) in [
        ("a.psq", PSQ, json!(["renju", 15, 15])),
        ("a.psq", "Piskvorky 12x10, 0:0, 0\n-1\n1,Caro", json!(["caro6", 12, 10])),
        ("a.sgf", "(;RU[4]SZ[9:7])", json!(["renju", 9, 7])),
        ("a.sgf", "(;RU[Japanese])", json!(["standard", 17, 17])),
        ("a.sav", "9\n11\n0\n", json!(["standard", 11, 9])),
        ("a.rec", REC, json!(["standard", 17, 17])),
    ] {
        let game = &read(name, text, &["--rule", "standard", "--size", "17"])[0];
        assert_eq!(json!([game["rule"], game["width"], game["height"]]), expected, "{text}");
    }
    assert_eq!(read("a.rec", REC, &[])[0]["width"], 20);
}

#[test]
fn names_go_with_their_colours_and_their_encodings() {
    let names = |game: &Value| json!([game["black"], game["white"]]);
    assert_eq!(names(&read("a.psq", PSQ.replace("0:0, 0", "0:0, 1"), &[])[0]), json!(["björn", "anna"]));
    // The label is damaged, and its last byte would take the bracket with it.
    let games = read("a.sgf", b"(;PB[\xba\xda]CA[gb2312]LB[aa:\xba];B[hh])(;PW[\xe7\x99\xbd])", &[]);
    assert_eq!([names(&games[0]), names(&games[1])], [json!(["黑", ""]), json!(["", "白"])]);
    assert_eq!(moves(&games[0]), "h8");
}

#[test]
fn an_illegal_move_is_named_and_those_before_it_are_kept() {
    for (name, text, reason) in [
        ("a.psq", PSQ.replace("3,12", "8,8,0\n1,1,0"), "h8 is taken"),
        ("a.psq", PSQ.replace("3,12", "0,0,0"), "0,0 is off the board"),
        ("a.psq", PSQ.replace("3,12", "oops\n3,12"), "\"oops\" is not a move"),
        ("a.sgf", SGF.replace("B[cl]", "W[cl]"), "White moves out of turn"),
        ("a.sgf", SGF.replace("B[cl]", "B[cp]"), "[cp] is off the board"),
        ("a.sgf", SGF.replace("B[cl]", "AB[cl]"), "stones are added or removed in mid-game"),
        ("a.txt", "h8 i9 p4".into(), "p4 is off the board"),
    ] {
        let game = &read(name, text, &[])[0];
        assert_eq!((moves(game).as_str(), &game["illegal_move"]), ("h8 i9", &json!({"number": 3, "reason": reason})));
    }
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let folder = Folder::new();
    for (name, text, cause) in [
        ("empty.sgf", String::new(), "holds no game"),
        ("prose.txt", "\nDear Anna".into(), "line 2"),
        ("large.psq", "Piskvorky 40x40, 0:0, 0".into(), "unsupported board size 40x40"),
        ("short.sav", SAV.replace("11 2\n", ""), "announces 3 moves and holds 2"),
        ("short.pos", "\u{3}p".into(), "announces 3 moves and holds 1"),
        ("nested.sgf", "(;".repeat(100_000), "ends before the game's closing bracket"),
        ("long.sgf", format!("({})", ";B[];W[]".repeat(1_001)), "limit of 2000 moves"),
        ("junk.sgf", "(;B[aa]?)".into(), "'?' stands outside any value"),
        ("binary.dat", "\0\u{1}".into(), "not text"),
        ("many.sgf", "(;)".repeat(10_001), "limit of 10000 games"),
    ] {
        let message = run::refusal(&quick(&[&folder.file(name, text)]));
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    let huge = folder.path("huge.sgf");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(run::refusal(&quick(&[&huge])).contains("limit of 64 MiB"));
}

#[test]
fn a_bad_file_or_game_does_not_cost_the_others() {
    let folder = Folder::new();
    let (cut, list) = (folder.file("cut.sgf", "(;B[hh])\n(;B[a"), folder.file("list.txt", "a1 b2 zz\nc1 c2 c3"));
    let output = run::run(&quick(&[&folder.path("missing.psq"), &cut, &list, "--json"]), "");
    let (games, message): (Vec<Value>, _) =
        (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), ["h8", "c1 c2 c3"]);
    for place in ["missing.psq", "cut.sgf: game 2, which starts on line 2", "list.txt: line 1, move 3"] {
        assert!(message.contains(place), "{message}");
    }
    assert_eq!(output.status.code(), Some(1));
}
