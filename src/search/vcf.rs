//! The quick search for a victory by continuous fours (VCF) that runs at the leaves.
//!
//! It skips fours that look idle, so it may miss a win. A win that it finds is certain.

use arrayvec::ArrayVec;

use super::counter::{NodeCounter, Stopped};
use crate::board::{Board, Cell, Key, LineClass, Threat, Win};
use crate::game::Rule;

const MAX_FOURS: usize = 24;
const MAX_BRANCHES: usize = 32;

/// A small memory of positions with no such win, since fours transpose all the time.
#[derive(Clone)]
pub struct QuickVcf {
    failures: Box<[Key; 2048]>,
}

impl Default for QuickVcf {
    fn default() -> Self {
        Self { failures: Box::new([Key::default(); _]) }
    }
}

impl QuickVcf {
    /// A win by fours for the side to move, which has no win in sight.
    #[inline]
    pub fn find(&mut self, board: &mut Board, counter: &mut NodeCounter) -> Result<Option<Win>, Stopped> {
        if board.has_fours(board.to_move()) { self.attack(board, counter, 0) } else { Ok(None) }
    }

    fn attack(&mut self, board: &mut Board, counter: &mut NodeCounter, fours: usize) -> Result<Option<Win>, Stopped> {
        let slot = board.key().0 as usize % self.failures.len();
        if self.failures[slot] == board.key() || fours == MAX_FOURS {
            return Ok(None);
        }
        for &cell in &worthwhile_fours(board, fours > 0) {
            if board.is_forbidden(cell) {
                continue;
            }
            counter.tick()?;
            board.make(cell);
            let loss = self.defend(board, counter, fours + 1)?;
            board.unmake();
            if let Some(plies) = loss {
                return Ok(Some(Win { cell, plies: plies + 1 }));
            }
        }
        self.failures[slot] = board.key();
        Ok(None)
    }

    /// The plies within which the side to move loses, if every block does.
    fn defend(&mut self, board: &mut Board, counter: &mut NodeCounter, fours: usize) -> Result<Option<usize>, Stopped> {
        if !board.faces_four() || board.has(board.to_move(), Threat::Five) {
            return Ok(None);
        }
        let mut longest = 2;
        for block in board.blocks() {
            counter.tick()?;
            board.make(block);
            let win = match board.win_in_sight() {
                None => self.attack(board, counter, fours)?,
                win => win,
            };
            board.unmake();
            let Some(win) = win else { return Ok(None) };
            longest = longest.max(win.plies + 1);
        }
        Ok(Some(longest))
    }
}

fn worthwhile_fours(board: &mut Board, continuing: bool) -> ArrayVec<Cell, MAX_BRANCHES> {
    let us = board.to_move();
    if board.faces_four() {
        return board
            .blocks()
            .into_iter()
            .filter(|&cell| board.patterns(cell).of(us).threat() >= Threat::Four)
            .collect();
    }
    let last_four = board.earlier_move(2).filter(|_| continuing);
    // In renju any four of White's may force Black onto a forbidden point.
    let may_trap = board.rule() == Rule::Renju && !board.rule().restricts(us);
    let mut fours = ArrayVec::new();
    board.fours(us).for_each(|cell| {
        if last_four.is_none_or(|last| last.is_in_line_with(cell)) && (may_trap || builds_on(board, cell)) {
            // Past the limit the weakest are left out.
            let _ = fours.try_push(cell);
        }
    });
    fours
}

/// Whether a four on `cell` also strengthens a second line, or wins by itself.
fn builds_on(board: &Board, cell: Cell) -> bool {
    let classes = board.classes(cell, board.to_move());
    classes.iter().filter(|&&class| class >= LineClass::OpenTwo).count() >= 2
}
