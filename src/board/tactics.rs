//! What the threats on the board prove with no search: short wins, and the only moves that can
//! stop one.
//!
//! Mate scores rest on this file. A win must hold against every reply, and a list of defences may
//! hold too many moves but never too few.

use arrayvec::ArrayVec;

use super::cell::bits;
use super::lines::REACH;
use super::{Board, Cell, CellSet, Direction, LineClass, Threat};
use crate::game::{Color, Size};

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// Its first move.
    pub cell: Cell,
    /// The most plies that it takes, the five included.
    pub plies: usize,
}

/// A forced win that the opponent threatens.
#[derive(Clone, Debug)]
pub struct Danger {
    /// Every move that is not a defence loses within this many plies, itself included.
    pub plies: usize,
    /// The moves that may hold, counter-fours included. Some may be forbidden.
    pub defences: CellSet,
}

impl Board {
    /// Whether the side to move wins with a stone on `cell`.
    pub fn makes_five(&self, cell: Cell) -> bool {
        self.patterns(cell).of(self.to_move()).threat() == Threat::Five
    }

    /// Whether `color` has a point that makes `threat`, and nothing stronger.
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        !self.threats(color, threat).is_empty()
    }

    /// Whether the opponent threatens five, with the moves left to make it.
    pub fn faces_four(&self) -> bool {
        self.has(!self.to_move, Threat::Five) && self.moves_left >= 2
    }

    /// The points where `color` makes a four, strongest first.
    pub fn fours(&self, color: Color) -> impl Iterator<Item = Cell> {
        [Threat::OpenFour, Threat::FourThree, Threat::Four]
            .into_iter()
            .flat_map(move |threat| self.threats(color, threat).iter())
    }

    /// Whether `color` can make a four.
    pub fn has_fours(&self, color: Color) -> bool {
        self.has(color, Threat::Four) | self.has(color, Threat::FourThree) | self.has(color, Threat::OpenFour)
    }

    /// A win in one, three or five plies for the side to move.
    #[inline]
    pub fn win_in_sight(&self) -> Option<Win> {
        let us = self.to_move;
        let (cell, plies) = if self.has(us, Threat::Five) {
            (self.threats(us, Threat::Five).first()?, 1)
        } else if self.has(!us, Threat::Five) {
            return None;
        } else if self.has(us, Threat::OpenFour) {
            (self.threats(us, Threat::OpenFour).first()?, 3)
        } else if self.has(us, Threat::DoubleThree) && !self.has_fours(!us) {
            (self.threats(us, Threat::DoubleThree).first()?, 5)
        } else if self.has(us, Threat::FourThree) {
            (self.winning_four_threes(us).next()?, 5)
        } else {
            return None;
        };
        (plies <= self.moves_left).then_some(Win { cell, plies })
    }

    /// The legal moves that may stop the opponent's five. With none, the game is lost.
    pub fn blocks(&mut self) -> ArrayVec<Cell, 2> {
        let them = !self.to_move;
        let mut blocks = ArrayVec::new();
        for (nth, five) in self.threats(them, Threat::Five).iter().enumerate() {
            // In caro a five with one end blocked is also stopped at its other end.
            let line = self.rule.is_caro().then(|| self.line_with(five, them, |class| class == LineClass::Five));
            let far_end = line.flatten().and_then(|direction| self.spoilers(five, them, direction).next());
            if nth == 0 {
                blocks.push(five);
                blocks.extend(far_end);
            } else {
                blocks.retain(|&mut cell| cell == five || Some(cell) == far_end);
            }
        }
        blocks.retain(|&mut cell| !self.is_forbidden(cell));
        blocks
    }

    /// The opponent's threat of an open four or a winning four-three, when neither side has a four.
    pub fn danger(&self) -> Option<Danger> {
        let them = !self.to_move;
        let (plies, mut defences) = if self.has(them, Threat::OpenFour) {
            (4, self.open_four_blocks()?)
        } else if self.has(them, Threat::FourThree) {
            (6, common(self.winning_four_threes(them).map(|cell| self.four_three_defences(cell)))?)
        } else {
            return None;
        };
        defences.extend(self.fours(self.to_move));
        (plies <= self.moves_left).then_some(Danger { plies, defences })
    }

    /// The points that stop all of the opponent's open fours to come, or `None` if there is none to stop.
    #[inline]
    pub fn open_four_blocks(&self) -> Option<CellSet> {
        common(self.threats(!self.to_move, Threat::OpenFour).iter().map(|cell| self.open_four_defences(cell)))
    }

    /// A legal move for a side with no defence: on the opponent's strongest point, if that is allowed.
    pub fn last_resort(&mut self) -> Option<Cell> {
        let mut cells: ArrayVec<Cell, { Size::MAX * Size::MAX }> = self.empty_cells().iter().collect();
        cells.retain(|&mut cell| !self.is_forbidden(cell));
        cells.into_iter().max_by_key(|&cell| self.patterns(cell).of(!self.to_move).code())
    }

    /// The empty points in line with `cell` that a stone there can affect.
    fn neighbours(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> + use<> {
        self.lines.empty_neighbours(cell, direction, self.tables.reach).map(|(cell, _)| cell)
    }

    fn line_with(&self, cell: Cell, color: Color, test: impl Fn(LineClass) -> bool) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| test(self.class(cell, color, direction)))
    }

    /// The points where an opposing stone takes away the threat that `color` has at `cell` along
    /// one line. For a four these are also the replies to it.
    fn spoilers(&self, cell: Cell, color: Color, direction: Direction) -> impl Iterator<Item = Cell> + use<> {
        let mask = self.tables.spoilers(self.lines.window(cell, direction), color);
        bits(mask.into()).map(move |bit| cell.step(direction, bit as i32 - REACH as i32))
    }

    fn winning_four_threes(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.threats(color, Threat::FourThree).iter().filter(move |&cell| self.four_three_wins(cell, color))
    }

    /// A four-three wins unless the block makes a four, or renju forbids the open four after it.
    fn four_three_wins(&self, cell: Cell, color: Color) -> bool {
        let block_is_quiet = |block: Cell| {
            let pattern = self.patterns(block).of(!color);
            pattern.threat() < Threat::Four && !pattern.is_suspect()
        };
        Direction::ALL.into_iter().all(|direction| match self.class(cell, color, direction) {
            LineClass::Four => self.spoilers(cell, color, direction).all(block_is_quiet),
            class if class.is_open_three() && self.rule.restricts(color) => {
                self.neighbours(cell, direction).all(|next| self.may_take_a_four(next, direction))
            }
            _ => true,
        })
    }

    /// Whether Black's other lines at `cell` surely allow a four along `direction`.
    fn may_take_a_four(&self, cell: Cell, direction: Direction) -> bool {
        let classes = self.spots[cell].classes.with(direction, [LineClass::OpenFour; 2]);
        !self.tables.patterns(classes).of(Color::Black).is_suspect()
    }

    fn open_four_defences(&self, cell: Cell) -> CellSet {
        let them = !self.to_move;
        let lines = Direction::ALL.into_iter().filter(|&direction| self.class(cell, them, direction).is_four());
        lines.flat_map(|direction| self.spoilers(cell, them, direction)).chain([cell]).collect()
    }

    fn four_three_defences(&self, cell: Cell) -> CellSet {
        let them = !self.to_move;
        let mut defences = CellSet::from_iter([cell]);
        if let Some(three) = self.line_with(cell, them, LineClass::is_open_three) {
            defences.extend(self.spoilers(cell, them, three));
        }
        if let Some(four) = self.line_with(cell, them, LineClass::is_four) {
            for block in self.spoilers(cell, them, four) {
                defences.insert(block);
                defences.extend(self.four_partners(block));
            }
            // A stone at one end gives a caro four new replies, which may be fours of ours.
            if self.rule.is_caro() {
                defences.extend(self.neighbours(cell, four));
            }
        }
        defences
    }

    /// The moves after which a stone of ours on `block` would be a four.
    fn four_partners(&self, block: Cell) -> impl Iterator<Item = Cell> {
        let is_three = |cell, direction| self.class(cell, self.to_move, direction) >= LineClass::Three;
        Direction::ALL
            .into_iter()
            .filter(move |&direction| is_three(block, direction))
            .flat_map(move |direction| self.neighbours(block, direction).filter(move |&cell| is_three(cell, direction)))
    }
}

/// The cells that all the sets share, or `None` if there are no sets.
fn common(sets: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    sets.reduce(|mut common, set| {
        common &= &set;
        common
    })
}
