//! The position database, through `db` and the `--db` of the other commands.

use std::fs;

use pentad::database::{Database, DatabaseFile};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{command, json, refusal, text, typed};

/// The third line is the first, turned and in another order.
const TREE: &str = "(;SZ[15]RU[renju]C[花月 и вступление];B[hh]LB[hg:直][ig:Б]\
    (;W[hg]C[第一行\nвторая \"строка\"];B[ig];W[gg];B[jf]C[=1+1])(;W[ig]LB[aa:far])(;W[ih];B[jj];W[ig];B[ii]))";
/// Black wins in three plies with g8 or k8.
const THREE: &str = "h8 a1 i8 a15 j8 o1";

struct Shelf(TempDir);

impl Shelf {
    /// With `TREE` in `my.db`.
    fn new() -> Self {
        let shelf = Self(TempDir::new().unwrap());
        shelf.import("my.db", &shelf.write("tree.sgf", TREE));
        shelf
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn import(&self, name: &str, file: &str) {
        text(&["db", "import", &self.path(name), file]);
    }

    fn show(&self, name: &str, moves: &str) -> Value {
        json(&["db", "show", &self.path(name), moves])
    }

    fn positions(&self, name: &str) -> u64 {
        json(&["db", "stats", &self.path(name)])["positions"].as_u64().unwrap()
    }
}

fn stored<'a>(shown: &'a Value, point: &str) -> &'a Value {
    shown["moves"].as_array().unwrap().iter().find(|known| known["move"] == point).unwrap_or(&Value::Null)
}

#[test]
fn positions_are_one_up_to_symmetry_and_order() {
    let shelf = Shelf::new();
    assert_eq!(shelf.positions("my.db"), 9);
    assert_eq!(shelf.show("my.db", "h8 g8")["comment"], "第一行\nвторая \"строка\"");
    assert_eq!(shelf.show("my.db", "h8 h9 j10 g9 i9")["comment"], "=1+1");
    let centre = shelf.show("my.db", "h8");
    assert_eq!([&stored(&centre, "h7")["mark"], &stored(&centre, "g7")["mark"]], ["直", "Б"]);
    assert_eq!(json!(["result", "score", "depth"].map(|key| &stored(&centre, "h7")[key])), json!([null, null, null]));
}

#[test]
fn comments_marks_and_results_survive_every_round_trip() {
    let shelf = Shelf::new();
    text(&["solve", "--db", &shelf.path("my.db"), "--rule=renju", THREE]);
    for (name, encoding) in [("out.sgf", None), ("utf8.lib", None), ("gbk.lib", Some("--encoding=gbk"))] {
        let (file, copy) = (shelf.path(name), format!("{name}.db"));
        text(&[&["db", "export", &shelf.path("my.db"), "--out", &file], encoding.as_slice()].concat());
        text(&[&["db", "import", &shelf.path(&copy), &file], encoding.as_slice()].concat());
        assert_eq!(shelf.positions(&copy), shelf.positions("my.db"), "{name}");
        for moves in ["", "h8", "h8 h9", "h8 i9", "h8 h9 i9 g9 j10", THREE] {
            assert_eq!(shelf.show(&copy, moves), shelf.show("my.db", moves), "{name} {moves}");
        }
        assert!(refusal(&["db", "export", &shelf.path("my.db"), "--out", &shelf.path("tree.sgf")]).contains("--force"));
    }
    let lossy = ["db", "export", &shelf.path("my.db"), "--out", &shelf.path("cp.lib"), "--encoding=cp1251"];
    assert!(refusal(&lossy).contains("has no letters for"));
}

#[test]
fn a_second_comment_joins_the_first() {
    let shelf = Shelf::new();
    for _ in 0..2 {
        shelf.import("my.db", &shelf.write("more.sgf", "(;SZ[15]RU[renju]C[more])"));
    }
    assert_eq!(shelf.show("my.db", "")["comment"], "花月 и вступление\nmore");
}

