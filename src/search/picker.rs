//! Hands out a node's moves, best first, and generates none before it is needed.

use arrayvec::ArrayVec;

use super::history::History;
use crate::board::{Cell, CellSet};
use crate::eval::{Position, Simd};
use crate::game::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    /// The table's move.
    TableMove,
    /// The defences against a threat, or with none the points near stones.
    Likely,
    /// All the other points: a loss is not proven until they lose too.
    Remote,
    Done,
}

/// The moves of a position that faces no four, in stages.
pub struct MovePicker<'a> {
    next_stage: PickerStage,
    table_move: Option<Cell>,
    defences: Option<&'a CellSet>,
    /// Each is a move's rating above its cell, so that they all differ and sort as numbers.
    rated: ArrayVec<i32, { Size::MAX * Size::MAX }>,
    /// The last one handed out.
    ceiling: i32,
    /// The best of all.
    top: i32,
}

const CELL_BITS: u32 = 10;
/// No rating comes to this: a policy is the sum of three numbers of 16 bits.
const ABOVE_ALL: i32 = 1 << 29;

impl<'a> MovePicker<'a> {
    /// With `defences`, only those are offered.
    #[inline(always)]
    pub fn new(table_move: Option<Cell>, defences: Option<&'a CellSet>) -> Self {
        Self {
            next_stage: PickerStage::TableMove,
            table_move,
            defences,
            rated: ArrayVec::new(),
            ceiling: ABOVE_ALL,
            top: -ABOVE_ALL,
        }
    }

    /// The next move, which may be forbidden. Remote points come only while `all_lose`.
    pub fn next(&mut self, position: &mut Position, history: &History, all_lose: bool) -> Option<Cell> {
        loop {
            if let Some(cell) = self.take_best(position.simd()) {
                if Some(cell) != self.table_move {
                    return Some(cell);
                }
                continue;
            }
            match self.next_stage {
                PickerStage::TableMove => {
                    self.next_stage = PickerStage::Likely;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                PickerStage::Likely => match self.defences {
                    Some(defences) => self.rate(defences, position, history, PickerStage::Done),
                    None => self.rate(&position.board().near_cells(), position, history, PickerStage::Remote),
                },
                PickerStage::Remote if all_lose => {
                    self.rate(&position.board().far_cells(), position, history, PickerStage::Done)
                }
                PickerStage::Remote | PickerStage::Done => return None,
            }
        }
    }

    /// How far the last move's rating lies below the best, in points of policy.
    pub fn policy_gap(&self) -> i32 {
        ((self.top >> CELL_BITS) - (self.ceiling >> CELL_BITS)).max(0)
    }

    fn rate(&mut self, cells: &CellSet, position: &mut Position, history: &History, then: PickerStage) {
        let bonus = history.bonus(position.board(), self.defences.is_some());
        (self.next_stage, self.ceiling) = (then, ABOVE_ALL);
        self.rated.clear();
        position.rate_moves(
            cells,
            #[inline(always)]
            |cell, policy| self.rated.push((policy + bonus(cell)) << CELL_BITS | cell.index() as i32),
        );
    }

    /// Few moves are tried as a rule, so one vectorised pass for each beats sorting.
    fn take_best(&mut self, simd: Simd) -> Option<Cell> {
        let (rated, highest) = (self.rated.as_slice(), self.ceiling - 1);
        // For a move that has been handed out the gap is negative, which is huge when unsigned.
        let gap = simd.run(
            #[inline(always)]
            |_| rated.iter().fold(u32::MAX, |least, &rated| least.min(highest.wrapping_sub(rated) as u32)),
        );
        self.ceiling = highest - i32::try_from(gap).ok()?;
        self.top = self.top.max(self.ceiling);
        Some(Cell::from_index(self.ceiling as usize))
    }
}
