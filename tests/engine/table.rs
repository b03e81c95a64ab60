//! The table: its usage, its file, and pondering.

use std::path::Path;
use std::time::Duration;

use pentad::Rule;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::client::{Client, ENDLESS, binary, board};
use crate::positions::{played, point};

const OPEN_GAME: &str = "f3e6g7e7i5g5f6";
const HEADER_BYTES: usize = 24;

fn usage(client: &mut Client) -> f64 {
    let line = client.ask("yxshowhashusage");
    line.strip_prefix("MESSAGE the table is ").and_then(|rest| rest.strip_suffix("% full")).unwrap().parse().unwrap()
}

fn with_file(client: &mut Client, command: &str, path: &Path) -> String {
    client.ask(&format!("{command}\n{}", path.display()))
}

fn entries(reply: &str) -> u32 {
    reply.split(' ').nth(1).and_then(|count| count.parse().ok()).unwrap_or_else(|| panic!("{reply}"))
}

/// With a small table that holds a search.
fn after_a_search() -> Client {
    let mut client = Client::started(0);
    client.ask_move(&format!("INFO hash_size 1024\n{}", board(OPEN_GAME)));
    client
}

#[test]
fn a_loaded_table_outlasts_the_next_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my tåble");
    let mut client = after_a_search();
    let saved = entries(&with_file(&mut client, "yxhashdump", &path));
    assert!(saved > 1_000 && usage(&mut client) > 0.0);
    client.send("yxhashclear");
    assert_eq!(usage(&mut client), 0.0);

    client.send("INFO hash_size 8192\nyxhashclear");
    assert_eq!(entries(&with_file(&mut client, "yxhashload", &path)), saved);
    client.ask_move(&format!("{ENDLESS}\nINFO hash_size 8192\nINFO max_node 0\n{}\nSTOP", board("h8")));
    assert!(entries(&with_file(&mut client, "yxhashdump", &path)) >= saved);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_bad_file_is_refused_and_the_table_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut client) = (folder.path().join("table"), after_a_search());
    let saved = with_file(&mut client, "yxhashdump", &path);
    let good = std::fs::read(&path).unwrap();
    let flipped = |index: usize| [&good[..index], &[good[index] ^ 2], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a Pentad table"),
        (b"some other engine's table".to_vec(), "not a Pentad table"),
        (flipped(8), "format 3"),
        (flipped(23), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        ([&good[..], b"\n"].concat(), "bytes added"),
        (flipped(100), "checksum"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let reply = with_file(&mut client, "yxhashload", &path);
        assert!(reply.starts_with("ERROR cannot load the table") && reply.contains(cause), "{reply}");
    }
    assert!(with_file(&mut client, "yxhashdump", &path.join("below")).starts_with("ERROR cannot save the table"));
    assert_eq!(with_file(&mut client, "yxhashdump", &path), saved);
}

#[test]
fn a_table_replaces_no_other_kind_of_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;B[hh])").unwrap();
    assert!(with_file(&mut Client::started(0), "yxhashdump", file.path()).ends_with("not a table that Pentad wrote"));
    assert_eq!(std::fs::read(&file).unwrap(), b"(;B[hh])");
}

#[test]
fn a_table_saved_with_an_earlier_built_in_network_loads_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/generation-4.table");
    assert_eq!(entries(&with_file(&mut Client::started(0), "yxhashload", &path)), 76);
}

#[test]
fn a_table_of_another_network_loses_its_static_evaluations() {
    let (file, mut client) = (tempfile::NamedTempFile::new().unwrap(), after_a_search());
    let mut evaluations_after = |change_to_network_id: u8| {
        let saved = entries(&with_file(&mut client, "yxhashdump", file.path()));
        let mut bytes = std::fs::read(&file).unwrap();
        bytes.truncate(bytes.len() - 4);
        bytes[12] ^= change_to_network_id;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(entries(&with_file(&mut client, "yxhashload", file.path())), saved);
        assert_eq!(entries(&with_file(&mut client, "yxhashdump", file.path())), saved);
        let bytes = std::fs::read(&file).unwrap();
        bytes[HEADER_BYTES..].chunks_exact(16).filter(|entry| entry[2..4] != i16::MIN.to_le_bytes()).count()
    };
    assert!(evaluations_after(0) > 1_000);
    assert_eq!(evaluations_after(1), 0);
}

#[test]
fn a_table_of_nonsense_with_a_good_checksum_still_gives_a_legal_move() {
    let (file, mut client) = (tempfile::NamedTempFile::new().unwrap(), after_a_search());
    with_file(&mut client, "yxhashdump", file.path());
    let mut bytes = std::fs::read(&file).unwrap();
    bytes.truncate(bytes.len() - 4);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for entry in bytes[HEADER_BYTES..].chunks_mut(16) {
        // The keys stay, so that the entries are found, and so does the estimate.
        random.fill_bytes(&mut entry[..2]);
        random.fill_bytes(&mut entry[4..8]);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    std::fs::write(&file, bytes).unwrap();
    entries(&with_file(&mut client, "yxhashload", file.path()));
    assert_eq!(played(Rule::Freestyle, OPEN_GAME).play(client.ask_move(&board(OPEN_GAME))), Ok(()));
}

#[test]
fn a_dump_waits_for_the_search_and_usage_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut client = Client::started(0);
    client.send(&format!("{ENDLESS}\nINFO max_node 0\n{}", board(OPEN_GAME)));
    usage(&mut client);
    assert!(with_file(&mut client, "yxhashdump", &folder.path().join("table")).ends_with("when the search ends"));
    client.ask_move("STOP");
    entries(&client.reply());
}

/// Has played one move of 100 nodes, and has gone on to fill a part of the table.
fn pondering(command: &mut std::process::Command, info: &str) -> Client {
    let mut client = Client::launch(command);
    assert_eq!(client.ask(&format!("START 15\nINFO hash_size 4096\nINFO max_node 100\n{info}")), "OK");
    assert_eq!(client.ask_move("BEGIN"), point("h8"));
    let has_filled = (0..6_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        usage(&mut client) >= 2.0
    });
    assert!(has_filled);
    client
}

#[test]
fn what_pondering_found_is_kept() {
    let mut client = pondering(&mut binary(), "INFO pondering 1");
    client.ask_move("INFO pondering 0\nTURN 8,8");
    assert!(usage(&mut client) >= 2.0);
    pondering(binary().env("PENTAD_PONDER", "1"), "").end();
}

#[cfg(target_os = "linux")]
#[test]
fn pondering_is_off_by_default_and_stops_when_the_position_changes() {
    let assert_idle = |client: &mut Client| {
        let is_asleep = |task: std::io::Result<std::fs::DirEntry>| {
            std::fs::read_to_string(task.unwrap().path().join("stat")).unwrap().contains(") S ")
        };
        let tasks = format!("/proc/{}/task", client.process_id());
        let has_slept = (0..6_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            std::fs::read_dir(&tasks).unwrap().all(is_asleep)
        });
        assert!(has_slept);
    };
    assert_idle(&mut after_a_search());
    for stop in ["RESTART", "TAKEBACK 7,7", "YXBOARD\nDONE\nABOUT", "INFO pondering 0\nABOUT"] {
        let mut client = pondering(&mut binary(), "INFO pondering 1");
        client.ask(stop);
        assert_idle(&mut client);
    }
}
