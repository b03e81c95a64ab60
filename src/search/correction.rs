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
        let Some(last) = board.earlier_move(1) else { return raw_eval };
        let us = board.to_move() as usize;
        let further = board
            .earlier_move(2)
            .map(|before| self.before[us][before].get() + self.both[us].row(before).at(last).get());
        let sum = self.last[us][last].get() + further.unwrap_or(0);
        Score::estimate(raw_eval.points() + sum * params::largest_correction() / LIMIT)
    }

    /// Starts loading the entry of the last two moves, which is seldom in the cache.
    pub fn prefetch(&self, board: &Board) {
        if let [Some(last), Some(before)] = [1, 2].map(|ago| board.earlier_move(ago)) {
            prefetch(self.both[board.to_move() as usize].row(before).at(last));
        }
    }

    /// A search of `depth` has found the position to be worth `error` more than its static evaluation.
    pub fn learn(&mut self, board: &Board, depth: Depth, error: i32) {
        let Some(last) = board.earlier_move(1) else { return };
        let (us, step) = (board.to_move() as usize, params::correction_step(depth, error));
        self.last[us][last].update(step, LIMIT);
        if let Some(before) = board.earlier_move(2) {
            self.before[us][before].update(step, LIMIT);
            self.both[us].row(before).at(last).update(step, LIMIT);
        }
    }
}
