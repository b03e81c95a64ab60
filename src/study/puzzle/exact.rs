//! Whether five can be forced within a few moves. The answers follow from the rules alone.

use std::cmp::Reverse;

use super::players::appeal;
use crate::board::{Board, Cell, CellSet, LineClass, Threat};
use crate::game::Rule;

/// The moves that the attacker may use. The defender always has all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attacks {
    /// Fours and open threes, which is far quicker.
    Threats,
    All,
}

/// Whether the side to move can force five within `moves` of its own.
pub fn wins(board: &mut Board, moves: usize, attacks: Attacks) -> bool {
    candidates(board, moves, attacks).iter().any(|cell| move_wins(board, cell, moves, attacks))
}

/// The first two moves that do so.
pub fn winning_moves(board: &mut Board, moves: usize, attacks: Attacks) -> Vec<Cell> {
    candidates(board, moves, attacks).iter().filter(|&cell| move_wins(board, cell, moves, attacks)).take(2).collect()
}

/// Whether the empty `cell` does so.
pub fn move_wins(board: &mut Board, cell: Cell, moves: usize, attacks: Attacks) -> bool {
    if board.makes_five(cell) {
        return moves >= 1;
    }
    moves >= 2 && !board.is_forbidden(cell) && after(board, cell, |board| loses(board, moves - 1, attacks))
}

/// The legal reply that puts off a five which is due within `moves`, and the moves that it then takes.
pub fn longest_defence(board: &mut Board, moves: usize) -> Option<(Cell, usize)> {
    let mut replies: Vec<Cell> = board.empty_cells().iter().collect();
    replies.retain(|&cell| !board.is_forbidden(cell));
    replies.sort_by_key(|&cell| Reverse(appeal(board, cell)));
    (1..=moves).rev().find_map(|needed| {
        let holds_out = |&&cell: &&Cell| !after(board, cell, |board| wins(board, needed - 1, Attacks::All));
        replies.iter().find(holds_out).map(|&cell| (cell, needed))
    })
}

/// Plays a win in `moves` from its first move to the five. `None` if the defender runs out of legal moves.
pub fn play_out(board: &mut Board, first: Cell, mut moves: usize) -> Option<Vec<Cell>> {
    let mut line = vec![first];
    while moves > 1 {
        board.make(*line.last()?);
        let (defence, needed) = longest_defence(board, moves - 1)?;
        board.make(defence);
        moves = needed;
        let mut attacks = candidates(board, moves, Attacks::All).iter().collect::<Vec<_>>();
        attacks.sort_by_key(|&cell| Reverse(appeal(board, cell)));
        line.extend([defence, attacks.into_iter().find(|&cell| move_wins(board, cell, moves, Attacks::All))?]);
    }
    Some(line)
}

/// Whether the opponent makes five within `moves`, whatever the side to move does.
fn loses(board: &mut Board, moves: usize, attacks: Attacks) -> bool {
    let them = !board.to_move();
    if board.has(!them, Threat::Five) || board.moves_left() < 2 {
        return false;
    }
    let defences = if board.faces_four() {
        board.blocks().into_iter().collect()
    } else if moves == 1 {
        return false;
    } else {
        let danger = board.danger().filter(|danger| danger.plies <= 2 * moves);
        danger.map_or_else(|| board.empty_cells(), |danger| danger.defences)
    };
    // Most attacks fail to the first defence, if that is a counter-four or the attacker's best point.
    let likeliest = board.fours(!them).chain(board.fours(them)).find(|&cell| defences.contains(cell));
    let likeliest = likeliest.or_else(|| defences.iter().max_by_key(|&cell| board.patterns(cell).of(them).code()));
    let mut defences = likeliest.into_iter().chain(defences.iter().filter(|&cell| Some(cell) != likeliest));
    defences.all(|cell| board.is_forbidden(cell) || after(board, cell, |board| wins(board, moves, attacks)))
}

/// A set that holds a winning move if there is one, and all of them unless a quicker win exists.
fn candidates(board: &mut Board, moves: usize, attacks: Attacks) -> CellSet {
    let us = board.to_move();
    let making = |weakest: LineClass| {
        board.near_cells().iter().filter(|&cell| board.patterns(cell).of(us).reaches(weakest)).collect()
    };
    match moves {
        _ if moves <= 1 || board.has(us, Threat::Five) => board.threats(us, Threat::Five).clone(),
        _ if board.faces_four() => board.blocks().into_iter().collect(),
        2 => board.fours(us).collect(),
        _ if attacks == Attacks::Threats => making(LineClass::OpenThree),
        // In renju a move can also win by what it does to the forbidden points.
        3 if board.rule() != Rule::Renju => making(LineClass::Three),
        _ => board.empty_cells(),
    }
}

fn after(board: &mut Board, cell: Cell, test: impl FnOnce(&mut Board) -> bool) -> bool {
    board.make(cell);
    let result = test(board);
    board.unmake();
    result
}
