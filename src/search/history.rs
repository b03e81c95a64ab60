//! What a pair of threads has learned about which moves cause cutoffs.

use super::depth::Depth;
use super::history_entry::HistoryEntry;
use super::pair_history::{PairHistory, PairRow};
use super::params;
use crate::board::{Board, Cell, CellMap};

/// Move-ordering statistics.
#[derive(Default)]
pub struct History {
    /// By colour, and by whether the move answered a threat.
    main: [[CellMap<HistoryEntry>; 2]; 2],
    /// By colour, the continuation history after the last move, and after the one before.
    continuations: [[PairHistory; 2]; 2],
}

const MAX_HISTORY: i32 = 1 << 13;

impl History {
    /// What to add to each move's policy in this position.
    pub(super) fn bonus(&self, board: &Board, defending: bool) -> impl Fn(Cell) -> i32 + use<'_> {
        let us = board.to_move() as usize;
        let main = &self.main[us][usize::from(defending)];
        let [reply, follow_up] = [1, 2].map(|ago| {
            board.earlier_move(ago).map_or(PairRow::blank(), |cell| self.continuations[us][ago - 1].row(cell))
        });
        move |cell| {
            main[cell].get() / params::history_per_policy().max(1)
                + (reply.at(cell).get() * params::reply_bonus() + follow_up.at(cell).get() * params::follow_up_bonus())
                    / MAX_HISTORY
        }
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn learn(&self, board: &Board, defending: bool, depth: Depth, best: Cell, failed: &[Cell]) {
        let us = board.to_move() as usize;
        let bonus = params::history_bonus(depth);
        let earlier = [1, 2].map(|ago| board.earlier_move(ago));
        for (cell, bonus) in failed.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            self.main[us][usize::from(defending)][cell].update(bonus, MAX_HISTORY);
            for (continuations, earlier) in self.continuations[us].iter().zip(earlier.into_iter().flatten()) {
                // A pair is met far less often than a move, so it learns faster.
                continuations.row(earlier).at(cell).update(2 * bonus, MAX_HISTORY);
            }
        }
    }
}
