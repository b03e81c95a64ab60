//! What the engine answers.

use super::coordinates::Coordinates;
use crate::game::Point;

/// The answer to a question.
#[derive(Clone, Default)]
pub struct Reply {
    pub lines: Vec<String>,
    /// The stones that it puts on the board, the engine's first.
    pub points: Vec<Point>,
    /// The next move is the opponent's, even if that changes the colours.
    pub hands_over: bool,
}

impl Reply {
    pub fn moves(coordinates: Coordinates, points: Vec<Point>) -> Self {
        Self { lines: vec![coordinates.pairs(&points)], points, hands_over: false }
    }
}
