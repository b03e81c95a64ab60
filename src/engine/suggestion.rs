//! What a search is told beforehand, from outside the engine.

use crate::board::Board;
use crate::eval::Score;
use crate::game::{Game, Point};
use crate::search::{Bound, Depth, TableEntry, TranspositionTable};

/// Somebody's word on a position. It enters the table as an estimate, so no proof can rest on it.
pub struct Suggestion {
    pub game: Game,
    pub best: Option<Point>,
    /// For the side to move, and the depth that it came from.
    pub score: Option<(i32, u32)>,
}

impl Suggestion {
    pub(super) fn store_in(self, table: &TranspositionTable) {
        let (key, best) = (Board::new(&self.game).key(), self.best.map(Into::into));
        // With no score, a bound that is always true.
        let mut entry =
            TableEntry { best, score: Score::win_in(0), raw_eval: None, depth: Depth::ZERO, bound: Bound::Upper };
        if let Some((points, depth)) = self.score {
            (entry.score, entry.depth, entry.bound) =
                (Score::estimate(points), Depth::plies(depth.min(200) as i32), Bound::Exact);
        }
        if table.probe(key, 0).is_none_or(|own| !own.score.is_proven() && own.depth < entry.depth) {
            table.store(key, 0, entry);
        }
    }
}
