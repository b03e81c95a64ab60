//! Hands out a node's moves, best first, and generates none before it is needed.

use arrayvec::ArrayVec;

use super::history::History;
use crate::board::{Cell, CellSet};
use crate::eval::Position;
use crate::game::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The table's move.
    Hint,
    /// The defences against a threat, or with none the points near stones.
    Likely,
    /// All the other points: a loss is not proven until they lose too.
    Remote,
    Done,
}

/// The moves of a position that faces no four, in stages.
pub struct Picker<'a> {
    next_stage: Stage,
    hint: Option<Cell>,
    defences: Option<&'a CellSet>,
    /// Each is a move's rating above its cell, so that they all differ and sort as numbers.
    rated: ArrayVec<i32, { Size::MAX * Size::MAX }>,
    /// The last one handed out.
    ceiling: i32,
}

const CELL_BITS: u32 = 10;

impl<'a> Picker<'a> {
    /// With `defences`, only those are offered.
    #[inline(always)]
    pub fn new(hint: Option<Cell>, defences: Option<&'a CellSet>) -> Self {
        Self { next_stage: Stage::Hint, hint, defences, rated: ArrayVec::new(), ceiling: i32::MAX }
    }

    /// The next move, which may be forbidden. Remote points come only while `all_lose`.
    pub fn next(&mut self, position: &mut Position, history: &History, all_lose: bool) -> Option<Cell> {
        loop {
            if let Some(cell) = self.take_best() {
                if Some(cell) != self.hint {
                    return Some(cell);
                }
                continue;
            }
            match self.next_stage {
                Stage::Hint => {
                    self.next_stage = Stage::Likely;
                    if self.hint.is_some() {
                        return self.hint;
                    }
                }
                Stage::Likely => match self.defences {
                    Some(defences) => self.rate(defences, position, history, Stage::Done),
                    None => self.rate(&position.board().near_cells(), position, history, Stage::Remote),
                },
                Stage::Remote if all_lose => self.rate(&position.board().far_cells(), position, history, Stage::Done),
                Stage::Remote | Stage::Done => return None,
            }
        }
    }

    fn rate(&mut self, cells: &CellSet, position: &mut Position, history: &History, then: Stage) {
        let bonus = history.bonus(position.board(), self.defences.is_some());
        (self.next_stage, self.ceiling) = (then, i32::MAX);
        self.rated.clear();
        cells.iter().for_each(|cell| {
            self.rated.push((position.policy(cell) + bonus(cell)) << CELL_BITS | cell.index() as i32);
        });
    }

    /// Few moves are tried as a rule, so one vectorised pass for each beats sorting.
    fn take_best(&mut self) -> Option<Cell> {
        let below_ceiling = self.rated.iter().map(|&rated| if rated < self.ceiling { rated } else { i32::MIN });
        self.ceiling = below_ceiling.fold(i32::MIN, i32::max);
        (self.ceiling != i32::MIN).then(|| Cell::from_index(self.ceiling as usize))
    }
}
