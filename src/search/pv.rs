//! The principal variation: the best line at the root.

use arrayvec::ArrayVec;
use web_time::Instant;

use super::depth::MAX_PLY;
use crate::board::Cell;
use crate::eval::Score;

/// A sequence of moves.
pub type Moves = ArrayVec<Cell, { MAX_PLY + 1 }>;

/// The best that a thread has found at the root.
#[derive(Clone, Default)]
pub struct PrincipalVariation {
    /// The move to play, and what should follow.
    pub line: Moves,
    /// Its score.
    pub score: Score,
    /// The iteration that found it.
    pub depth: i32,
    /// The deepest ply reached.
    pub deepest: usize,
    /// When a search last took it up or scored it.
    pub found: Option<Instant>,
}

impl PrincipalVariation {
    pub(super) fn unsearched(cell: Cell, score: Score) -> Self {
        Self { line: Moves::from_iter([cell]), score, depth: 1, deepest: 1, found: None }
    }
}
