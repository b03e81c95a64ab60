//! The search for a proof: depth first, as far as a budget for unlikely moves reaches.

use std::rc::Rc;
use std::sync::Arc;

use super::Mode;
use super::cache::Cache;
use super::guide::Guide;
use super::moves::{self, Budget, budget_for_fours};
use super::plans::Plans;
use super::proof::{Attack, Plan};
use super::zone::{Stones, Zone};
use crate::board::{Board, Cell, Key, Threat};
use crate::eval::{Network, Position};
use crate::game::{Color, Game, Point};
use crate::search::{Meter, Stopped};

/// Why a search has no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// There is none in this mode.
    Refuted,
    /// A larger budget may find one.
    Open,
    /// The nodes, the time or the memory ran out.
    Stopped,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A proof, and the points on which it depends.
pub type Attempt<T> = Result<(T, Rc<Zone>), Failure>;

/// How the attacker's moves are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// All those of the mode that the budget pays for.
    Search(Mode, Budget),
    /// The engine knows a win, and names them.
    Guided,
}

/// A position, who attacks, and with what.
type Question = (Key, Color, Mode);

pub struct Prover<'a> {
    position: Position<'a>,
    pub stones: Stones,
    pub meter: Meter<'a>,
    /// The search stops at this count of nodes, to let another have a turn.
    pub last_node: u64,
    pub guide: Guide<'a>,
    wins: Cache<Question, (Attack, Rc<Zone>)>,
    /// The largest budget that was too small, which is `Budget::MAX` after a refutation.
    failures: Cache<Question, Budget>,
    /// The defence that last held.
    holds: Cache<Key, Cell>,
    plans: Plans,
}

impl<'a> Prover<'a> {
    pub fn new(game: &Game, network: &'a Network, meter: Meter<'a>, guide: Guide<'a>) -> Self {
        Self {
            position: Position::new(game, network),
            stones: Stones::new(game),
            meter,
            last_node: u64::MAX,
            guide,
            wins: Cache::new(1 << 17),
            failures: Cache::new(1 << 21),
            holds: Cache::new(1 << 18),
            plans: Plans::new(),
        }
    }

    pub fn board(&self) -> &Board {
        self.position.board()
    }

    pub fn is_full(&self) -> bool {
        self.plans.is_full()
    }

    /// Proves a win for the side to move. The `hint` won a similar position, and costs nothing to try.
    pub fn attack(&mut self, way: Way, hint: Option<&Attack>) -> Attempt<Attack> {
        self.meter.tick()?;
        if self.meter.nodes() > self.last_node {
            return Err(Failure::Stopped);
        }
        let us = self.board().to_move();
        if self.board().moves_left() == 0 {
            return Err(Failure::Refuted);
        }
        if let Some(five) = self.board().threats(us, Threat::Five).first() {
            return Ok(self.five(five));
        }
        let (mode, budget) = match way {
            Way::Search(Mode::Vcf, _) if !self.board().has_fours(us) => return Err(Failure::Refuted),
            Way::Search(mode, budget) => (mode, budget),
            Way::Guided => (Mode::Full, Budget::MAX),
        };
        let question = (self.board().key(), us, mode);
        match (self.failures.get(&question), self.wins.get(&question)) {
            (_, Some(win)) => return Ok(win.clone()),
            (Some(&Budget::MAX), _) => return Err(Failure::Refuted),
            (Some(&failed), _) if failed >= budget => return Err(Failure::Open),
            _ => {}
        }
        let attempt = if way == Way::Guided { self.follow_guide(hint) } else { self.try_moves(mode, budget, hint) };
        match &attempt {
            Ok(win) => self.wins.insert(question, win.clone()),
            Err(Failure::Refuted) => self.failures.insert(question, Budget::MAX),
            Err(Failure::Open) if way != Way::Guided => self.failures.insert(question, budget),
            Err(_) => {}
        }
        attempt
    }

    fn try_moves(&mut self, mode: Mode, budget: Budget, hint: Option<&Attack>) -> Attempt<Attack> {
        let us = self.board().to_move();
        if mode != Mode::Vcf {
            match self.attack(Way::Search(Mode::Vcf, budget_for_fours(budget)), hint) {
                Err(Failure::Open | Failure::Refuted) => {}
                settled => return settled,
            }
            // Black can also lose by running out of legal moves.
            if !self.stones.has_room_for_five(us) && !self.board().rule().restricts(!us) {
                return Err(Failure::Refuted);
            }
        }
        let mut attacks = moves::attacks(&mut self.position, mode);
        let is_hinted = |cell: Cell| hint.is_some_and(|hint| hint.point == cell.into());
        if let Some(index) = attacks.iter().position(|&(_, cell)| is_hinted(cell)) {
            attacks[index].0 = 0;
            attacks[..=index].rotate_right(1);
        }
        let (mut failure, is_forced) = (Failure::Refuted, self.board().faces_four());
        for (cost, cell) in attacks {
            if cost > budget {
                return Err(Failure::Open);
            }
            let hint = hint.filter(|_| is_forced || is_hinted(cell)).map(|hint| &*hint.plan);
            match self.attack_with(cell, Way::Search(mode, budget - cost), hint) {
                Err(Failure::Refuted) => {}
                Err(Failure::Open) => failure = Failure::Open,
                settled => return settled,
            }
        }
        Err(failure)
    }

