//! The moves of both sides, in the order in which they are tried.

use std::cmp::Reverse;

use super::Mode;
use crate::board::{Board, Cell, CellSet, LineClass, Threat};
use crate::eval::Position;

/// How unlikely a line may be, in points of policy. Each attacking move uses some of it up.
pub type Budget = i32;

pub fn knob(name: &'static str, slot: usize, default: i32) -> i32 {
    static K: [std::sync::OnceLock<i32>; 16] = [const { std::sync::OnceLock::new() }; 16];
    *K[slot].get_or_init(|| std::env::var(name).map_or(default, |v| v.parse().unwrap()))
}

/// The budget of the search for fours that runs inside a wider search with this budget.
pub fn budget_for_fours(budget: Budget) -> Budget {
    knob("FB", 0, 64) + budget * knob("FS", 1, 4) / 16
}

/// Every move that may win in `mode`, with its cost, the cheapest first. Some may be forbidden.
pub fn attacks(position: &mut Position, mode: Mode) -> Vec<(Budget, Cell)> {
    if position.board().faces_four() {
        return position.scratch_board().blocks().into_iter().map(|cell| (0, cell)).collect();
    }
    let mut attacks = if mode == Mode::Vcf { fours(position.board()) } else { rated_attacks(position, mode) };
    attacks.sort_by_key(|&(cost, _)| cost);
    attacks
}

/// A four is cheap if it builds on the attacker's last stone.
fn fours(board: &Board) -> Vec<(Budget, Cell)> {
    let us = board.to_move();
    let follows = |cell: Cell| {
        let last = [1, 2].map(|plies_ago| board.earlier_move(plies_ago));
        last.into_iter().flatten().any(|last| cell.is_in_line_with(last)) 
    };
    let cost = |cell: Cell| match board.patterns(cell).of(us).threat() {
        Threat::OpenFour => 0,
        Threat::FourThree => 1,
        _ if follows(cell) => knob("FN", 2, 8),
        _ => knob("FF", 3, 24),
    };
    board.fours(us).map(|cell| (cost(cell), cell)).collect()
}

/// A move costs what its policy lacks of the best one's.
fn rated_attacks(position: &mut Position, mode: Mode) -> Vec<(Budget, Cell)> {
    let board = position.board();
    let cells = board.danger().map_or_else(|| board.empty_cells(), |danger| danger.defences);
    let mut rated = rate(position, &cells);
    let board = position.board();
    for (rating, cell) in &mut rated {
        let is_forcing = board.classes(*cell, board.to_move()).iter().any(|&class| class >= LineClass::OpenThree);
        if !is_forcing {
            *rating -= if mode == Mode::Vct { knob("QV", 4, 100) } else { knob("QF", 5, 50) };
        }
    }
    let best = rated.iter().map(|&(rating, _)| rating).max().unwrap_or(0);
    rated.into_iter().map(|(rating, cell)| (knob("BASE", 6, 32) + (best - rating).min(knob("CAP", 7, 600)), cell)).collect()
}

/// The likeliest defence comes first. Counter-fours come last, since most only put the same
/// position off, and its answers are then at hand.
pub fn defences(position: &mut Position, cells: &CellSet) -> Vec<Cell> {
    if position.board().faces_four() {
        return cells.iter().collect();
    }
    let mut rated = rate(position, cells);
    rated.sort_by_key(|&(rating, cell)| (is_four(position.board(), cell), Reverse(rating)));
    rated.into_iter().map(|(_, cell)| cell).collect()
}

pub fn is_four(board: &Board, cell: Cell) -> bool {
    board.patterns(cell).of(board.to_move()).threat() >= Threat::Four
}

fn rate(position: &mut Position, cells: &CellSet) -> Vec<(i32, Cell)> {
    let mut rated = Vec::new();
    position.rate_moves(cells, |cell, policy| rated.push((policy, cell)));
    rated
}
