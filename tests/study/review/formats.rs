//! Games as sites, other programs and people write them.

use std::io::Write;

use serde_json::{Value, json};

use super::{Folder, moves, quick, read};
use crate::run;

const WON: &str = "h8 h9 i8 i9 j8 j9 g8 f8 k8";

fn sample(name: &str, options: &[&str]) -> Value {
    let path = format!("{}/tests/data/games/{name}", env!("CARGO_MANIFEST_DIR"));
    run::json(&quick(&[&[path.as_str()], options].concat()))
}

fn all_moves(games: &Value) -> Vec<String> {
    games.as_array().unwrap().iter().map(moves).collect()
}

fn refusal(name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> String {
    run::refusal(&quick(&[&[Folder::new().file(name, content).as_str()], options].concat()))
}

#[test]
fn each_sample_has_its_rule_its_moves_and_its_result() {
    for (name, rule, lengths, result) in [
        ("wrapped.txt", "freestyle", &[9][..], "black"),
        ("titled.txt", "freestyle", &[4], "unfinished"),
        ("sgf-in-a-mail.txt", "freestyle", &[3], "unfinished"),
        ("spaced-size.sgf", "freestyle", &[3], "unfinished"),
        ("rule-rif.sgf", "renju", &[10], "white"),
        ("rule-standard-renju.sgf", "renju", &[8], "white"),
        ("pass.sgf", "renju", &[10], "white"),
        ("big5.sgf", "freestyle", &[5], "unfinished"),
        ("two-games.psq", "freestyle", &[4, 4], "unfinished"),
        ("caro-league.psq", "caro5", &[13], "unfinished"),
        ("stops-at-200.txt", "freestyle", &[200], "unfinished"),
        ("playok.txt", "standard", &[9], "black"),
        ("renjunet.rif", "renju", &[9], "black"),
        ("c5.txt", "renju", &[9], "black"),
    ] {
        let games = sample(name, &[]);
        let found: Vec<_> = all_moves(&games).iter().map(|moves| moves.split(' ').count()).collect();
        assert_eq!(
            (&games[0]["rule"], &found[..], &games[0]["result"]),
            (&json!(rule), lengths, &json!(result)),
            "{name}"
        );
    }
}

#[test]
fn each_sample_keeps_its_particulars() {
    for (name, pointer, expected) in [
        ("titled.txt", "/0/recorded_result", json!("black")),
        ("spaced-size.sgf", "/0/width", json!(20)),
        ("pass.sgf", "/0/moves/6/move", json!("pass")),
        ("cleared-point.sgf", "/0/set_up", json!({"black": ["h8"], "white": ["i8"]})),
        ("big5.sgf", "/0/moves/1/comment", json!("好棋 (i9 也可以)")),
        ("latin1.sgf", "/0/black", json!("Jürgen Müller")),
        ("two-games.psq", "/1/black", json!("c")),
        ("c5.txt", "/0/recorded_result", json!("black")),
        ("stops-at-200.txt", "/0/summary", json!("Unfinished, with Black one move from five")),
    ] {
        assert_eq!(sample(name, &[]).pointer(pointer), Some(&expected), "{name}");
    }
    let note = &sample("six.txt", &["--rule", "standard"])[0]["moves"][10]["note"];
    assert_eq!(note, "six in a row does not win under standard, which needs exactly five");
    assert!(sample("rule-standard-renju.sgf", &[])[0]["summary"].as_str().unwrap().ends_with("a double three"));
}

#[test]
fn a_list_is_one_game_however_it_is_typed() {
    for text in [
        "1. h8 2. h9 3. i8 4. i9\n5. j8 6. j9 7. g8 8. f8 9. k8",
        "1) h8 h9 2)\ni8 i9 3) j8 j9 (4) g8 f8\n\n5: k8!",
        "1 h8 h9\n2 i8 i9\n3 j8 j9\n4 g8 f8\n5 k8 1 - 0",
        "1.h8 1...h9 2.i8 2...i9 3.j8 j9 4.g8 f8 5.k8 White resigns 1-0",
        "Club night\nAnna - Bert, board B2\n=====\n\nh8_h9-i8;i9\nj8, j9, g8\nf8 k8\nBlack wins\nThanks for the game",
        "Table B2\n15x15\nh8h9i8i9j8\r\n\r\nj9g8f8k8",
        "1. Black h8 2. White h9 3. i8 4. i9\nHere White had to block\n5. j8 6. j9 7. g8 8. f8 9. k8",
        "Look: https://www.gomocalc.com/#/h8h9i8i9j8j9g8f8k8.",
        "playok.com/p/?g=gm+h8h9i8i9j8j9g8f8k8#3",
        "https://www.playok.com/p/?g=gm.MS4gaDggaDkgMi4gaTggaTkgMy4gajggajkgNC4gZzggZjggNS4gazggMS0w",
        "1. h8 h9 2. i8 white 3. -- i9 4. j8 j9 5. g8 f8 6. k8 1-0",
    ] {
        assert_eq!(all_moves(&read("a.txt", text, &[])), [WON], "{text}");
        assert_eq!(all_moves(&run::json(&quick(&[text]))), [WON], "{text}");
    }
    assert_eq!(moves(&read("a.txt", "1. h8 -- 2. i9 pass", &[])[0]), "h8 pass i9 pass");
}

#[test]
fn lines_are_several_games_only_where_that_is_clear() {
    for (text, second) in [
        ("h8 i9 j7\nh8 h9 h10", "h8 h9 h10"),
        ("h8 i9 j7\n\na1 b2 c3", "a1 b2 c3"),
        ("1. h8 i9 2. j7\n1. a1 b2 2. c3", "a1 b2 c3"),
        ("h8 i9 j7 0-1\na1 b2 c3", "a1 b2 c3"),
        ("Game 1: h8 i9 j7\nGame 2: a1 b2 c3", "a1 b2 c3"),
        ("First\nh8 i9 j7\nSecond\na1 b2 c3", "a1 b2 c3"),
    ] {
        assert_eq!(all_moves(&read("a.txt", text, &[])), ["h8 i9 j7", second], "{text}");
    }
    for (text, cause) in [
        ("h8 i9 j7\na1 b2 c3", "unclear whether lines 1 to 2 are one game or several"),
        ("1. h8 i9 2. j7 j9\n4. a1 b2", "line 2, move 5"),
        ("hh8\ni9\nj7", "\"hh8\" is not a point"),
        ("h8\noops\ni9", "\"oops\" is not a point"),
        ("https://www.playok.com/p/?g=gm148862421#38", "download https://www.playok.com/p/?g=gm148862421.txt"),
        ("https://www.renju.net/game/14077/", "--id 14077"),
    ] {
        assert!(refusal("a.txt", text, &[]).contains(cause), "{text}");
    }
}

#[test]
fn a_playok_seat_gets_the_colour_that_it_chose() {
    for (turns, black, stones) in [
        ("1. h8 i9 2. j8 black 3. i7", "second", "h8 i9 j8 i7"),
        ("1. h8 i9 2. j8 white 3. -- i7 4. -- a1", "first", "h8 i9 j8 i7 pass a1"),
        ("1. h8 i9 2. j8 i7 3. g8 -- 4.\nblack j9", "first", "h8 i9 j8 i7 g8 j9"),
        ("1. h8 i9 2. j8 i7 3. g8 -- 4. white -- 5. j9", "second", "h8 i9 j8 i7 g8 j9"),
        ("1. h8 i9 2. j8", "first", "h8 i9 j8"),
    ] {
        let game =
            format!("[Black \"first\"]\n[White \"second\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n{turns} 1-0\n\n");
        let game = &read("a.txt", game.repeat(2), &[])[1];
        let winner = if black == "first" { "black" } else { "white" };
        assert_eq!(
            json!([game["black"], game["recorded_result"], moves(game)]),
            json!([black, winner, stones]),
            "{turns}"
        );
    }
}

#[test]
fn a_database_is_searched_by_number_player_or_id() {
    let game = |id: usize| {
        let (black, rule) = if id == 10_004 { (2, 2) } else { (1, 1) };
        format!(
            r#"<game id="{}" rule="{rule}" black="{black}" white="1" bresult="0.5"><move>h8 i9</move><info/></game>"#,
            2 * id
        )
    };
    let tables = r#"<rules><rule id="1" name="Classic" category="1"/><rule id="2" name="Swap2" category="2"/></rules>
        <players><player id="1" name="Anna" surname="Annason"/><player id="2" name="Tõnu" surname="A &amp; B"/></players>"#;
    let games: String = (1..=10_005).map(game).collect();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(packed, "<?xml version=\"1.0\"?>\n<database>{tables}<games>{games}</games></database>").unwrap();
    let packed = packed.finish().unwrap();
    for option in [["--game", "10004"], ["--player", "TÕNU"], ["--id", "20008"]] {
        let games = read("all.rif.gz", &packed, &option);
        let facts = ["game", "black", "rule", "recorded_result"].map(|key| &games[0][key]);
        assert_eq!(json!([facts, games[1]]), json!([[10_004, "Tõnu A & B", "standard", "draw"], null]));
    }
    assert!(refusal("all.rif", &packed, &[]).contains("choose with --game or --player"));
    assert!(refusal("all.rif", &packed, &["--player", "Ann"]).contains("no game of the player \"Ann\""));
    assert!(refusal("cut.rif", format!("<database><games>{}", game(1)), &["--game", "2"]).contains("cut off after 1"));
}

#[test]
fn a_rule_is_known_by_any_of_its_names_or_refused_by_name() {
    for root in ["RU[Soosyrv-8]", "RU[Taraguchi-10]", "RU[Free Renju]", "GN[Yamaguchi cup]", "EV[Open (RIF rule)]"] {
        assert_eq!(read("a.sgf", format!("(;{root};B[hh])"), &[])[0]["rule"], "renju", "{root}");
    }
    assert_eq!(read("a.txt", "Soosõrv-8, round 1\nh8 i9", &[])[0]["rule"], "renju");
    assert_eq!(read("a.sgf", "(;GN[A terrific game];B[hh])", &[])[0]["rule"], "freestyle");
    assert!(refusal("a.sgf", "(;RU[Pente];B[hh])", &[]).contains("\"Pente\" is not known: say with --rule"));
}

#[test]
fn text_is_decoded_before_it_is_scanned() {
    // The second byte of each of the first two characters is a backslash or a bracket.
    let japanese = "表ゾ、これは良い手です。表";
    let encoded = |text: &str, encoding: &'static encoding_rs::Encoding| encoding.encode(text).0.into_owned();
    for (declaration, options) in [("CA[Shift_JIS]", &[][..]), ("", &[]), ("CA[UTF-8]", &["--encoding", "sjis"])] {
        let bytes = encoded(&format!("(;{declaration}PB[{japanese}];B[hh];W[ii])"), encoding_rs::SHIFT_JIS);
        let game = &read("a.sgf", bytes, options)[0];
        assert_eq!(json!([game["black"], moves(game)]), json!([japanese, "h8 i7"]), "{declaration}");
    }
    let psq = encoded("Piskvorky 15x15, 0:0, 0\n8,8,0\nJiří Dvořák\nŠtěpán Růžička\n-1\n", encoding_rs::WINDOWS_1250);
    assert_eq!(read("a.psq", psq, &[])[0]["white"], "Štěpán Růžička");
}

#[test]
fn set_up_stones_overwrite_each_other() {
    let game = &read("a.sgf", "(;SZ[5]AB[aa:ba][cc];AW[aa]AE[cc];AB[aa]AW[ba];B[ee])", &[])[0];
    assert_eq!(game["set_up"], json!({"black": ["a5"], "white": ["b5"]}));
}
