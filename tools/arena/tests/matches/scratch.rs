//! Running the arena in a folder of its own.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock.sh");
pub const PAIR: &str = "--engine name=good --engine name=weak arg=weak";

/// A scratch folder to run matches in.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        scratch.write("openings.txt", "c4\nd5e4\nb3c5d4\n");
        scratch
    }

    /// `HERE` in an argument stands for the scratch folder.
    pub fn command(&self, args: &str) -> Command {
        let here = self.0.path().to_str().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
        command.current_dir(here).args(["--out", "out", "--each", &format!("cmd={MOCK}"), "nodes=1000", "hang=5m"]);
        command.args(args.split(' ').map(|arg| arg.replace("HERE", here)));
        command
    }

    /// Plays a match to its end, and returns its summary.
    pub fn play(&self, args: &str) -> Value {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_str(&self.read("out/summary.json")).unwrap()
    }

    pub fn assert_refused(&self, args: &str, cause: &str) {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// What the log shows was sent to an engine, with `|` between the lines.
    pub fn sent(&self, engine: usize) -> String {
        let log = self.read(&format!("out/logs/engine{engine}-worker1.log"));
        log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)).collect::<Vec<_>>().join("|")
    }

    /// Leaves the journal as if the match had been stopped after a game.
    pub fn keep_first_game(&self) {
        let journal = self.read("out/journal.jsonl");
        self.write("out/journal.jsonl", &journal.split_inclusive('\n').take(2).collect::<String>());
    }

    /// The first move of each game, in the order they were played.
    pub fn first_moves(&self) -> Vec<String> {
        self.read("out/games.sgf").lines().map(|game| game.split_once(";B[").unwrap().1[..2].to_owned()).collect()
    }

    /// Waits for every listed process to die, and returns how many engines were started.
    pub fn await_no_process(&self) -> usize {
        let pids = self.read("pids");
        for pid in pids.split_whitespace() {
            // A zombie is dead, though nobody may be there to reap it.
            let is_zombie = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
            let is_dead = |_| {
                std::thread::sleep(std::time::Duration::from_millis(10));
                !signal("0", pid) || is_zombie()
            };
            assert!((0..3000).any(is_dead), "process {pid} was left behind");
        }
        pids.lines().count()
    }
}

pub fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -s {name} {pid}")]).output().unwrap().status.success()
}
