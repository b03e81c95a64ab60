//! The attacker's turn: one move must win. The search is depth first, as far as its budget reaches.
//!
//! A `hint` is what won a similar position. Its move comes first and costs nothing.

use std::rc::Rc;

use super::mode::Mode;
use super::moves::{self, Cost, budget_for_fours};
use super::proof::{Attack, Plan};
use super::prover::{CacheKey, MoveSource, NoProof, ProofResult, Proven, Prover, tried};
use super::zone::Zone;
use crate::board::{Cell, Threat};

/// A budget far larger than a win needs is wasted on the wrong moves, so it is raised in steps of this.
const DEEPENING: Cost = 48;
/// A first search does not start further below its budget than this many steps.
const STEPS: Cost = 16;

impl Prover<'_> {
    /// Proves a win for the side to move.
    pub fn attack(&mut self, source: MoveSource, hint: Option<&Attack>) -> ProofResult<Attack> {
        self.tick()?;
        let us = self.board().to_move();
        if self.board().moves_left() == 0 {
            return Err(NoProof::Refuted);
        }
        if let Some(five) = self.board().threats(us, Threat::Five).first() {
            return Ok(self.five(five));
        }
        let cache_key = match source {
            MoveSource::Search(Mode::Vcf, _) if !self.board().has_fours(us) => return Err(NoProof::Refuted),
            MoveSource::Search(mode, _) => self.cache_key(mode),
            MoveSource::Guided => self.cache_key(Mode::Full),
        };
        if let Some(win) = self.recall_win(cache_key) {
            return Ok(win);
        }
        let win = match source {
            MoveSource::Search(mode, budget) => self.deepen(mode, budget, hint)?,
            MoveSource::Guided => self.follow_guide(hint)?,
        };
        self.note_win(cache_key, win.clone());
        Ok(win)
    }

    /// Proves that a legal move wins.
    pub fn attack_with(&mut self, cell: Cell, source: MoveSource, hint: Option<&Plan>) -> ProofResult<Attack> {
        let pattern = self.board().patterns(cell).of(self.board().to_move());
        if self.board().makes_five(cell) {
            return Ok(self.five(cell));
        }
        let (plan, mut zone) = self.after(cell, |prover| prover.defend(source, hint))?;
        Rc::make_mut(&mut zone).insert(cell);
        // A distant stone can turn a false three into a real one, and so forbid the move.
        Ok((Attack { point: cell.into(), plan }, if pattern.is_suspect() { Rc::new(Zone::WHOLE) } else { zone }))
    }

    /// Whether the side to move wins in `mode`.
    pub fn cache_key(&self, mode: Mode) -> CacheKey {
        (self.board().key(), self.board().to_move(), mode)
    }

    fn deepen(&mut self, mode: Mode, budget: Cost, hint: Option<&Attack>) -> ProofResult<Attack> {
        let cache_key = self.cache_key(mode);
        self.recall_failure(cache_key, budget)?;
        let steps = if mode == Mode::Vcf || self.board().faces_four() { 0 } else { (budget / DEEPENING).min(STEPS) };
        for budget in (0..=steps).rev().map(|step| budget - step * DEEPENING) {
            if steps > 0 && self.recall_failure(cache_key, budget).is_err() {
                continue;
            }
            let failure = match self.try_moves(mode, budget, hint) {
                Ok(win) => return Ok(win),
                Err(failure) => failure,
            };
            self.note_failure(cache_key, budget, failure);
            if failure != NoProof::Open {
                return Err(failure);
            }
        }
        Err(NoProof::Open)
    }

    fn try_moves(&mut self, mode: Mode, budget: Cost, hint: Option<&Attack>) -> ProofResult<Attack> {
        let (us, is_forced) = (self.board().to_move(), self.board().faces_four());
        if mode != Mode::Vcf {
            if let Some(win) = tried(self.attack(MoveSource::Search(Mode::Vcf, budget_for_fours(budget)), hint))? {
                return Ok(win);
            }
            // In renju Black can also lose by running out of legal moves.
            if !self.board().rule().restricts(!us) && !self.bitboards.has_room_for_five(us) {
                return Err(NoProof::Refuted);
            }
        }
        let reserve = moves::reserve(&mut self.position, mode);
        if budget < reserve && hint.is_none() {
            return Err(NoProof::Open);
        }
        let mut attacks = moves::attacks(&mut self.position, mode);
        let is_hinted = |cell: Cell| hint.is_some_and(|hint| hint.point == cell.into());
        if let Some(index) = attacks.iter().position(|&(_, cell)| is_hinted(cell)) {
            attacks[index].0 = 0;
            attacks[..=index].rotate_right(1);
        }
        let mut failure = NoProof::Refuted;
        for (cost, cell) in attacks {
            if cost + reserve > budget && !is_hinted(cell) {
                return Err(NoProof::Open);
            }
            let hint = hint.filter(|_| is_forced || is_hinted(cell)).map(|hint| &*hint.plan);
            match self.try_move(cell, mode, budget - cost, hint) {
                Err(NoProof::Refuted) => {}
                Err(NoProof::Open) => failure = NoProof::Open,
                settled => return settled,
            }
        }
        Err(failure)
    }

    fn try_move(&mut self, cell: Cell, mode: Mode, budget: Cost, hint: Option<&Plan>) -> ProofResult<Attack> {
        if mode == Mode::Vcf {
            return self.attack_with(cell, MoveSource::Search(mode, budget), hint);
        }
        let cache_key = (self.board().key_after(cell), self.board().to_move(), mode);
        self.recall_failure(cache_key, budget)?;
        let result = self.attack_with(cell, MoveSource::Search(mode, budget), hint);
        result.inspect_err(|&failure| self.note_failure(cache_key, budget, failure))
    }

    fn five(&mut self, cell: Cell) -> Proven<Attack> {
        let us = self.board().to_move();
        self.bitboards.toggle(cell, us);
        let mut zone = self.bitboards.zone_of_five(us);
        zone.insert(cell);
        if self.board().rule().is_caro() {
            self.bitboards.ends_of_fives(cell, us).for_each(|end| zone.insert(end));
        }
        self.bitboards.toggle(cell, us);
        (Attack { point: cell.into(), plan: self.plans.after_five() }, Rc::new(zone))
    }
}
