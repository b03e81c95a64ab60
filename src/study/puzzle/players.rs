//! Two fair but fallible players, whose games the puzzles come from.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, Cell, LineClass};
use crate::game::{Color, Point, Size};

/// A legal move that builds the mover's lines or spoils the opponent's. `None` if there is none near the stones.
pub fn choose(board: &mut Board, size: Size, random: &mut ChaCha8Rng) -> Option<Cell> {
    // The raw words are fixed by the cipher, which the ranges of `rand` are not.
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    if board.ply() == 0 {
        return Some(Point::at(size.width() / 2 - 1 + below(3), size.height() / 2 - 1 + below(3)).into());
    }
    let mut best = None;
    for cell in board.near_cells().iter() {
        if !board.is_forbidden(cell) {
            best = best.max(Some((appeal(board, cell) * (100 + below(60)), cell)));
        }
    }
    best.map(|(_, cell)| cell)
}

/// How good a move looks at a glance.
pub fn appeal(board: &Board, cell: Cell) -> usize {
    let worth = |color: Color| board.classes(cell, color).into_iter().map(line_worth).sum::<usize>();
    5 * worth(board.to_move()) + 4 * worth(!board.to_move())
}

/// A plain four is worth little, so that the players keep theirs for later.
fn line_worth(class: LineClass) -> usize {
    match class {
        LineClass::Dead | LineClass::Illegal => 0,
        LineClass::One => 1,
        LineClass::OpenOne => 2,
        LineClass::Two => 4,
        LineClass::OpenTwo => 9,
        LineClass::WideTwo | LineClass::WidestTwo => 12,
        LineClass::Three => 13,
        LineClass::Four => 15,
        LineClass::OpenThree => 24,
        LineClass::WideThree => 28,
        LineClass::OpenFour => 300,
        LineClass::Five => 10_000,
    }
}
