//! Moves, results and JSON as the commands write them.

use std::io::{self, Write};

use pentad::{Outcome, Point};
use serde::Serialize;

pub fn labels(points: &[Point], between: &str) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(between)
}

pub fn announce(outcome: Option<Outcome>) -> String {
    outcome.map_or("The game is unfinished".into(), |outcome| outcome.to_string())
}

/// Text from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// One line.
pub fn write_json(out: &mut (impl Write + ?Sized), value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}
