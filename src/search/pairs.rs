//! A number for each pair of points, small enough to stay in the cache.

use super::tally::Tally;
use crate::board::Cell;

/// Points that lie this far apart share their numbers. One fight seldom spans so much.
const WRAP: usize = 16;
const PLACES: usize = WRAP * WRAP;

/// The numbers of all the pairs that start with one point.
#[derive(bytemuck::Zeroable)]
pub struct Row([Tally; PLACES]);

pub struct Pairs(Box<[Row; PLACES]>);

impl Default for Pairs {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Row {
    /// For a move that nothing comes before.
    pub fn blank() -> &'static Self {
        static BLANK: Row = Row([const { Tally::new() }; _]);
        &BLANK
    }

    pub fn at(&self, second: Cell) -> &Tally {
        &self.0[place(second)]
    }
}

impl Pairs {
    pub fn row(&self, first: Cell) -> &Row {
        &self.0[place(first)]
    }
}

fn place(cell: Cell) -> usize {
    cell.y() % WRAP * WRAP + cell.x() % WRAP
}
