//! A first look at the root, which is all that some positions need.

use super::history::History;
use super::picker::{MovePicker, PickerStage};
use super::pv::PrincipalVariation;
use crate::board::{Board, Cell, LineClass, Threat, Win};
use crate::eval::{Position, Score};
use crate::game::Game;

/// A legal move found with no search.
pub struct Presearch {
    pub pv: PrincipalVariation,
    /// No search could improve on it.
    pub is_final: bool,
    /// Every other move loses to a threat on the board.
    pub is_forced: bool,
}

impl Presearch {
    /// `None` if the board is full.
    pub fn new(game: &Game, position: &mut Position) -> Option<Self> {
        let settled = |cell, score| {
            Some(Self { pv: PrincipalVariation::unsearched(cell, score), is_final: true, is_forced: true })
        };
        let board = position.scratch_board();
        let Some(last_resort) = board.last_resort() else {
            // Black has only forbidden points left, and must lose on one of them.
            let score = if board.moves_left() == 0 { Score::DRAW } else { Score::loss_in(1) };
            return settled(board.empty_cells().first()?, score);
        };
        if let Some(win) = board.win_in_sight() {
            return settled(plainest_win(board, win), Score::win_in(win.plies));
        }
        if board.moves_left() == 0 {
            return settled(last_resort, Score::DRAW);
        }
        if game.stones().next().is_none() {
            return settled(game.size().centre().into(), Score::DRAW);
        }
        let (moves, loss_in) = playable_moves(position);
        let Some(&first) = moves.first() else { return settled(last_resort, Score::loss_in(loss_in)) };
        Some(Self {
            pv: PrincipalVariation::unsearched(first, position.evaluate()),
            is_final: false,
            is_forced: moves.len() == 1,
        })
    }
}

/// The best two moves that do not lose on sight, and the plies within which those that do, lose.
fn playable_moves(position: &mut Position) -> (Vec<Cell>, usize) {
    if position.board().faces_four() {
        return (position.scratch_board().blocks().to_vec(), 2);
    }
    let (danger, history) = (position.board().danger(), History::default());
    let mut picker = MovePicker::new(None, danger.as_ref().map(|danger| &danger.defences));
    let mut moves = Vec::new();
    while moves.len() < 2
        && let Some(cell) = picker.next(position, &history, PickerStage::Remote)
    {
        moves.extend((!position.scratch_board().is_forbidden(cell)).then_some(cell));
    }
    (moves, danger.as_ref().map_or(1, |danger| danger.plies))
}

/// One manager calls a five forbidden if it also makes six, so another five comes first.
fn plainest_win(board: &Board, win: Win) -> Cell {
    let us = board.to_move();
    let mut fives = board.threats(us, Threat::Five).iter();
    fives.find(|&cell| !board.classes(cell, us).contains(&LineClass::Illegal)).unwrap_or(win.cell)
}
