//! Which moves were mistakes, which missed a win, and which lost the game.

use super::moves::{Mark, MoveReview};
use crate::{Evaluation, Outcome};

/// The win rate that a mistake gives away.
const MISTAKE: f64 = 0.2;
/// A move that keeps this win rate may well win too, with a proof that is out of reach.
const STILL_WINNING: f64 = 0.9;

impl MoveReview {
    /// Whether a mark would rest on a mere estimate of the alternative.
    pub(super) fn is_in_doubt(&self) -> bool {
        !self.is_imposed && !self.best().is_proven() && (self.is_mistake() || self.evaluation.is_loss())
    }

    /// Whether the move is proven to lose, and the alternative is nearly as bad.
    pub(super) fn may_have_been_lost(&self) -> bool {
        !self.is_imposed && self.evaluation.is_loss() && !self.best().is_proven() && !self.is_mistake()
    }

    fn is_mistake(&self) -> bool {
        self.best().win_rate() - self.evaluation.win_rate() >= MISTAKE
    }

    fn misses_win(&self) -> bool {
        match self.better().map(|better| better.evaluation) {
            Some(Evaluation::WinIn(1)) => true,
            Some(Evaluation::WinIn(_)) => self.evaluation.win_rate() < STILL_WINNING,
            _ => false,
        }
    }
}

pub(super) fn mark(moves: &mut [MoveReview], outcome: Option<Outcome>) {
    let losing = losing_move(moves, outcome);
    for (index, reviewed) in moves.iter_mut().enumerate().filter(|(_, reviewed)| !reviewed.is_imposed) {
        reviewed.marks.extend(reviewed.misses_win().then_some(Mark::MissedWin));
        reviewed.marks.extend((losing == Some(index)).then_some(Mark::LosingMove));
        reviewed.marks.extend((reviewed.marks.is_empty() && reviewed.is_mistake()).then_some(Mark::Mistake));
    }
}

/// The move from which one side is proven lost up to the end of the game.
fn losing_move(moves: &[MoveReview], outcome: Option<Outcome>) -> Option<usize> {
    let last = moves.last()?;
    let loser = match last.evaluation {
        Evaluation::WinIn(_) => !last.color,
        Evaluation::LossIn(_) => last.color,
        Evaluation::Estimate(_) => return None,
    };
    // A side that was lost still wins if the other plays a forbidden point.
    if outcome == Some(Outcome::Win(loser)) {
        return None;
    }
    moves.iter().rposition(|reviewed| reviewed.color == loser && !reviewed.best().is_loss())
}
