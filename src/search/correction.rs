//! Correction history: what one thread has learned about the network's errors in the present game.
//!
//! An error tends to come back wherever the same moves have just been played. So each side's last
//! move looks up a correction, and the two together a third.

use super::depth::Depth;
use super::history_entry::HistoryEntry;
use super::memory::prefetch;
use super::pair_history::PairHistory;
use super::params;
use crate::board::{Board, CellMap};
use crate::eval::Score;

/// Each table is by the side to move.
#[derive(Default)]
pub struct Corrections {
    last: [CellMap<HistoryEntry>; 2],
    before: [CellMap<HistoryEntry>; 2],
    both: [PairHistory; 2],
}

const LIMIT: i32 = 1600;

impl Corrections {
    pub fn apply(&self, board: &Board, raw_eval: Score) -> Score {
        let sum: i32 = self.entries(board).into_iter().flatten().map(HistoryEntry::get).sum();
        Score::estimate(raw_eval.points() + sum * params::largest_correction() / LIMIT)
    }

    /// Starts loading the entry of the last two moves, which is seldom in the cache.
    pub fn prefetch(&self, board: &Board) {
        if let [.., Some(both)] = self.entries(board) {
            prefetch(both);
        }
    }

    /// A search of `depth` has found the position to be worth `error` more than its static evaluation.
    pub fn learn(&mut self, board: &Board, depth: Depth, error: i32) {
        let step = params::correction_step(depth, error);
        self.entries(board).into_iter().flatten().for_each(|entry| entry.update(step, LIMIT));
    }

    /// Those of the last move, of the one before, and of both.
    #[inline(always)]
    fn entries(&self, board: &Board) -> [Option<&HistoryEntry>; 3] {
        let (us, [last, before]) = (board.to_move() as usize, [1, 2].map(|ago| board.earlier_move(ago)));
        [
            last.map(|last| &self.last[us][last]),
            before.map(|before| &self.before[us][before]),
            before.zip(last).map(|(before, last)| self.both[us].row(before).at(last)),
        ]
    }
}
