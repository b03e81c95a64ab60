//! Runs the binary to its end.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-pentad"));
    command.args(arguments).env_remove("PENTAD_THREADS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &[&str], input: &str) -> Output {
    let mut child = command(arguments).spawn().unwrap();
    // It may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

/// What a run that succeeds prints, given this input.
pub fn typed(arguments: &[&str], input: &str) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn text(arguments: &[&str]) -> String {
    typed(arguments, "")
}

pub fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
}

/// The message of a run that is refused.
pub fn refusal(arguments: &[&str]) -> String {
    let output = run(arguments, "");
    assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments:?}: {}", output.status);
    String::from_utf8(output.stderr).unwrap()
}

/// The rows of the last board in `text`, from the top, without their numbers.
pub fn board(text: &str, height: usize) -> Vec<&str> {
    let lines: Vec<&str> = text.lines().collect();
    let letters = lines.iter().rposition(|line| line.trim_start().starts_with("a  b  c")).expect("a board");
    lines[letters - height..letters].iter().map(|row| &row[3..]).collect()
}
