//! Points as the fast board numbers them, and sets of them.

use std::ops::{BitAndAssign, Index, IndexMut};

use bytemuck::Zeroable;

use crate::game::Point;

/// A point, as an index into the padded grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub struct Cell(u16);

impl Cell {
    /// Cells in a row of the grid. The spare columns and rows catch every step off the board.
    pub const STRIDE: usize = 32;
    /// Cells in the grid.
    pub const COUNT: usize = Self::STRIDE * Self::STRIDE;
    /// Bits in an index.
    pub const BITS: u32 = Self::COUNT.ilog2();

    /// The cell with this index, which wraps round.
    pub const fn from_index(index: usize) -> Self {
        Self((index % Cell::COUNT) as u16)
    }

    /// The index into the grid. The remainder tells the compiler that it is in bounds.
    pub const fn index(self) -> usize {
        self.0 as usize % Cell::COUNT
    }

    /// The column.
    pub const fn x(self) -> usize {
        self.index() % Cell::STRIDE
    }

    /// The row.
    pub const fn y(self) -> usize {
        self.index() / Cell::STRIDE
    }

    /// Whether one five could hold both cells.
    pub const fn is_in_line_with(self, other: Self) -> bool {
        let (dx, dy) = (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()));
        (dx < 5) & (dy < 5) & ((dx == 0) | (dy == 0) | (dx == dy))
    }

    /// The cell `steps` points further along `direction`.
    pub const fn step(self, direction: Direction, steps: i32) -> Self {
        Self::from_index((self.0 as i32 + direction.stride() * steps) as usize)
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(point.y() * Cell::STRIDE + point.x())
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::at(cell.x(), cell.y())
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Columns rise.
    Row,
    /// Rows rise.
    Column,
    /// Both rise.
    Diagonal,
    /// Columns rise and rows fall.
    AntiDiagonal,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    const fn stride(self) -> i32 {
        match self {
            Self::Row => 1,
            Self::Column => Cell::STRIDE as i32,
            Self::Diagonal => 1 + Cell::STRIDE as i32,
            Self::AntiDiagonal => 1 - Cell::STRIDE as i32,
        }
    }
}

/// A value for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Zeroable)]
pub struct CellMap<T>([T; Cell::COUNT]);

impl<T: Default> Default for CellMap<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| T::default()))
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

/// A set of cells that is quick to test and to list when it is nearly empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    words: [u64; Cell::COUNT / 64],
    /// A bit for each word that is not zero.
    used: u32,
}

impl CellSet {
    /// The set with a bit for each column of each row.
    pub fn from_rows(rows: &[u32]) -> Self {
        let mut set = Self::default();
        for (word, pair) in rows.chunks_exact(2).enumerate() {
            set.store(word, u64::from(pair[0]) | u64::from(pair[1]) << Cell::STRIDE);
        }
        set
    }

    /// Whether it holds no cell.
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Whether it holds `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        self.words[word] & bit != 0
    }

    /// Adds `cell`.
    pub fn insert(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.store(word, self.words[word] | bit);
    }

    /// Takes `cell` out.
    pub fn remove(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.store(word, self.words[word] & !bit);
    }

    /// Its cells that are not in `other`.
    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        (0..self.words.len()).for_each(|word| rest.store(word, self.words[word] & !other.words[word]));
        rest
    }

    /// The lowest cell.
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells, in rising order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let (mut words, mut first_cell, mut word) = (bits(self.used.into()), 0, bits(0));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    if let Some(bit) = word.next() {
                        return Some(Cell::from_index(first_cell + bit));
                    }
                    let index = words.next()? % self.words.len();
                    (first_cell, word) = (64 * index, bits(self.words[index]));
                }
            },
        )
    }

    fn locate(cell: Cell) -> (usize, u64) {
        (cell.index() / 64, 1 << (cell.index() % 64))
    }

    fn store(&mut self, word: usize, value: u64) {
        self.words[word] = value;
        self.used = self.used & !(1 << word) | u32::from(value != 0) << word;
    }
}

impl BitAndAssign<&Self> for CellSet {
    fn bitand_assign(&mut self, other: &Self) {
        for word in bits(self.used.into()) {
            self.store(word, self.words[word] & other.words[word]);
        }
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

/// The positions of the set bits, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(lowest)
    })
}
