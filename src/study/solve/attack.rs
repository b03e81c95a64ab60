//! The attacker's turn: one move must win. The search is depth first, as far as its budget reaches.
//!
//! A `hint` is what won a similar position. Its move comes first and costs nothing.

use std::rc::Rc;

use super::Mode;
use super::moves::{self, Budget, budget_for_fours};
use super::proof::{Attack, Plan};
use super::prover::{Attempt, Failure, Proven, Prover, Question, Way, tried};
use super::zone::Zone;
use crate::board::{Cell, Threat};

/// A budget far larger than a win needs is wasted on the wrong moves, so it is raised in steps of this.
const DEEPENING: Budget = 48;
/// A first search does not start further below its budget than this many steps.
const STEPS: Budget = 16;

impl Prover<'_> {
    /// Proves a win for the side to move.
    pub fn attack(&mut self, way: Way, hint: Option<&Attack>) -> Attempt<Attack> {
        self.tick()?;
        let us = self.board().to_move();
        if self.board().moves_left() == 0 {
            return Err(Failure::Refuted);
        }
        if let Some(five) = self.board().threats(us, Threat::Five).first() {
            return Ok(self.five(five));
        }
        let question = match way {
            Way::Search(Mode::Vcf, _) if !self.board().has_fours(us) => return Err(Failure::Refuted),
            Way::Search(mode, _) => self.question(mode),
            Way::Guided => self.question(Mode::Full),
        };
        if let Some(win) = self.recall_win(question) {
            return Ok(win);
        }
        let win = match way {
            Way::Search(mode, budget) => self.deepen(mode, budget, hint)?,
            Way::Guided => self.follow_guide(hint)?,
        };
        self.note_win(question, win.clone());
        Ok(win)
    }

    /// Proves that a legal move wins.
    pub fn attack_with(&mut self, cell: Cell, way: Way, hint: Option<&Plan>) -> Attempt<Attack> {
        let pattern = self.board().patterns(cell).of(self.board().to_move());
        if pattern.threat() == Threat::Five {
            return Ok(self.five(cell));
        }
        let (plan, mut zone) = self.after(cell, |prover| prover.defend(way, hint))?;
        Rc::make_mut(&mut zone).insert(cell);
        // A distant stone can turn a false three into a real one, and so forbid the move.
        Ok((Attack { point: cell.into(), plan }, if pattern.is_suspect() { Rc::new(Zone::WHOLE) } else { zone }))
    }

    /// Whether the side to move wins in `mode`.
    pub fn question(&self, mode: Mode) -> Question {
        (self.board().key(), self.board().to_move(), mode)
    }

    fn deepen(&mut self, mode: Mode, budget: Budget, hint: Option<&Attack>) -> Attempt<Attack> {
        let question = self.question(mode);
        self.recall_failure(question, budget)?;
        let steps = if mode == Mode::Vcf || self.board().faces_four() { 0 } else { (budget / DEEPENING).min(STEPS) };
        for budget in (0..=steps).rev().map(|step| budget - step * DEEPENING) {
            if steps > 0 && self.recall_failure(question, budget).is_err() {
                continue;
            }
            let failure = match self.try_moves(mode, budget, hint) {
                Ok(win) => return Ok(win),
                Err(failure) => failure,
            };
            self.note_failure(question, budget, failure);
            if failure != Failure::Open {
                return Err(failure);
            }
        }
        Err(Failure::Open)
    }

    fn try_moves(&mut self, mode: Mode, budget: Budget, hint: Option<&Attack>) -> Attempt<Attack> {
        let (us, is_forced) = (self.board().to_move(), self.board().faces_four());
        if mode != Mode::Vcf {
            if let Some(win) = tried(self.attack(Way::Search(Mode::Vcf, budget_for_fours(budget)), hint))? {
                return Ok(win);
            }
            // In renju Black can also lose by running out of legal moves.
            if !self.board().rule().restricts(!us) && !self.stones.has_room_for_five(us) {
                return Err(Failure::Refuted);
            }
        }
        let reserve = moves::reserve(&mut self.position, mode);
        if budget < reserve && hint.is_none() {
            return Err(Failure::Open);
        }
        let mut attacks = moves::attacks(&mut self.position, mode);
        let is_hinted = |cell: Cell| hint.is_some_and(|hint| hint.point == cell.into());
        if let Some(index) = attacks.iter().position(|&(_, cell)| is_hinted(cell)) {
            attacks[index].0 = 0;
            attacks[..=index].rotate_right(1);
        }
        let mut failure = Failure::Refuted;
        for (cost, cell) in attacks {
            if cost + reserve > budget && !is_hinted(cell) {
                return Err(Failure::Open);
            }
            let hint = hint.filter(|_| is_forced || is_hinted(cell)).map(|hint| &*hint.plan);
            match self.try_move(cell, mode, budget - cost, hint) {
                Err(Failure::Refuted) => {}
                Err(Failure::Open) => failure = Failure::Open,
                settled => return settled,
            }
        }
        Err(failure)
    }

    fn try_move(&mut self, cell: Cell, mode: Mode, budget: Budget, hint: Option<&Plan>) -> Attempt<Attack> {
        if mode == Mode::Vcf {
            return self.attack_with(cell, Way::Search(mode, budget), hint);
        }
        let question = (self.board().key_after(cell), self.board().to_move(), mode);
        self.recall_failure(question, budget)?;
        let attempt = self.attack_with(cell, Way::Search(mode, budget), hint);
        attempt.inspect_err(|&failure| self.note_failure(question, budget, failure))
    }

    fn five(&mut self, cell: Cell) -> Proven<Attack> {
        let us = self.board().to_move();
        self.stones.toggle(cell, us);
        let mut zone = self.stones.zone_of_five(us);
        zone.insert(cell);
        if self.board().rule().is_caro() {
            self.stones.ends_of_fives(cell, us).for_each(|end| zone.insert(end));
        }
        self.stones.toggle(cell, us);
        (Attack { point: cell.into(), plan: self.plans.after_five() }, Rc::new(zone))
    }
}
