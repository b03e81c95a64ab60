//! The engine as a guide to wins that need quiet moves. Nothing that it says is taken on trust.

use web_time::Instant;

use super::mode::Mode;
use super::moves;
use super::proof::Attack;
use super::prover::{MoveSource, NoProof, ProofResult, Prover, tried};
use crate::board::Cell;
use crate::engine::{Evaluation, Limits, Report};
use crate::game::Color;

impl Prover<'_> {
    /// Proves a win by the hint or by a short search if it can, and else by the engine's move.
    pub fn follow_guide(&mut self, hint: Option<&Attack>) -> ProofResult<Attack> {
        for source in [MoveSource::Search(Mode::Vct, 100), MoveSource::Search(Mode::Full, 0)] {
            if let Some(win) = tried(self.attack(source, hint))? {
                return Ok(win);
            }
        }
        let us = self.board().to_move();
        let (_, cell) = self.ask_guide()?.filter(|&(winner, _)| winner == us).ok_or(NoProof::Open)?;
        let hint = hint.filter(|hint| hint.point == cell.into() || self.board().faces_four());
        // That this move fails says nothing of the others.
        tried(self.attack_with(cell, MoveSource::Guided, hint.map(|hint| &*hint.plan)))?.ok_or(NoProof::Open)
    }

    /// The winner and the best move, if the engine announces a result within the turn's nodes.
    pub fn ask_guide(&mut self) -> Result<Option<(Color, Cell)>, NoProof> {
        // The engine hardly looks at a forced move, so it is asked about the next one.
        if self.board().win_in_sight().is_none()
            && let [(_, cell)] = moves::attacks(&mut self.position, Mode::Full)[..]
        {
            return Ok(self.after(cell, Self::ask_guide)?.map(|(winner, _)| (winner, cell)));
        }
        let (report, us) = (self.search_with_engine()?, self.board().to_move());
        Ok(match report.evaluation {
            Evaluation::WinIn(_) => Some((us, report.best_move.into())),
            Evaluation::LossIn(_) => Some((!us, report.best_move.into())),
            Evaluation::Estimate(_) => None,
        })
    }

    fn search_with_engine(&mut self) -> Result<Report, NoProof> {
        let signal = self.conditions.signal.child();
        let last_node = self.last_node.min(self.conditions.max_nodes.unwrap_or(u64::MAX));
        let nodes = last_node.saturating_sub(self.counter.nodes());
        let time_left = self.conditions.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let limits = time_left.into_iter().fold(Limits::new().nodes(nodes).stop_on(signal.clone()), Limits::move_time);
        let stop_once_known = |report: Report| {
            if report.evaluation.is_proven() {
                signal.stop();
            }
        };
        let game = self.board().game();
        let report = self.guide.search_with(&game, &limits, stop_once_known).map_err(|_| NoProof::Open)?;
        (0..report.nodes).try_for_each(|_| self.counter.tick())?;
        Ok(report)
    }
}
