//! The trainer's commands, at toy size.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Whether the command succeeded, and what it said.
    fn attempt(&self, arguments: &str) -> (bool, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    }

    fn run(&self, arguments: &str) -> String {
        let (success, said) = self.attempt(arguments);
        assert!(success, "{said}");
        said
    }

    fn refuse(&self, arguments: &str, cause: &str) {
        let (success, said) = self.attempt(arguments);
        assert!(!success && said.contains(cause), "{said}");
    }

    fn play(&self, name: &str, seed: u32, games: u32) -> String {
        self.run(&format!("selfplay --threads 1 --nodes 100 --out {name} --seed {seed} --games {games}"))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

#[test]
fn a_rerun_after_a_kill_plays_only_the_missing_games() {
    let folder = Folder::new();
    folder.play("whole", 1, 20);
    folder.play("first", 1, 10);
    let (whole, first) = (folder.read("whole"), folder.read("first"));
    let cut = &whole[..first.len() + 9];
    folder.write("killed", cut);
    assert!(folder.play("killed", 1, 20).contains("warning: skipped 9 cut-off or damaged bytes of killed"));
    assert_eq!(folder.read("killed"), [cut, &whole[first.len()..]].concat());
    assert!(folder.run("train killed --out n --epochs 1").contains("20 games"));
}

#[test]
fn shards_concatenate_past_a_cut_off_tail_and_past_the_readers_buffer() {
    let folder = Folder::new();
    folder.play("a", 1, 12);
    folder.play("b", 2, 12);
    let (a, b) = (folder.read("a"), folder.read("b"));
    assert_ne!(a, b);
    let gap = vec![0; 300_000 - a.len()];
    folder.write("both", &[&a[..a.len() - 1], &gap, &b.repeat(150), &a[..3]].concat());
    assert!(folder.run("train both --out n --epochs 1").contains("1811 games"));
}

#[test]
fn a_file_that_is_not_games_is_left_alone() {
    let folder = Folder::new();
    folder.write("notes", b"my notes");
    folder.refuse("selfplay --out notes --seed 1 --games 1", "notes is not a file of self-play games");
    assert_eq!(folder.read("notes"), b"my notes");
    folder.refuse("train notes --out n", "notes is not a file of self-play games");
    folder.refuse("train missing --out n", "cannot read missing");
}

#[test]
fn training_repeats_on_any_number_of_threads_and_goes_on_from_its_checkpoint() {
    let folder = Folder::new();
    folder.play("games", 1, 40);
    let train = |options: &str| {
        let said = folder.run(&format!("train games --out n.net --epochs 2 {options}"));
        (folder.read("n.net"), said)
    };
    let forget = || fs::remove_file(folder.0.path().join("n.net.checkpoint")).unwrap();
    let (first, _) = train("--threads 1");
    assert!(String::from_utf8(folder.read("n.net.svg")).unwrap().contains("held out"));

    let (again, said) = train("--threads 1");
    assert!(said.contains("2 of 2 epochs are done") && again == first);
    folder.refuse("train games --out n.net --epochs 2 --seed 2", "from other games or settings");
    forget();
    assert!(train("--threads 3").0 == first);
    forget();
    assert!(train("--seed 2").0 != first);
}

#[test]
fn a_run_can_start_from_the_weights_of_another() {
    let folder = Folder::new();
    folder.play("games", 1, 40);
    // With a rate of zero the weights stay where they start. The header's 44 bytes hold the name.
    let weights = |name: &str, options: &str| {
        folder.run(&format!("train games --out {name} --epochs 1 {options}"));
        let network = folder.read(name);
        network[44..network.len() - 4].to_vec()
    };
    let first = weights("first", "--lines");
    assert!(
        weights("copy", "--lines --rate 0 --from first.checkpoint") == first
            && weights("fresh", "--lines --rate 0") != first
    );
    folder.refuse("train games --out copy --epochs 1 --lines --rate 0", "from other games or settings");
    folder.refuse("train games --out first --epochs 1", "from other games or settings");
    folder.refuse("train games --out n --from first", "cannot start from first: it is not a checkpoint");
}

#[test]
fn generations_run_from_nothing_and_keep_the_winner() {
    let folder = Folder::new();
    folder.write("openings", b"h8i9j7\nf3e6g7e7\n");
    let mut best = None;
    for number in [1, 2] {
        let said = folder.run(
            "generation --folder run --openings openings --games 40 --nodes 100 --size 11 --epochs 2 \
             --match-games 4 --match-time 8",
        );
        let (now, new) = (folder.read("run/best.net"), folder.read(&format!("run/generation-{number}.net")));
        let is_kept = said.contains(&format!("generation {number} is kept"));
        assert!(is_kept || said.contains(&format!("generation {number} is dropped")), "{said}");
        assert_eq!(now == new, is_kept);
        assert!(is_kept || best.is_none_or(|best| best == now));
        best = Some(now);
    }
}
