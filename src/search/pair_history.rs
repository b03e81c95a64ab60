//! A history entry for each pair of points, small enough to stay in the cache.

use super::history_entry::HistoryEntry;
use crate::board::Cell;

/// Points that lie this far apart share their entries. One fight seldom spans so much.
const WRAP: usize = 16;
const PLACES: usize = WRAP * WRAP;

/// The entries of all the pairs that start with one point.
#[derive(bytemuck::Zeroable)]
pub struct PairRow([HistoryEntry; PLACES]);

pub struct PairHistory(Box<[PairRow; PLACES]>);

impl Default for PairHistory {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl PairRow {
    /// For a move that nothing comes before.
    pub fn blank() -> &'static Self {
        static BLANK: PairRow = PairRow([const { HistoryEntry::new() }; _]);
        &BLANK
    }

    pub fn at(&self, second: Cell) -> &HistoryEntry {
        &self.0[place(second)]
    }
}

impl PairHistory {
    pub fn row(&self, first: Cell) -> &PairRow {
        &self.0[place(first)]
    }
}

fn place(cell: Cell) -> usize {
    cell.y() % WRAP * WRAP + cell.x() % WRAP
}