#[test]
fn a_damaged_file_is_refused_and_left_alone() {
    let shelf = Shelf::new();
    let whole = fs::read(shelf.path("my.db")).unwrap();
    for length in 1..whole.len() {
        assert!(Database::read(&whole[..length], None).is_err(), "cut at {length}");
        let mut flipped = whole.clone();
        flipped[length] ^= 0x10;
        assert!(Database::read(flipped.as_slice(), None).is_err(), "changed at {length}");
    }
    for bytes in [&whole[..whole.len() / 2], TREE.as_bytes()] {
        let path = shelf.write("bad.db", bytes);
        for arguments in [&["db", "import", &path, &shelf.path("tree.sgf")][..], &["analyze", "h8", "--db", &path]] {
            assert!(refusal(arguments).contains("damaged"));
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let shelf = Shelf::new();
    let _first = DatabaseFile::open(shelf.path("my.db"), None).unwrap();
    assert!(refusal(&["db", "import", &shelf.path("my.db"), &shelf.path("tree.sgf")]).contains("another"));
    assert_eq!(shelf.positions("my.db"), 9);
}

#[test]
fn an_expansion_saves_as_it_goes_and_goes_on_after_a_kill() {
    let shelf = Shelf::new();
    let expand = ["db", "expand", &shelf.path("my.db"), "h8 h9 j10", "--nodes=2000"];
    let mut child = command(&[&expand[..], &["--time=600000"]].concat()).spawn().unwrap();
    while shelf.positions("my.db") < 30 {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = shelf.positions("my.db");
    text(&[&expand[..], &["--searches=5"]].concat());
    assert!(shelf.positions("my.db") > before);
    assert!(shelf.show("my.db", "h8 h9 j10")["moves"][0]["depth"].as_u64().unwrap() > 0);
}

#[test]
fn an_expansion_backs_up_a_result() {
    let shelf = Shelf::new();
    text(&["db", "expand", &shelf.path("my.db"), THREE, "--searches=20", "--nodes=2000"]);
    assert_eq!(shelf.show("my.db", THREE)["moves"][0]["result"], "win");
    assert_eq!(stored(&shelf.show("my.db", "h8 a1 i8 a15 j8"), "o1")["result"], "loss");
}

#[test]
fn the_commands_store_what_they_find() {
    let shelf = Shelf::new();
    let best = &json(&["analyze", "h8 i9", "--nodes=5000", "--db", &shelf.path("a.db")])["lines"][0];
    assert_eq!(stored(&shelf.show("a.db", "h8 i9"), best["move"].as_str().unwrap())["score"], best["score"]);
    text(&["review", &format!("{THREE} k8 l8 g8"), "--nodes=2000", "--db", &shelf.path("r.db")]);
    assert_eq!(stored(&shelf.show("r.db", THREE), "k8")["result"], "win");
}

#[test]
fn a_files_win_is_played_as_a_book_move_and_is_no_proof() {
    let shelf = Shelf::new();
    // h8, then h9, and then d4 with RenLib's letter for a win.
    let library = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10], b"\x78\0\x68\0\xb4\x41\0\x01a\0"].concat();
    shelf.import("book.db", &shelf.write("book.lib", library));
    let (database, position) = (shelf.path("book.db"), ["h8 h9", "--rule=renju", "--nodes=20000"]);
    let played = typed(&[&["play", "--level=4", "--color=white", "--db", &database], &position[..]].concat(), "quit\n");
    assert!(played.contains("Black plays d4, from the book."), "{played}");

    let analysis = json(&[&["analyze", "--db", &database], &position[..]].concat());
    assert!(
        analysis["lines"].as_array().unwrap().iter().all(|line| !line["score"].to_string().contains('M')),
        "{analysis}"
    );
    assert_eq!(stored(&analysis["database"], "d4")["result"], "win");
    assert_ne!(json(&[&["solve", "--db", &database], &position[..]].concat())["result"], "win");
}
