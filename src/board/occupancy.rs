//! The empty points, and those near enough to a stone to be worth a look.

use super::cell::{Cell, CellSet};
use crate::game::{Game, Size, Stone};

/// How far along a line from a stone the candidates reach.
const RAY: usize = 4;
/// Rows worked on at once: a multiple of the vector width.
const ROWS: usize = Size::MAX.next_multiple_of(8);

/// A bit for each column of each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupancy {
    /// The points that are on the board and hold no dead stone.
    playable: [u32; ROWS],
    /// The live stones, between [`RAY`] empty rows above and below.
    stones: [u32; ROWS + 2 * RAY],
}

impl Occupancy {
    pub fn new(game: &Game) -> Self {
        let mut occupancy = Self { playable: [0; _], stones: [0; _] };
        for point in game.size().points().filter(|&point| game.stone(point) != Some(Stone::Dead)) {
            occupancy.playable[point.y()] |= 1 << point.x();
            if game.stone(point).is_some() {
                occupancy.toggle(point.into());
            }
        }
        occupancy
    }

    pub fn toggle(&mut self, cell: Cell) {
        self.stones[cell.y() + RAY] ^= 1 << cell.x();
    }

    fn empty(&self, y: usize) -> u32 {
        self.playable[y] & !self.stones[y + RAY]
    }

    /// The points of row `y` within two of a stone, or on a line with one within [`RAY`].
    fn near(&self, y: usize) -> u32 {
        let rows = |distance: usize| self.stones[y + RAY - distance] | self.stones[y + RAY + distance];
        let beside = |row: u32, distance: usize| row << distance | row >> distance;
        let square = rows(0) | rows(1) | rows(2);
        let ray = |distance: usize| rows(distance) | beside(rows(0) | rows(distance), distance);
        square | beside(square, 1) | beside(square, 2) | ray(3) | ray(RAY)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        cell.y() < ROWS && self.empty(cell.y()) >> cell.x() & 1 == 1
    }

    pub fn empty_cells(&self) -> CellSet {
        CellSet::from_rows(&std::array::from_fn::<_, ROWS, _>(|y| self.empty(y)))
    }

    pub fn near_cells(&self) -> CellSet {
        CellSet::from_rows(&std::array::from_fn::<_, ROWS, _>(|y| self.empty(y) & self.near(y)))
    }

    pub fn far_cells(&self) -> CellSet {
        CellSet::from_rows(&std::array::from_fn::<_, ROWS, _>(|y| self.empty(y) & !self.near(y)))
    }
}
