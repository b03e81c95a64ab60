//! What one thread has learned about which moves cause cutoffs.

use super::depth::Depth;
use super::params;
use crate::board::{Board, Cell, CellMap};

/// Move-ordering statistics.
#[derive(Clone, Default)]
pub struct History {
    /// By colour, and by whether the move answered a threat.
    merit: [[CellMap<i16>; 2]; 2],
    /// By colour, the move that last refuted each move of the opponent.
    counters: [CellMap<Option<Cell>>; 2],
}

const MAX_MERIT: i32 = 1 << 13;

impl History {
    /// What to add to each move's policy in this position.
    pub(super) fn bonus(&self, board: &Board, defending: bool) -> impl Fn(Cell) -> i32 + use<'_> {
        let us = board.to_move() as usize;
        let merit = &self.merit[us][usize::from(defending)];
        let counter = board.earlier_move(1).and_then(|last| self.counters[us][last]);
        move |cell| {
            i32::from(merit[cell]) / params::HISTORY_PER_POLICY
                + if Some(cell) == counter { params::COUNTER_MOVE_BONUS } else { 0 }
        }
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn learn(&mut self, board: &Board, defending: bool, depth: Depth, best: Cell, failed: &[Cell]) {
        let us = board.to_move() as usize;
        let merit = &mut self.merit[us][usize::from(defending)];
        let bonus = params::history_bonus(depth);
        nudge(&mut merit[best], bonus, MAX_MERIT);
        failed.iter().for_each(|&cell| nudge(&mut merit[cell], -bonus, MAX_MERIT));
        if let Some(last) = board.earlier_move(1) {
            self.counters[us][last] = Some(best);
        }
    }
}

/// Moves `merit` by less as it nears its `limit`.
pub(super) fn nudge(merit: &mut i16, bonus: i32, limit: i32) {
    *merit += (bonus - i32::from(*merit) * bonus.abs() / limit) as i16;
}
