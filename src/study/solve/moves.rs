//! The moves of both sides in the order in which they are tried, and what each attacking move costs.

use std::cmp::Reverse;

use super::mode::Mode;
use crate::board::{Board, Cell, CellSet, LineClass, Threat};
use crate::eval::Position;

/// How long and how unlikely a line may be. Each attacking move uses some of it up.
pub type Cost = i32;

/// Moves that cost this much build no line, and so are hardly ever threats.
pub const IDLE_COST: Cost = 750;

const FOUR: Cost = 8;
/// The most that the policy adds to a move's cost, so that a long win that it overlooks stays within reach.
const UNLIKELY: Cost = 100;
/// The wider modes look for longer runs of fours each time that their budget grows by this.
const FOURS_BAND: Cost = 1024;

/// The budget of the search for fours that runs inside a wider search. It is small, as it runs for every move.
pub fn budget_for_fours(budget: Cost) -> Cost {
    FOUR + 2 + budget / FOURS_BAND * 2 * FOUR
}

/// The largest budget for which [`budget_for_fours`] is the same.
pub fn end_of_band(budget: Cost) -> Cost {
    (budget / FOURS_BAND + 1) * FOURS_BAND - 1
}

/// Every legal move that may win in `mode`, with its cost, the cheapest first.
pub fn attacks(position: &mut Position, mode: Mode) -> Vec<(Cost, Cell)> {
    if position.board().faces_four() {
        return position.scratch_board().blocks().into_iter().map(|cell| (0, cell)).collect();
    }
    let mut attacks = if mode == Mode::Vcf { fours(position.board()) } else { rated_attacks(position) };
    attacks.retain(|&(_, cell)| !position.scratch_board().is_forbidden(cell));
    attacks
}

fn fours(board: &Board) -> Vec<(Cost, Cell)> {
    let cost = |cell: Cell| match board.patterns(cell).of(board.to_move()).threat() {
        Threat::OpenFour => 0,
        Threat::FourThree => 1,
        _ if may_forbid_block(board, cell) => 1,
        _ => FOUR,
    };
    let mut fours: Vec<_> = board.fours(board.to_move()).map(|cell| (cost(cell), cell)).collect();
    fours.sort_by_key(|&(cost, _)| cost);
    fours
}

/// Whether renju may forbid the block of a four on `cell`. That block is one of the other points for a four.
fn may_forbid_block(board: &Board, cell: Cell) -> bool {
    let us = board.to_move();
    let is_suspect_block =
        |other: Cell| other != cell && other.is_in_line_with(cell) && board.patterns(other).of(!us).is_suspect();
    board.rule().restricts(!us) && board.fours(us).any(is_suspect_block)
}

/// A move costs more the less it builds, and the less the policy likes it.
fn rated_attacks(position: &mut Position) -> Vec<(Cost, Cell)> {
    let (board, us) = (position.board(), position.board().to_move());
    let mut idle = board.danger().map_or_else(|| board.empty_cells(), |danger| danger.defences);
    let building: CellSet = idle.iter().filter(|&cell| board.patterns(cell).of(us).reaches(LineClass::Two)).collect();
    building.iter().for_each(|cell| idle.remove(cell));
    let rated = rate(position, &building);
    let best = rated.iter().map(|&(policy, _)| policy).max().unwrap_or(0);
    let shape = |cell: Cell| match position.board().patterns(cell).of(us) {
        pattern if pattern.reaches(LineClass::OpenThree) => 16,
        pattern if pattern.reaches(LineClass::Three) => 32,
        _ => 96,
    };
    let mut attacks: Vec<_> =
        rated.into_iter().map(|(policy, cell)| (shape(cell) + ((best - policy) / 4).min(UNLIKELY), cell)).collect();
    attacks.sort_unstable();
    attacks.extend(idle.iter().map(|cell| (IDLE_COST, cell)));
    attacks
}

/// The budget that must be left over for a position to be worth a search: more, the worse it looks.
pub fn reserve(position: &mut Position, mode: Mode) -> Cost {
    if mode == Mode::Vcf || position.board().faces_four() {
        return 0;
    }
    (500 - position.evaluate().points() * 3 / 2).clamp(0, 1000) / 2
}

/// The likeliest defence comes first. Counter-fours come last, since most only put the same
/// position off, and its answers are then at hand.
pub fn defences(position: &mut Position, cells: &CellSet) -> Vec<Cell> {
    if position.board().faces_four() {
        return cells.iter().collect();
    }
    let mut rated = rate(position, cells);
    rated.sort_by_key(|&(policy, cell)| (is_unforced_four(position.board(), cell), Reverse(policy)));
    rated.into_iter().map(|(_, cell)| cell).collect()
}

/// Whether the side to move makes a four on `cell` of its own accord.
pub fn is_unforced_four(board: &Board, cell: Cell) -> bool {
    !board.faces_four() && board.patterns(cell).of(board.to_move()).threat() >= Threat::Four
}

fn rate(position: &mut Position, cells: &CellSet) -> Vec<(i32, Cell)> {
    let mut rated = Vec::with_capacity(128);
    position.rate_moves(cells, |cell, policy| rated.push((policy, cell)));
    rated
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Point, Rule, Size};

    #[test]
    fn a_four_comes_first_if_its_block_is_forbidden() {
        for (position, trap) in [("h8g6f6g3f7g4h7a1g2", "g5"), ("h8g10f10g13f9g12h9a15g14", "g11")] {
            let fours = |rule| {
                let mut game = Game::new(rule, Size::square(15).unwrap());
                Point::parse_list(position).unwrap().into_iter().for_each(|point| game.play(point).unwrap());
                fours(&Board::new(&game))
            };
            assert_eq!(fours(Rule::Renju)[0], (1, trap.parse::<Point>().unwrap().into()));
            assert!(fours(Rule::Freestyle).iter().all(|&(cost, _)| cost == FOUR));
        }
    }
}
