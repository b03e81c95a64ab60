//! The stones, kept as one integer for each row, column and diagonal.

use super::cell::{Cell, Direction, bits};
use crate::game::{Color, Game, Stone};

/// How far along a line a stone can matter: four points to make five, and one more to tell an
/// overline or a blocked end.
pub const REACH: usize = 5;

/// What a point holds, in two bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Empty,
    Black,
    White,
    /// Off the board, or a dead stone.
    Wall,
}

impl Content {
    pub const ALL: [Self; 4] = [Self::Empty, Self::Black, Self::White, Self::Wall];
}

impl From<Color> for Content {
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

/// A point and the five points on each side of it along one line, two bits each.
#[derive(Clone, Copy)]
pub struct LineWindow(u64);

impl LineWindow {
    /// The number of values that one side can take.
    pub const SIDES: usize = 1 << (2 * REACH);

    /// The points before the centre, the furthest in the lowest bits.
    pub fn before(self) -> usize {
        self.0 as usize % Self::SIDES
    }

    /// The points after the centre, the nearest in the lowest bits.
    pub fn after(self) -> usize {
        (self.0 >> (2 * REACH + 2)) as usize % Self::SIDES
    }

    /// All its points, from the furthest before the centre. Above them is more of the line.
    pub fn bits(self) -> u32 {
        self.0 as u32
    }

    fn centre(self) -> Content {
        Content::ALL[(self.0 >> (2 * REACH) & 3) as usize]
    }
}

/// Every line of the board, with [`REACH`] walls before and after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([[u64; 64]; 4]);

impl Lines {
    pub fn new(game: &Game) -> Self {
        let mut lines = Self([[u64::MAX; 64]; 4]);
        for point in game.size().points().filter(|&point| game.stone(point) != Some(Stone::Dead)) {
            lines.toggle(point.into(), Content::Wall);
            if let Some(Stone::Live(color)) = game.stone(point) {
                lines.toggle(point.into(), color.into());
            }
        }
        lines
    }

    /// Puts `content` on an empty cell, or takes it off again.
    pub fn toggle(&mut self, cell: Cell, content: Content) {
        for direction in Direction::ALL {
            let (line, place) = locate(cell, direction);
            self.0[direction as usize][line] ^= (content as u64) << (2 * (place + REACH));
        }
    }

    pub fn window(&self, cell: Cell, direction: Direction) -> LineWindow {
        let (line, place) = locate(cell, direction);
        LineWindow(self.0[direction as usize][line] >> (2 * place))
    }

    /// What stands on a cell of the board.
    pub fn stone(&self, cell: Cell) -> Option<Stone> {
        match self.window(cell, Direction::Row).centre() {
            Content::Empty => None,
            Content::Black => Some(Stone::Live(Color::Black)),
            Content::White => Some(Stone::Live(Color::White)),
            Content::Wall => Some(Stone::Dead),
        }
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.window(cell, Direction::Row).centre() == Content::Empty
    }

    /// The other empty cells within `reach` of `cell` along one line, each with its window.
    #[inline(always)]
    pub fn empty_neighbours(
        &self,
        cell: Cell,
        direction: Direction,
        reach: usize,
    ) -> impl Iterator<Item = (Cell, LineWindow)> + use<> {
        const LOW_BITS: u64 = 0x5555_5555_5555_5555;
        let (line, place) = locate(cell, direction);
        let line = self.0[direction as usize][line];
        let span = ((1 << (4 * reach + 2)) - 1) ^ (3 << (2 * reach));
        let empty = !(line | line >> 1) & LOW_BITS & span << (2 * (place + REACH - reach));
        let origin = cell.step(direction, -(place as i32));
        bits(empty >> (2 * REACH)).map(move |bit| (origin.step(direction, bit as i32 / 2), LineWindow(line >> bit)))
    }
}

/// Which line of a direction holds `cell`, and at which place.
fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
    let (x, y) = (cell.x(), cell.y());
    match direction {
        Direction::Row => (y, x),
        Direction::Column => (x, y),
        Direction::Diagonal => (x + 31 - y, x),
        Direction::AntiDiagonal => (x + y, x),
    }
}
