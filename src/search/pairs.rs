//! A number for each pair of points, small enough to stay in the cache.

use crate::board::Cell;

/// Points that lie this far apart share their numbers. One fight seldom spans so much.
const WRAP: usize = 16;
const PLACES: usize = WRAP * WRAP;

/// The numbers of all the pairs that start with one point.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Row([i16; PLACES]);

#[derive(Clone)]
pub struct Pairs(Box<[Row; PLACES]>);

impl Default for Pairs {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Row {
    pub const BLANK: Self = Self([0; PLACES]);

    pub fn get(&self, second: Cell) -> i32 {
        self.0[place(second)].into()
    }
}

impl Pairs {
    pub fn row(&self, first: Cell) -> &Row {
        &self.0[place(first)]
    }

    pub fn get_mut(&mut self, first: Cell, second: Cell) -> &mut i16 {
        &mut self.0[place(first)].0[place(second)]
    }
}

fn place(cell: Cell) -> usize {
    cell.y() % WRAP * WRAP + cell.x() % WRAP
}
