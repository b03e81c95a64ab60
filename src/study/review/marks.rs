//! Which moves were mistakes, which missed a win, and which lost the game.

use super::{Verdict, is_estimate};
use crate::{Evaluation, Outcome};

/// The win rate that a mistake gives away.
const MISTAKE: f64 = 0.2;
/// A move that keeps this win rate may well win too, with a proof that is out of reach.
const STILL_WINNING: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Mistake,
    MissedWin,
    LosingMove,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mistake => "mistake",
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
        }
    }
}

impl Verdict {
    /// Whether a mark would rest on a mere estimate of the alternative.
    pub(super) fn is_in_doubt(&self) -> bool {
        !self.is_imposed && is_estimate(self.best()) && (self.is_mistake() || is_loss(self.evaluation))
    }

    /// Whether the move is proven to lose, and the alternative is nearly as bad.
    pub(super) fn may_have_been_lost(&self) -> bool {
        !self.is_imposed && is_loss(self.evaluation) && is_estimate(self.best()) && !self.is_mistake()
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

pub(super) fn mark(verdicts: &mut [Verdict], outcome: Option<Outcome>) {
    let losing = losing_move(verdicts, outcome);
    for (index, verdict) in verdicts.iter_mut().enumerate().filter(|(_, verdict)| !verdict.is_imposed) {
        verdict.marks.extend(verdict.misses_win().then_some(Mark::MissedWin));
        verdict.marks.extend((losing == Some(index)).then_some(Mark::LosingMove));
        verdict.marks.extend((verdict.marks.is_empty() && verdict.is_mistake()).then_some(Mark::Mistake));
    }
}

/// The move from which one side is proven lost up to the end of the game.
fn losing_move(verdicts: &[Verdict], outcome: Option<Outcome>) -> Option<usize> {
    let last = verdicts.last()?;
    let loser = match last.evaluation {
        Evaluation::WinIn(_) => !last.color,
        Evaluation::LossIn(_) => last.color,
        Evaluation::Estimate(_) => return None,
    };
    // A side that was lost still wins if the other plays a forbidden point.
    if outcome == Some(Outcome::Win(loser)) {
        return None;
    }
    verdicts.iter().rposition(|verdict| verdict.color == loser && !is_loss(verdict.best()))
}

fn is_loss(evaluation: Evaluation) -> bool {
    matches!(evaluation, Evaluation::LossIn(_))
}
