//! What one thread has learned about the network's errors in the present game.
//!
//! An error tends to come back wherever the same move has just been played, so each side's last
//! move looks up a correction.

use super::depth::Depth;
use super::history::nudge;
use super::params;
use crate::board::{Board, CellMap};
use crate::eval::Score;

/// By the side to move, then for the last move and the one before it.
#[derive(Clone, Default)]
pub struct Corrections([[CellMap<i16>; 2]; 2]);

const LIMIT: i32 = 1600;

impl Corrections {
    pub fn apply(&self, board: &Board, estimate: Score) -> Score {
        let tables = self.0[board.to_move() as usize].iter().zip(1..);
        let sum: i32 = tables.filter_map(|(table, ago)| Some(i32::from(table[board.earlier_move(ago)?]))).sum();
        Score::estimate(estimate.points() + sum * params::LARGEST_CORRECTION / LIMIT)
    }

    /// A search of `depth` has found the position to be worth `error` more than its estimate.
    pub fn learn(&mut self, board: &Board, depth: Depth, error: i32) {
        for (table, ago) in self.0[board.to_move() as usize].iter_mut().zip(1..) {
            if let Some(cell) = board.earlier_move(ago) {
                nudge(&mut table[cell], params::correction_step(depth, error), LIMIT);
            }
        }
    }
}
