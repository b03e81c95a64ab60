//! How much work the scout expects of each move, which decides where it looks next.

use super::moves::{self, Budget};
use crate::board::{Board, Cell};

pub const NEVER: u32 = u32::MAX / 2;
/// The effort of a position that has not been visited.
const UNIT: u32 = 8;
/// A four leaves one defence, and so looks like progress even when it is none.
const FOUR_TOLL: u16 = 16;
/// For a threat that starts something new in the middle of an attack.
const ASIDE_TOLL: u16 = 18;

/// How much work it seems to take for a side to get its way, and to be denied it.
#[derive(Clone, Copy)]
pub struct Effort {
    pub to_succeed: u32,
    pub to_fail: u32,
}

impl Effort {
    pub const SUCCESS: Self = Self { to_succeed: 0, to_fail: NEVER };
    pub const FAILURE: Self = Self { to_succeed: NEVER, to_fail: 0 };

    pub fn for_opponent(self) -> Self {
        Self { to_succeed: self.to_fail, to_fail: self.to_succeed }
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    /// The mover's last known effort, with the toll.
    pub effort: Effort,
    /// Stays on the effort to succeed however far the move is explored. A needless forcing move
    /// changes little else, so without it every line would be searched again after each of them.
    pub toll: u16,
}

impl Move {
    /// A move that may be a threat, after the `earlier` ones of its line.
    pub fn threat(board: &Board, cell: Cell, cost: Budget, earlier: &[Cell]) -> Self {
        // Most threats build on one of the last two.
        let unrelated = earlier.iter().rev().take(3).take_while(|threat| !threat.is_in_line_with(cell)).count();
        let aside = ASIDE_TOLL * unrelated.saturating_sub(1) as u16;
        let four = if moves::is_unforced_four(board, cell) { FOUR_TOLL } else { 0 };
        let toll = if board.faces_four() { 0 } else { cost as u16 / 8 + aside + four };
        Self::new(cell, UNIT - 2 + cost as u32 * 3 / 8, toll)
    }

    pub fn defence(cell: Cell) -> Self {
        Self::new(cell, UNIT, 0)
    }

    fn new(cell: Cell, to_succeed: u32, toll: u16) -> Self {
        Self { cell, effort: Effort { to_succeed: to_succeed + u32::from(toll), to_fail: UNIT }, toll }
    }

    /// Takes in the opponent's effort after the move.
    pub fn update(&mut self, reply: Effort) {
        self.effort = reply.for_opponent();
        if self.effort.to_succeed > 0 {
            self.effort.to_succeed = (self.effort.to_succeed + u32::from(self.toll)).min(NEVER - 1);
        }
    }
}
