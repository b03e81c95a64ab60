//! The defender's turn: every move must lose.

use std::rc::Rc;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::mode::Mode;
use super::moves::{self, budget_for_fours, end_of_band};
use super::proof::{Attack, Plan};
use super::prover::{MoveSource, NoProof, ProofResult, Proven, Prover, tried};
use super::zone::Zone;
use crate::board::{Cell, CellSet};

impl Prover<'_> {
    /// Proves a loss for the side to move.
    pub fn defend(&mut self, source: MoveSource, hint: Option<&Plan>) -> ProofResult<Arc<Plan>> {
        self.check_defender()?;
        let mut answers = Vec::new();
        for cell in self.likely_defences() {
            answers.push((cell, self.answer(cell, source, hint.and_then(|hint| hint.answer(cell.into())))?));
        }
        let pass = self.answer_pass(source, hint)?;
        let mut replies = self.replies(pass.as_ref());
        answers.iter().for_each(|&(cell, _)| replies.remove(cell));
        let mut zone = pass.as_ref().map_or(Zone::WHOLE, |(_, zone)| zone.before_pass());
        let otherwise = pass.map(|(attack, _)| attack);
        let plan = |answers: &[(Cell, Proven<Attack>)]| {
            let answers = answers.iter().map(|&(cell, (ref attack, _))| (cell.into(), attack.clone()));
            Plan::new(answers.collect(), otherwise.clone())
        };
        for cell in moves::defences(&mut self.position, &replies) {
            if self.position.scratch_board().is_forbidden(cell) {
                // A distant stone can make the point legal.
                zone = Zone::WHOLE;
                continue;
            }
            let hint = match hint.and_then(|hint| hint.listed(cell.into())) {
                Some(listed) => Some(listed.clone()),
                // The block is forced, whatever move the hint names, and the plan so far goes on from there.
                None if moves::is_unforced_four(self.board(), cell) => {
                    Some(Attack { point: cell.into(), plan: Arc::new(plan(&answers)) })
                }
                None => otherwise.clone(),
            };
            answers.push((cell, self.answer(cell, source, hint.as_ref())?));
        }
        answers.iter().for_each(|(_, (_, answer_zone))| zone.merge(answer_zone));
        Ok((self.plans.share(plan(&answers)).ok_or(NoProof::Stopped)?, Rc::new(zone)))
    }

    /// Counts the node, and fails if the game is drawn or the defender wins on sight.
    pub fn check_defender(&mut self) -> Result<(), NoProof> {
        self.tick()?;
        let is_safe = self.board().moves_left() == 0 || self.board().win_in_sight().is_some();
        if is_safe { Err(NoProof::Refuted) } else { Ok(()) }
    }

    /// The win against a pass. In the narrower modes it is what makes the last move a threat.
    pub fn answer_pass(&mut self, source: MoveSource, hint: Option<&Plan>) -> Result<Option<Proven<Attack>>, NoProof> {
        let after_pass = match source {
            MoveSource::Search(Mode::Vcf, _) if !self.board().faces_four() => return Err(NoProof::Refuted),
            MoveSource::Search(Mode::Vct, budget) => MoveSource::Search(Mode::Vcf, budget_for_fours(budget)),
            source => source,
        };
        self.position.scratch_board().pass();
        let result = self.attack(after_pass, hint.and_then(|hint| hint.otherwise.as_ref()));
        self.position.scratch_board().unpass();
        match (source, result) {
            // Having to move can be what loses.
            (MoveSource::Guided, result) | (MoveSource::Search(Mode::Full, _), result @ Err(NoProof::Refuted)) => {
                tried(result)
            }
            (MoveSource::Search(Mode::Vct, budget), Err(NoProof::Open)) => {
                let cache_key = (self.board().key(), !self.board().to_move(), Mode::Vct);
                self.note_failure(cache_key, end_of_band(budget), NoProof::Open);
                Err(NoProof::Open)
            }
            (_, result) => result.map(Some),
        }
    }

    /// The empty points that the win against a pass may not cover.
    pub fn replies(&self, pass: Option<&Proven<Attack>>) -> CellSet {
        let mut replies = self.board().empty_cells();
        pass.into_iter().for_each(|(_, zone)| replies &= &zone.critical());
        replies
    }

    /// Most attacks fail to a block, or to the move that held last time.
    fn likely_defences(&mut self) -> ArrayVec<Cell, 2> {
        if self.board().faces_four() {
            return self.position.scratch_board().blocks();
        }
        self.refutations.get(&self.board().key()).copied().into_iter().collect()
    }

    fn answer(&mut self, reply: Cell, source: MoveSource, hint: Option<&Attack>) -> ProofResult<Attack> {
        let result = self.after(reply, |prover| prover.attack(source, hint));
        if matches!(result, Err(NoProof::Open | NoProof::Refuted)) && !self.board().faces_four() {
            self.refutations.insert(self.board().key(), reply);
        }
        result
    }
}
