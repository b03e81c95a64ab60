//! What the network is shown. The trainer calls the same functions, so the two cannot disagree.

use crate::board::{Board, Cell, CellMap, Threat};
use crate::game::{Color, Rule, Size};

/// The values of [`contexts`] are below this.
pub const CONTEXTS: usize = FIRST_SIZE_CONTEXT + 3;
const FIRST_THREAT_CONTEXT: usize = Rule::ALL.len() + 1;
const FIRST_SIZE_CONTEXT: usize = FIRST_THREAT_CONTEXT + 2 * Threat::ALL.len();

/// The rule (renju once more for White), each side's strongest threat, and whether the board is small, usual or large.
#[inline(always)]
pub fn contexts(board: &Board) -> [usize; 4] {
    let (us, area) = (board.to_move(), board.size().area());
    let rule = if board.rule() == Rule::Renju && us == Color::White { Rule::ALL.len() } else { board.rule() as usize };
    let strongest = |color| {
        Threat::ALL[1..].iter().fold(0, |best, &threat| if board.has(color, threat) { threat as usize } else { best })
    };
    [
        rule,
        FIRST_THREAT_CONTEXT + strongest(us),
        FIRST_THREAT_CONTEXT + Threat::ALL.len() + strongest(!us),
        FIRST_SIZE_CONTEXT + usize::from(area >= 13 * 13) + usize::from(area >= 18 * 18),
    ]
}

/// A board has three rows of three regions.
pub const REGIONS: usize = 9;
/// The values of [`region_kind`] are below this.
pub const REGION_KINDS: usize = 3;

/// The region of each point. Their borders mirror each other on a board of any size.
pub fn regions(size: Size) -> CellMap<u8> {
    let (mut regions, third) = (CellMap::default(), |at: usize, side: usize| 3 * (2 * at + 1) / (2 * side));
    for point in size.points() {
        regions[point.into()] = (3 * third(point.y(), size.height()) + third(point.x(), size.width())) as u8;
    }
    regions
}

/// Whether a region is a corner, a side or the centre.
#[inline(always)]
pub fn region_kind(region: usize) -> usize {
    [0, 1, 0, 1, 2, 1, 0, 1, 0][region]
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
