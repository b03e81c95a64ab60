//! The state of the search for a proof, which `attack.rs` and `defence.rs` carry out between them.

use std::rc::Rc;

use super::Mode;
use super::cache::Cache;
use super::guide::Guide;
use super::moves::Budget;
use super::plans::Plans;
use super::proof::Attack;
use super::zone::{Stones, Zone};
use crate::board::{Board, Cell, Key};
use crate::eval::{Network, Position};
use crate::game::{Color, Game};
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
pub type Proven<T> = (T, Rc<Zone>);
pub type Attempt<T> = Result<Proven<T>, Failure>;

/// For a search that is only worth a try, so that nothing but a stop is an error.
pub fn tried<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match result {
        Err(Failure::Open | Failure::Refuted) => Ok(None),
        result => result.map(Some),
    }
}

/// How the attacker's moves are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// All those of the mode that the budget pays for.
    Search(Mode, Budget),
    /// The engine knows a win, and names them.
    Guided,
}

/// A position, who attacks, and with what.
pub type Question = (Key, Color, Mode);

pub struct Prover<'a> {
    pub position: Position<'a>,
    pub stones: Stones,
    pub meter: Meter<'a>,
    /// The search stops past this count of nodes, to let another have a turn.
    pub last_node: u64,
    pub guide: Guide<'a>,
    pub plans: Plans,
    /// The defence that last held.
    pub holds: Cache<Key, Cell>,
    /// By mode, so that the many cheap wins by fours do not push out the dear ones.
    wins: [Cache<Question, Proven<Attack>>; 3],
    /// The largest budget that was too small, which is `Budget::MAX` after a refutation.
    failures: Cache<Question, Budget>,
}

impl<'a> Prover<'a> {
    pub fn new(game: &Game, network: &'a Network, meter: Meter<'a>, guide: Guide<'a>) -> Self {
        Self {
            position: Position::new(game, network),
            stones: Stones::new(game),
            meter,
            last_node: u64::MAX,
            guide,
            plans: Plans::new(),
            wins: [1 << 16, 1 << 17, 1 << 15].map(Cache::new),
            holds: Cache::new(1 << 19),
            failures: Cache::new(1 << 21),
        }
    }

    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Counts a node.
    pub fn tick(&mut self) -> Result<(), Failure> {
        self.meter.tick()?;
        if self.is_turn_over() { Err(Failure::Stopped) } else { Ok(()) }
    }

    pub fn is_turn_over(&self) -> bool {
        self.meter.nodes() > self.last_node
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

    pub fn recall_win(&self, question: Question) -> Option<Proven<Attack>> {
        self.wins[question.2 as usize].get(&question).cloned()
    }

    pub fn note_win(&mut self, question: Question, win: Proven<Attack>) {
        self.wins[question.2 as usize].insert(question, win);
    }

    /// Fails as before, if a search with at least this budget has failed.
    pub fn recall_failure(&self, question: Question, budget: Budget) -> Result<(), Failure> {
        match self.failures.get(&question) {
            Some(&Budget::MAX) => Err(Failure::Refuted),
            Some(&failed) if failed >= budget => Err(Failure::Open),
            _ => Ok(()),
        }
    }

    pub fn note_failure(&mut self, question: Question, budget: Budget, failure: Failure) {
        match failure {
            Failure::Refuted => self.failures.insert(question, Budget::MAX),
            Failure::Open if self.recall_failure(question, budget).is_ok() => self.failures.insert(question, budget),
            Failure::Open | Failure::Stopped => {}
        }
    }
}
