//! What the network is shown. The trainer calls the same functions, so the two cannot disagree.

use crate::board::{Board, Cell, Threat};
use crate::game::{Color, Rule, Size};

/// The rows of first-layer biases: each rule, renju once more for White, and each side's threat.
pub const CONTEXTS: usize = RULE_CONTEXTS + 2 * Threat::ALL.len();
const RULE_CONTEXTS: usize = Rule::ALL.len() + 1;

/// The three contexts of a position.
#[inline(always)]
pub fn contexts(board: &Board) -> [usize; 3] {
    let us = board.to_move();
    let rule = if board.rule() == Rule::Renju && us == Color::White { Rule::ALL.len() } else { board.rule() as usize };
    let strongest = |color| {
        Threat::ALL[1..].iter().fold(0, |best, &threat| if board.has(color, threat) { threat as usize } else { best })
    };
    [rule, RULE_CONTEXTS + strongest(us), RULE_CONTEXTS + Threat::ALL.len() + strongest(!us)]
}

/// The values of [`lines_through`] are below this.
pub const LINES: usize = 6 * Size::MAX;

/// The numbers of a point's four lines, in the order of its classes' pairs.
#[inline(always)]
pub fn lines_through(cell: Cell) -> [u8; 4] {
    const SIDE: u8 = Size::MAX as u8;
    let (x, y) = (cell.x() as u8, cell.y() as u8);
    [y, 2 * SIDE + x - y, 3 * SIDE + x, 4 * SIDE + x + y]
}

/// The values of [`nearness`] are below this.
pub const NEARNESS: usize = 32;

/// How a move lies to an earlier one, whatever the symmetry: 0 if there is none.
#[inline(always)]
pub fn nearness(cell: Cell, earlier: Option<Cell>) -> usize {
    let offset = cell.index().wrapping_sub(earlier.unwrap_or(cell).index());
    usize::from(BY_OFFSET[Cell::from_index(offset).index()]) % NEARNESS
}

/// A number for each pair of distances up to five, and one more for all the rest.
static BY_OFFSET: [u8; Cell::COUNT] = {
    const FURTHEST: usize = 5;
    let mut table = [((FURTHEST + 1) * (FURTHEST + 2) / 2) as u8; _];
    let centre = Cell::from_index(FURTHEST * Cell::STRIDE + FURTHEST);
    let mut index = 0;
    while index < Cell::COUNT {
        let cell = Cell::from_index(index);
        let (dx, dy) = (cell.x().abs_diff(FURTHEST), cell.y().abs_diff(FURTHEST));
        let (long, short) = if dx > dy { (dx, dy) } else { (dy, dx) };
        if long <= FURTHEST {
            table[Cell::from_index(index.wrapping_sub(centre.index())).index()] = (long * (long + 1) / 2 + short) as u8;
        }
        index += 1;
    }
    table
};
