//! What the board knows of each point, and how a move changes that.

use super::cell::{Cell, CellMap, Direction};
use super::lines::{Lines, REACH};
use super::pattern::{Classes, Patterns, RuleTables};

/// What the board knows of one point. An occupied point has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    /// What a stone would make along each line.
    pub classes: Classes,
    /// What those come to.
    pub patterns: Patterns,
}

/// How a move changed one point.
#[derive(Clone, Copy, Default)]
pub struct Change {
    /// The point.
    pub cell: Cell,
    /// As it was before the move.
    pub before: Spot,
    /// As the move left it.
    pub after: Spot,
}

impl Change {
    /// The most that one move makes.
    pub const MOST: usize = 1 + 8 * REACH;
}

/// All that a move changed, so that taking it back is a copy. The first change is the move itself.
pub struct UndoRecord {
    pub changes: [Change; Change::MOST],
    pub len: usize,
    /// A bit for each change that alters a threat.
    pub threat_changes: u64,
}

impl UndoRecord {
    pub fn new() -> Self {
        Self { changes: [Change::default(); _], len: 0, threat_changes: 0 }
    }

    /// Reclassifies the points in line with a new stone, and becomes the record of that.
    #[inline(always)]
    pub fn write(&mut self, tables: &'static RuleTables, lines: &Lines, spots: &mut CellMap<Spot>, stone: Cell) {
        let mut update = Update { tables, spots, record: self, len: 0, threat_changes: 0 };
        update.set(stone, Spot::default());
        // Spelled out, so that each line is compiled for its own direction.
        update.line(lines, stone, Direction::Row);
        update.line(lines, stone, Direction::Column);
        update.line(lines, stone, Direction::Diagonal);
        update.line(lines, stone, Direction::AntiDiagonal);
        (update.record.len, update.record.threat_changes) = (update.len, update.threat_changes);
    }
}

/// A move's record while it is written. The counts stay in registers until the end.
struct Update<'a> {
    tables: &'static RuleTables,
    spots: &'a mut CellMap<Spot>,
    record: &'a mut UndoRecord,
    len: usize,
    threat_changes: u64,
}

impl Update<'_> {
    #[inline(always)]
    fn line(&mut self, lines: &Lines, stone: Cell, direction: Direction) {
        for (cell, window) in lines.empty_neighbours(stone, direction, self.tables.reach) {
            let classes = self.spots[cell].classes.with(direction, self.tables.classes(window));
            self.set(cell, Spot { classes, patterns: self.tables.patterns(classes) });
        }
    }

    /// Records the point even if it stays the same: a test would make each point wait for the last.
    #[inline(always)]
    fn set(&mut self, cell: Cell, after: Spot) {
        let before = std::mem::replace(&mut self.spots[cell], after);
        self.record.changes[self.len] = Change { cell, before, after };
        self.threat_changes |= u64::from(before.patterns.threats_differ(after.patterns)) << self.len;
        self.len += 1;
    }
}
