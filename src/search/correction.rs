//! What one thread has learned about the network's errors in the present game.
//!
//! An error tends to come back wherever the same moves have just been played. So each side's last
//! move looks up a correction, and the two together a third.

use super::depth::Depth;
use super::history::nudge;
use super::pairs::Pairs;
use super::params;
use crate::board::{Board, CellMap};
use crate::eval::Score;

/// Each table is by the side to move.
#[derive(Clone, Default)]
pub struct Corrections {
    last: [CellMap<i16>; 2],
    before: [CellMap<i16>; 2],
    both: [Pairs; 2],
}

const LIMIT: i32 = 1600;

impl Corrections {
    pub fn apply(&self, board: &Board, raw: Score) -> Score {
        let Some(last) = board.earlier_move(1) else { return raw };
        let us = board.to_move() as usize;
        let further = board
            .earlier_move(2)
            .map(|before| i32::from(self.before[us][before]) + self.both[us].row(before).get(last));
        let sum = i32::from(self.last[us][last]) + further.unwrap_or(0);
        Score::estimate(raw.points() + sum * params::LARGEST_CORRECTION / LIMIT)
    }

    /// A search of `depth` has found the position to be worth `error` more than its estimate.
    pub fn learn(&mut self, board: &Board, depth: Depth, error: i32) {
        let Some(last) = board.earlier_move(1) else { return };
        let (us, step) = (board.to_move() as usize, params::correction_step(depth, error));
        nudge(&mut self.last[us][last], step, LIMIT);
        if let Some(before) = board.earlier_move(2) {
            nudge(&mut self.before[us][before], step, LIMIT);
            nudge(self.both[us].get_mut(before, last), step, LIMIT);
        }
    }
}
