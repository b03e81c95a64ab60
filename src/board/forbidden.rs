//! Renju's forbidden points.

use super::lines::{Content, REACH};
use super::{Board, Cell, Direction, LineClass, Threat};
use crate::game::Color::Black;

impl Board {
    /// Whether the side to move may not play on the empty `cell`.
    #[inline]
    pub fn is_forbidden(&mut self, cell: Cell) -> bool {
        self.patterns(cell).of(self.to_move).is_suspect() && self.is_forbidden_for_black(cell)
    }

    /// The exact test. Trial stones go on the lines alone, and come off again.
    fn is_forbidden_for_black(&mut self, cell: Cell) -> bool {
        let classes = self.read_classes(cell);
        if !self.tables.patterns(classes).of(Black).is_suspect() {
            return false;
        }
        let classes = Direction::ALL.map(|direction| classes.get(Black, direction));
        if classes.contains(&LineClass::Illegal) || classes.iter().filter(|class| class.is_four()).count() >= 2 {
            return true;
        }
        self.lines.toggle(cell, Content::Black);
        let apparent = Direction::ALL.into_iter().filter(|&direction| classes[direction as usize].is_open_three());
        let threes = apparent.filter(|&direction| self.is_real_three(cell, direction)).take(2).count();
        self.lines.toggle(cell, Content::Black);
        threes == 2
    }

    /// Whether a legal stone that does not win can make a straight four with the one on `stone`.
    fn is_real_three(&mut self, stone: Cell, direction: Direction) -> bool {
        self.lines.empty_neighbours(stone, direction, REACH - 2).any(|(cell, _)| {
            self.lines.toggle(cell, Content::Black);
            let class = self.tables.classes(self.lines.window(stone, direction))[Black as usize];
            self.lines.toggle(cell, Content::Black);
            class == LineClass::OpenFour
                && self.tables.patterns(self.read_classes(cell)).of(Black).threat() != Threat::Five
                && !self.is_forbidden_for_black(cell)
        })
    }
}
