//! What one thread has learned about which moves cause cutoffs.

use super::depth::Depth;
use super::pairs::{Pairs, Row};
use super::params;
use super::tuning::Tuning;
use crate::board::{Board, Cell, CellMap};

/// Move-ordering statistics.
#[derive(Clone, Default)]
pub struct History {
    /// By colour, and by whether the move answered a threat.
    merit: [[CellMap<i16>; 2]; 2],
    /// By colour, each move's merit as a sequel to the last move, and to the one before.
    sequels: [[Pairs; 2]; 2],
}

const MAX_MERIT: i32 = 1 << 13;

impl History {
    /// What to add to each move's policy in this position.
    pub(super) fn bonus(&self, board: &Board, defending: bool) -> impl Fn(Cell) -> i32 + use<'_> {
        let us = board.to_move() as usize;
        let merit = &self.merit[us][usize::from(defending)];
        let [reply, follow_up] =
            [1, 2].map(|ago| board.earlier_move(ago).map_or(&Row::BLANK, |cell| self.sequels[us][ago - 1].row(cell)));
        let &Tuning { merit_percent, reply_bonus, follow_up_bonus, .. } = Tuning::of(board.size());
        move |cell| {
            i32::from(merit[cell]) * merit_percent / (100 * params::HISTORY_PER_POLICY)
                + (reply.get(cell) * reply_bonus + follow_up.get(cell) * follow_up_bonus) / MAX_MERIT
        }
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn learn(&mut self, board: &Board, defending: bool, depth: Depth, best: Cell, failed: &[Cell]) {
        let us = board.to_move() as usize;
        let bonus = params::history_bonus(depth);
        let earlier = [1, 2].map(|ago| board.earlier_move(ago));
        for (cell, bonus) in failed.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            nudge(&mut self.merit[us][usize::from(defending)][cell], bonus, MAX_MERIT);
            for (sequels, earlier) in self.sequels[us].iter_mut().zip(earlier.into_iter().flatten()) {
                // A pair is met far less often than a move, so it learns faster.
                nudge(sequels.get_mut(earlier, cell), 2 * bonus, MAX_MERIT);
            }
        }
    }
}

/// Moves `merit` by less as it nears its `limit`.
pub(super) fn nudge(merit: &mut i16, bonus: i32, limit: i32) {
    *merit += (bonus - i32::from(*merit) * bonus.abs() / limit) as i16;
}
