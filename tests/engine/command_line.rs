//! The binary's arguments.

use crate::client::binary;

/// The signature of the engine's play. A change that alters it lands on a match.
const BENCH_NODES: u64 = 569_858;

fn output(arguments: &[&str]) -> String {
    let output = binary().args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn bench_gives_its_node_count_as_text_and_as_json() {
    let text = output(&["bench"]);
    let last: Vec<_> = text.lines().last().unwrap().split(' ').collect();
    assert_eq!([last[0], last[1], last[3]], [&BENCH_NODES.to_string(), "nodes", "nps"]);
    let json: serde_json::Value = serde_json::from_str(&output(&["bench", "--json", "--threads", "1"])).unwrap();
    assert_eq!(json["nodes"], BENCH_NODES);
}

#[test]
fn a_bad_thread_count_is_refused_with_its_cause() {
    for command in [binary().args(["--threads", "0"]), binary().env("PENTAD_THREADS", "many")] {
        let output = command.output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("threads from 1 to 256"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_flag_and_the_variable_set_the_threads_until_an_info_does() {
    use crate::client::{Client, board};

    let threads = |command: &mut std::process::Command, info: &str| {
        let mut client = Client::launch(command);
        assert_eq!(client.ask(&format!("START 15\nINFO max_node 1000\n{info}")), "OK");
        client.ask_move(&board("h8"));
        // One thread only reads the input.
        std::fs::read_dir(format!("/proc/{}/task", client.process_id())).unwrap().count() - 1
    };
    assert_eq!(threads(&mut binary(), ""), 1);
    assert_eq!(threads(binary().env("PENTAD_THREADS", "3"), ""), 3);
    assert_eq!(threads(binary().env("PENTAD_THREADS", "3").args(["--threads", "2"]), ""), 2);
    assert_eq!(threads(binary().args(["--threads", "2"]), "INFO thread_num 4"), 4);
}
