//! `--sgf` and `--html`.

use std::fs;

use serde_json::Value;

use super::{BLACK_WINS, Folder, moves, quick};
use crate::run;

const AWKWARD: &str = "</script><b>&\\ ](;B[aa]) {games} 黑";

fn awkward_game() -> String {
    let text = AWKWARD.replace('\\', "\\\\").replace(']', "\\]");
    format!("(;SZ[13:9]PB[{text}]PW[\u{1b}c]AB[aa][mi]AW[ba]PL[B];B[cd]C[{text}];W[ef])")
}

#[test]
fn an_annotated_game_reads_back_the_same() {
    let folder = Folder::new();
    let list = folder.file("a.txt", format!("{BLACK_WINS}\n\ng8 a1 i8 a3 h7 a5 h9 a7 h8"));
    let (input, once, twice) = (folder.file("a.sgf", awkward_game()), folder.path("1.sgf"), folder.path("2.sgf"));
    for rule in ["freestyle", "standard", "renju", "caro5", "caro6"] {
        let before = run::json(&quick(&[&input, &list, "--rule", rule, "--sgf", &once]));
        let after = run::json(&quick(&[&once, "--sgf", &twice]));
        for index in 0..3 {
            assert_eq!(moves(&after[index]), moves(&before[index]));
            for key in ["rule", "width", "height", "black", "white", "set_up", "result"] {
                assert_eq!(after[index][key], before[index][key], "{key}");
            }
        }
        let comment = after[0]["moves"][0]["comment"].as_str().unwrap();
        assert!(comment.starts_with(&format!("{AWKWARD}\nPentad: ")) && comment.contains("c6 scores"), "{comment}");
        assert_eq!(fs::read_to_string(&twice).unwrap(), fs::read_to_string(&once).unwrap());
    }
}

#[test]
fn an_annotated_game_keeps_all_that_was_read() {
    let folder = Folder::new();
    let kept = ["RU[Soosyrv-8]", "RE[W+R]", "DT[2026-01-02]", "EV[Cup]", "XY[a\\:b][c]", "TR[aa:ZZ]", "C[a side line]"];
    let deep = format!("{}{}", "(;B[];W[](;B[aa])".repeat(50_000), ")".repeat(50_000));
    let game = format!("(;{};B[hh]{}(;W[ii])(;W[jj]{}{deep}))", kept[..5].concat(), kept[5].repeat(100_000), kept[6]);
    let path = folder.path("out.sgf");
    run::text(&quick(&[&folder.file("a.sgf", game), "--sgf", &path]));
    let written = fs::read_to_string(path).unwrap();
    let counts = [&kept[..], &["B[aa]"]].concat().into_iter().map(|part| written.matches(part).count());
    assert_eq!(Vec::from_iter(counts), [1, 1, 1, 1, 1, 100_000, 1, 50_000]);
}

#[test]
fn a_marked_move_gets_the_better_one_as_a_variation() {
    let folder = Folder::new();
    let path = folder.path("out.sgf");
    run::text(&quick(&["h8 g8 i8 a1 j8 a15 k8 o1 o15", "--sgf", &path]));
    let sgf = fs::read_to_string(path).unwrap();
    assert!(
        sgf.contains("(;B[oa]BM[2]C[Pentad: missed win") && sgf.contains(")\n(;B[lh]C[Pentad: l8 is better"),
        "{sgf}"
    );
}

#[test]
fn text_from_a_file_stays_text() {
    let folder = Folder::new();
    let (input, path) = (folder.file("a.sgf", awkward_game()), folder.path("page.html"));
    assert!(!run::text(&quick(&[&input, "--html", &path])).contains('\u{1b}'));
    let page = fs::read_to_string(path).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    let games: Value = serde_json::from_str(data).unwrap();
    assert_eq!([&games[0]["black"], &games[0]["moves"][0]["comment"]], [AWKWARD; 2]);
    // The name of SVG's namespace is never fetched.
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("http:") && !page.contains("https:"));
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::new();
    let (input, other) = (folder.file("a.sgf", "(;B[hh])"), folder.path("b.sgf"));
    let mut aliases = vec![input.clone(), folder.path("./a.sgf")];
    #[cfg(unix)]
    {
        aliases.push(folder.path("link"));
        std::os::unix::fs::symlink(&input, folder.path("link")).unwrap();
    }
    for (option, alias) in ["--sgf", "--html"].into_iter().cycle().zip(&aliases) {
        assert!(run::refusal(&quick(&[&input, option, alias])).contains("also an input"));
    }
    assert!(run::refusal(&quick(&[&input, "--sgf", &other, "--html", &other])).contains("the other output"));
    assert!(run::refusal(&quick(&[&input, "--sgf", &folder.path("missing/b.sgf")])).contains("cannot write"));
    assert_eq!(fs::read_to_string(input).unwrap(), "(;B[hh])");
}

#[test]
fn a_closed_pipe_is_quiet_and_the_files_are_still_written() {
    let folder = Folder::new();
    let (input, path) = (folder.file("a.txt", "h8 i9 j7\nh8 h9 h10"), folder.path("out.sgf"));
    let (_, closed) = std::io::pipe().unwrap();
    let output = run::command(&quick(&[&input, "--sgf", &path])).stdout(closed).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(moves(&run::json(&quick(&[&path]))[1]), "h8 h9 h10");
}
