//! What a front end shows of a game.

use serde::Serialize;

use crate::format;
use crate::game::{Color, Game, Outcome, Point, or_unfinished};

/// What a front end shows of a game, so that it needs no rules of its own. It is serialised as `play --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The moves so far in pos form, without stones that were set up.
    pub position: String,
    /// Whose turn it is.
    pub to_move: Color,
    /// The points that the side to move may not play.
    pub forbidden: Vec<Point>,
    /// The stones that won.
    pub winning_line: Vec<Point>,
    /// On the board, by resignation or by agreement.
    #[serde(serialize_with = "or_unfinished")]
    pub result: Option<Outcome>,
}

impl View {
    /// With the result on the board.
    pub fn new(game: &Game) -> Self {
        Self {
            position: format::pos(game.moves()),
            to_move: game.to_move(),
            forbidden: game.forbidden_points(),
            winning_line: game.winning_line(),
            result: game.outcome(),
        }
    }
}
