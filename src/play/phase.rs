//! What a live game waits for, and what it answers.

use serde::Serialize;

use crate::engine::SearchError;
use crate::format::ReadError;
use crate::game::{Color, IllegalMove, Outcome};
use crate::opening::OpeningError;

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// [`LiveGame::play`](super::LiveGame::play), from the person who has this colour.
    Person(Color),
    /// [`LiveGame::play_engine`](super::LiveGame::play_engine), for this colour.
    Engine(Color),
    /// [`LiveGame::answer_draw`](super::LiveGame::answer_draw), from the person who has this colour.
    DrawOffered(Color),
    /// Nothing, though a move may still be taken back.
    Over(Outcome),
}

/// What comes of an offer of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawAnswer {
    /// The game is drawn.
    Accepted,
    /// It goes on.
    Declined,
    /// A person has yet to answer.
    Pending,
}

/// Why a game refuses what was asked of it. It is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The referee refuses the move, or the game is over.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The opening rule refuses it.
    #[error(transparent)]
    Opening(#[from] OpeningError),
    /// The game is in another [`Phase`].
    #[error("it is not that player's turn")]
    OutOfTurn,
    /// No person has moved since the opening.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// A side has not moved since the opening.
    #[error("a draw can be offered once both sides have moved")]
    TooEarlyForDraw,
    /// There is no offer to answer.
    #[error("no draw has been offered")]
    NoOffer,
    /// The position is one of a continuous game.
    #[error("a game with dead stones cannot be recorded")]
    DeadStones,
    /// The position cannot be recorded.
    #[error(transparent)]
    Record(#[from] ReadError),
    /// The engine failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}
