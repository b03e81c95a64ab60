//! The database commands, as Yixin-Board sends them.

use std::fs;

use tempfile::TempDir;

use crate::client::{Client, binary};

const LINE: &str = "7,7\n7,8\n9,9\ndone";

fn opened(folder: &TempDir, first: &str) -> Client {
    let mut client = Client::launch(binary().current_dir(folder.path()));
    assert_eq!(client.ask(&format!("START 15\nINFO rule 4\nINFO max_node 20000\n{first}")), "OK");
    client
}

/// All that is said in answer, without the start that every database reply has.
fn replies(client: &mut Client, commands: &str) -> Vec<String> {
    client.send(&format!("{commands}\nABOUT"));
    let replies = std::iter::repeat_with(|| client.reply()).take_while(|line| !line.starts_with("name="));
    replies.map(|line| line.replace("MESSAGE DATABASE ", "")).collect()
}

#[test]
fn edits_are_answered_saved_and_found_again() {
    let folder = TempDir::new().unwrap();
    let mut client = opened(&folder, "yxsetdatabase\nmy.db");
    let edits = format!(
        "yxedittextdatabase \"好棋 \\\"да\\\"\nEND\"{LINE}\nyxeditlabeldatabase 6,6 A1\n{LINE}\n\
         yxedittvddatabase 7 87 -29990 12\n7,7\n7,8\n9,9\n6,6\ndone"
    );
    assert_eq!(replies(&mut client, &edits), ["ONE 119 -29990 12 3 w11"]);
    let saved = replies(&mut client, "yxsavedatabase\nyxsavedatabase");
    assert!(
        matches!(&saved[..], [start, done] if start.starts_with("SAVE START ") && done == "SAVE DONE"),
        "{saved:?}"
    );
    client.end();

    let mut client = opened(&folder, "");
    assert_eq!(replies(&mut client, "yxsetdatabase\nmy.db"), ["LOAD START my.db", "LOAD DONE"]);
    let known = ["REFRESH", "6 6 7811377 -29990 12 3 0 A1", "DONE", "TEXT \"好棋 \\\"да\\\"", "END\""];
    assert_eq!(replies(&mut client, &format!("yxquerydatabaseallt\n{LINE}")), known);
    // The original Yixin-Board would take the comment for a move.
    assert_eq!(replies(&mut client, &format!("INFO show_detail 1\nyxquerydatabaseallt\n{LINE}")), known[..3]);

    let delete = format!("yxdeletedatabaseall\n{LINE}");
    assert_eq!(replies(&mut client, &format!("INFO database_readonly 1\n{delete}")), known[..3]);
    assert_eq!(
        replies(&mut client, &format!("INFO database_readonly 0\nyxdeletedatabaseall nonwl\n{LINE}")),
        known[..3]
    );
    assert_eq!(replies(&mut client, &delete), ["REFRESH", "DONE"]);
}

#[test]
fn a_book_move_is_announced() {
    let folder = TempDir::new().unwrap();
    let mut client = opened(&folder, "INFO usedatabase 1");
    replies(&mut client, "yxedittvddatabase 1 33 0 0\n7,7\n5,9\ndone");
    assert!(client.ask("TURN 7,7").starts_with("MESSAGE book move "));
    assert!(["5,5", "5,9", "9,5", "9,9"].contains(&client.reply().as_str()));
    client.hang_up();
    assert!(folder.path().join("pentad.db").exists());
}

#[test]
fn no_file_is_made_unless_one_is_asked_for() {
    let folder = TempDir::new().unwrap();
    let mut client = opened(&folder, &format!("yxquerydatabaseallt\n{LINE}"));
    client.ask_move("TURN 7,7");
    client.end();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn positions_move_between_files_and_no_file_is_lost() {
    let folder = TempDir::new().unwrap();
    let mut client =
        opened(&folder, &format!("yxsetdatabase\nmy.db\nyxedittextdatabase \"=note\"{LINE}\nyxboard\ndone"));
    replies(&mut client, "yxquerydatabaseall\n7,7\ndone\nyxquerydatabaseall\n7,7\n7,8\ndone");
    replies(&mut client, "yxdbsplit\npart.db\nyxdbtolib\nall.lib\nyxdbtotxtall\nall.csv");
    let table = fs::read_to_string(folder.path().join("all.csv")).unwrap();
    assert!(table.ends_with("2,r-15-15-f6h8-g8-w,(none),0,0,none,\"'=note\"\n"), "{table}");
    for (name, command) in [("a.db", "yxdbmerge\npart.db"), ("b.db", "yxlibtodb\nall.lib")] {
        let said = replies(&mut client, &format!("yxsetdatabase\n{name}\n{command}\nyxquerydatabasetext\n{LINE}"));
        assert_eq!(said.last().unwrap(), "TEXT \"=note\"", "{command}");
    }

    fs::write(folder.path().join("notes.txt"), "my own notes").unwrap();
    for command in ["yxsetdatabase", "yxdbsplit", "yxdbtolib", "yxdbtotxt"] {
        assert!(replies(&mut client, &format!("{command}\nnotes.txt")).last().unwrap().contains("cannot"), "{command}");
    }
    assert!(client.ask("yxdbfix").contains("yxdbfix"));
    client.hang_up();
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "my own notes");
}