    /// Proves that a move on the empty `cell` wins.
    pub fn attack_with(&mut self, cell: Cell, way: Way, hint: Option<&Plan>) -> Attempt<Attack> {
        let pattern = self.board().patterns(cell).of(self.board().to_move());
        if pattern.threat() == Threat::Five {
            return Ok(self.five(cell));
        }
        if self.position.scratch_board().is_forbidden(cell) {
            return Err(Failure::Refuted);
        }
        let (plan, mut zone) = self.after(cell, |prover| prover.defend(way, hint))?;
        Rc::make_mut(&mut zone).insert(cell);
        // A distant stone can turn a false three into a real one.
        Ok((Attack { point: cell.into(), plan }, if pattern.is_suspect() { Rc::new(Zone::WHOLE) } else { zone }))
    }

    fn five(&mut self, cell: Cell) -> (Attack, Rc<Zone>) {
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

    /// Proves a loss for the side to move.
    pub fn defend(&mut self, way: Way, hint: Option<&Plan>) -> Attempt<Arc<Plan>> {
        self.meter.tick()?;
        if self.board().moves_left() == 0 || self.board().win_in_sight().is_some() {
            return Err(Failure::Refuted);
        }
        let mut answers = Vec::new();
        // Most attacks fail to a block, or to the move that held last time.
        for cell in self.likely_defences(way)? {
            answers.push((cell, self.answer(cell, way, hint.and_then(|hint| hint.answer(cell.into())))?));
        }
        let pass = self.answer_pass(way, hint)?;
        let mut replies = self.board().empty_cells();
        let mut zone = Zone::WHOLE;
        if let Some((_, pass_zone)) = &pass {
            replies &= &pass_zone.critical();
            zone = pass_zone.before_pass();
        }
        answers.iter().for_each(|&(cell, _)| replies.remove(cell));
        let otherwise = pass.map(|(attack, _)| attack);
        let plan = |answers: &[(Cell, (Attack, Rc<Zone>))]| {
            let answers = answers.iter().map(|(cell, (attack, _))| (Point::from(*cell), attack.clone()));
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
                None if moves::is_four(self.board(), cell) && !self.board().faces_four() => {
                    Some(Attack { point: cell.into(), plan: Arc::new(plan(&answers)) })
                }
                None => otherwise.clone(),
            };
            answers.push((cell, self.answer(cell, way, hint.as_ref())?));
        }
        answers.iter().for_each(|(_, (_, answer_zone))| zone.merge(answer_zone));
        Ok((self.plans.share(plan(&answers)).ok_or(Failure::Stopped)?, Rc::new(zone)))
    }

    fn likely_defences(&mut self, way: Way) -> Result<arrayvec::ArrayVec<Cell, 2>, Failure> {
        Ok(match way {
            _ if self.board().faces_four() => self.position.scratch_board().blocks(),
            Way::Search(Mode::Vcf, _) => return Err(Failure::Refuted),
            _ => self.holds.get(&self.board().key()).copied().into_iter().collect(),
        })
    }

    fn answer(&mut self, reply: Cell, way: Way, hint: Option<&Attack>) -> Attempt<Attack> {
        let attempt = self.after(reply, |prover| prover.attack(way, hint));
        if matches!(attempt, Err(Failure::Open | Failure::Refuted)) && !self.board().faces_four() {
            self.holds.insert(self.board().key(), reply);
        }
        attempt
    }

    /// The win against a pass. In the narrower modes it is what makes the last move a threat.
    fn answer_pass(&mut self, way: Way, hint: Option<&Plan>) -> Result<Option<(Attack, Rc<Zone>)>, Failure> {
        let way = match way {
            Way::Search(Mode::Vct, budget) => Way::Search(Mode::Vcf, budget_for_fours(budget)),
            way => way,
        };
        self.position.scratch_board().pass();
        let attempt = self.attack(way, hint.and_then(|hint| hint.otherwise.as_ref()));
        self.position.scratch_board().unpass();
        match (attempt, way) {
            // Having to move can be what loses.
            (Err(Failure::Refuted), Way::Search(Mode::Full, _)) | (Err(Failure::Open | Failure::Refuted), Way::Guided) => Ok(None),
            (attempt, _) => attempt.map(Some),
        }
    }

    pub fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        let mover = self.board().to_move();
        self.stones.toggle(cell, mover);
        self.position.make(cell);
        let result = work(self);
        self.position.unmake();
        self.stones.toggle(cell, mover);
        result
    }
}
