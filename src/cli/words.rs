//! Moves, colours and results as the commands write them.

use crate::{Color, Evaluation, Outcome, Point};

pub fn labels(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

/// For JSON.
pub fn color_key(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

/// For JSON.
pub fn result_key(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(winner)) => color_key(winner),
        Some(Outcome::Draw) => "draw",
        None => "unfinished",
    }
}

/// For JSON, to three places.
pub fn win_rate(evaluation: Evaluation) -> f64 {
    (evaluation.win_rate() * 1000.0).round() / 1000.0
}

/// For a reader.
pub fn announce(outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Win(winner)) => format!("{winner} wins"),
        Some(Outcome::Draw) => "Draw".into(),
        None => "The game is unfinished".into(),
    }
}

/// Text from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
