//! The points on which a win depends.
//!
//! The verifier works out the same thing in its own way, and shares nothing with this file.

use std::array::from_fn;

use crate::board::{Cell, CellSet, Direction};
use crate::game::{Color, Game, Size, Stone};

/// A bit for each column of each row.
type Rows = [u32; Size::MAX];

/// A win still holds with more defending stones on the board, if for each `k` fewer than `k` of them
/// lie in layer `k`, counted from 1. Each layer holds those before it, and past the last comes the
/// whole board.
#[derive(Clone)]
pub struct Zone([Rows; 3]);

impl Zone {
    /// For a win that any stone might upset.
    pub const WHOLE: Self = Self([[u32::MAX; Size::MAX]; 3]);

    /// Adds a point that must stay empty.
    pub fn insert(&mut self, cell: Cell) {
        self.0.iter_mut().for_each(|layer| layer[cell.y()] |= 1 << cell.x());
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(row, other)| *row |= other);
    }

    /// The points where one stone might upset the win.
    pub fn critical(&self) -> CellSet {
        CellSet::from_rows(&self.0[0])
    }

    /// The zone before a pass, in whose place the defender has one more stone.
    pub fn before_pass(&self) -> Self {
        Self([self.0[1], self.0[2], Self::WHOLE.0[0]])
    }
}

/// The stones of both colours, in the form from which zones are quickly made.
pub struct Bitboards {
    playable: Rows,
    colors: [Rows; 2],
}

impl Bitboards {
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    pub fn new(game: &Game) -> Self {
        let rows = |wanted: &dyn Fn(Option<Stone>) -> bool| {
            let mut rows = Rows::default();
            let points = game.size().points().filter(|&point| wanted(game.stone(point)));
            points.for_each(|point| rows[point.y()] |= 1 << point.x());
            rows
        };
        Self {
            playable: rows(&|stone| stone != Some(Stone::Dead)),
            colors: Color::BOTH.map(|color| rows(&|stone| stone == Some(Stone::Live(color)))),
        }
    }

    pub fn toggle(&mut self, cell: Cell, color: Color) {
        self.colors[color as usize][cell.y()] ^= 1 << cell.x();
    }

    pub fn holds(&self, cell: Cell, color: Color) -> bool {
        contains(&self.colors[color as usize], cell)
    }

    /// The zone of the five that `attacker` has just made: layer `k` holds each stretch of five points
    /// in which the defender lacks `k` stones or fewer.
    pub fn zone_of_five(&self, attacker: Color) -> Zone {
        let mut layers = [Rows::default(); 3];
        let defenders = &self.colors[!attacker as usize];
        for (dx, dy) in Self::STEPS {
            for (y, starts) in self.stretches(!attacker, dx, dy) {
                // `at_least[n]` holds the stretches with more than `n` defending stones.
                let mut at_least = [0; 4];
                for step in 0..5 {
                    let bitboards = shifted(defenders[y + step * dy as usize], -dx * step as isize) & starts;
                    at_least = from_fn(|n| at_least[n] | if n == 0 { bitboards } else { at_least[n - 1] & bitboards });
                }
                for (layer, starts) in layers.iter_mut().zip([at_least[3], at_least[2], at_least[1]]) {
                    (0..5).for_each(|step| layer[y + step * dy as usize] |= shifted(starts, dx * step as isize));
                }
            }
        }
        Zone(layers)
    }

    /// Whether `color` could still fill five points in a row.
    pub fn has_room_for_five(&self, color: Color) -> bool {
        Self::STEPS.into_iter().any(|(dx, dy)| self.stretches(color, dx, dy).next().is_some())
    }

    /// By rows, the first points of the stretches of five that `color` could fill.
    fn stretches(&self, color: Color, dx: isize, dy: isize) -> impl Iterator<Item = (usize, u32)> {
        let open = move |y: usize| self.playable[y] & !self.colors[!color as usize][y];
        let starts = move |y: usize| {
            (0..5).fold(u32::MAX, |starts, step| starts & shifted(open(y + step * dy as usize), -dx * step as isize))
        };
        (0..Size::MAX - 4 * dy as usize).map(move |y| (y, starts(y))).filter(|&(_, starts)| starts != 0)
    }

    /// The points just past each run of five or more through `cell`, which in caro can block it.
    pub fn ends_of_fives(&self, cell: Cell, color: Color) -> impl Iterator<Item = Cell> {
        let runs = Direction::ALL.into_iter().filter_map(move |direction| {
            let [back, on] = [-1, 1].map(|sign| {
                let is_own = |&steps: &i32| self.holds(cell.step(direction, sign * steps), color);
                1 + (1..).take_while(is_own).count() as i32
            });
            (back + on > 5).then(|| [cell.step(direction, -back), cell.step(direction, on)])
        });
        runs.flatten().filter(move |&end| contains(&self.playable, end))
    }
}

fn contains(rows: &Rows, cell: Cell) -> bool {
    rows.get(cell.y()).is_some_and(|row| row >> cell.x() & 1 == 1)
}

/// Moves a row's bits to higher columns. Those that wrap round land past the widest board.
fn shifted(row: u32, columns: isize) -> u32 {
    row.rotate_left(columns as u32)
}
