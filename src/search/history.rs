//! What a pair of threads has learned about which moves cause cutoffs.

use super::depth::Depth;
use super::pairs::{Pairs, Row};
use super::params;
use super::tally::Tally;
use crate::board::{Board, Cell, CellMap};

/// Move-ordering statistics.
#[derive(Default)]
pub struct History {
    /// By colour, and by whether the move answered a threat.
    merit: [[CellMap<Tally>; 2]; 2],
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
            [1, 2].map(|ago| board.earlier_move(ago).map_or(Row::blank(), |cell| self.sequels[us][ago - 1].row(cell)));
        move |cell| {
            merit[cell].get() / params::HISTORY_PER_POLICY
                + (reply.at(cell).get() * params::REPLY_BONUS + follow_up.at(cell).get() * params::FOLLOW_UP_BONUS)
                    / MAX_MERIT
        }
    }

    /// Rewards the move that caused a cutoff, at the cost of those tried before it.
    pub(super) fn learn(&self, board: &Board, defending: bool, depth: Depth, best: Cell, failed: &[Cell]) {
        let us = board.to_move() as usize;
        let bonus = params::history_bonus(depth);
        let earlier = [1, 2].map(|ago| board.earlier_move(ago));
        for (cell, bonus) in failed.iter().map(|&cell| (cell, -bonus)).chain([(best, bonus)]) {
            self.merit[us][usize::from(defending)][cell].nudge(bonus, MAX_MERIT);
            for (sequels, earlier) in self.sequels[us].iter().zip(earlier.into_iter().flatten()) {
                // A pair is met far less often than a move, so it learns faster.
                sequels.row(earlier).at(cell).nudge(2 * bonus, MAX_MERIT);
            }
        }
    }
}
