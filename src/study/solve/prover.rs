//! The state of the search for a proof, which `attack.rs` and `defence.rs` carry out between them.

use std::rc::Rc;

use super::cache::Cache;
use super::memory::MemoryLimit;
use super::mode::Mode;
use super::moves::Cost;
use super::plans::PlanStore;
use super::proof::Attack;
use super::zone::{Bitboards, Zone};
use crate::board::{Board, Cell, Key};
use crate::engine::{Engine, Options};
use crate::eval::Position;
use crate::game::{Color, Game};
use crate::search::{NodeCounter, StopConditions, Stopped};

/// Why a search has no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoProof {
    /// There is none in this mode.
    Refuted,
    /// A larger budget may find one.
    Open,
    /// The nodes, the time or the memory ran out.
    Stopped,
}

impl From<Stopped> for NoProof {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A proof, and the points on which it depends.
pub type Proven<T> = (T, Rc<Zone>);
pub type ProofResult<T> = Result<Proven<T>, NoProof>;

/// For a search that is only worth a try, so that nothing but a stop is an error.
pub fn tried<T>(result: Result<T, NoProof>) -> Result<Option<T>, NoProof> {
    match result {
        Err(NoProof::Open | NoProof::Refuted) => Ok(None),
        result => result.map(Some),
    }
}

/// How the attacker's moves are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSource {
    /// All those of the mode that the budget pays for.
    Search(Mode, Cost),
    /// The engine knows a win, and names them.
    Guided,
}

/// A position, who attacks, and with what.
pub type CacheKey = (Key, Color, Mode);

pub struct Prover<'a> {
    pub position: Position<'a>,
    pub bitboards: Bitboards,
    pub counter: NodeCounter<'a>,
    /// The search stops past this count of nodes, to let another have a turn.
    pub last_node: u64,
    pub conditions: &'a StopConditions,
    /// Proposes the quiet moves.
    pub guide: Engine,
    pub plans: PlanStore,
    /// The defence that last held.
    pub refutations: Cache<Key, Cell>,
    /// By mode, so that the many cheap wins by fours do not push out the dear ones.
    wins: [Cache<CacheKey, Proven<Attack>>; 3],
    /// The largest budget that was too small, which is `Cost::MAX` after a refutation.
    failures: Cache<CacheKey, Cost>,
}

impl<'a> Prover<'a> {
    pub fn new(game: &Game, options: &'a Options, conditions: &'a StopConditions, memory: MemoryLimit) -> Self {
        Self {
            position: Position::new(game, &options.network),
            bitboards: Bitboards::new(game),
            counter: NodeCounter::new(conditions),
            last_node: u64::MAX,
            conditions,
            guide: Engine::new(options.clone().table_bytes(Some(memory.scale(64 << 20)))),
            plans: PlanStore::new(memory.scale(128 << 20)),
            wins: [1 << 16, 1 << 17, 1 << 15].map(|usual| Cache::new(memory.buckets(usual))),
            refutations: Cache::new(memory.buckets(1 << 19)),
            failures: Cache::new(memory.buckets(1 << 21)),
        }
    }

    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Counts a node.
    pub fn tick(&mut self) -> Result<(), NoProof> {
        self.counter.tick()?;
        if self.is_turn_over() { Err(NoProof::Stopped) } else { Ok(()) }
    }

    pub fn is_turn_over(&self) -> bool {
        self.counter.nodes() > self.last_node
    }

    pub fn make(&mut self, cell: Cell) {
        self.bitboards.toggle(cell, self.board().to_move());
        self.position.make(cell);
    }

    pub fn unmake(&mut self, cell: Cell) {
        self.position.unmake();
        self.bitboards.toggle(cell, self.board().to_move());
    }

    pub fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        self.make(cell);
        let result = work(self);
        self.unmake(cell);
        result
    }

    pub fn recall_win(&self, cache_key: CacheKey) -> Option<Proven<Attack>> {
        self.wins[cache_key.2 as usize].get(&cache_key).cloned()
    }

    pub fn note_win(&mut self, cache_key: CacheKey, win: Proven<Attack>) {
        self.wins[cache_key.2 as usize].insert(cache_key, win);
    }

    /// Fails as before, if a search with at least this budget has failed.
    pub fn recall_failure(&self, cache_key: CacheKey, budget: Cost) -> Result<(), NoProof> {
        match self.failures.get(&cache_key) {
            Some(&Cost::MAX) => Err(NoProof::Refuted),
            Some(&failed) if failed >= budget => Err(NoProof::Open),
            _ => Ok(()),
        }
    }

    pub fn note_failure(&mut self, cache_key: CacheKey, budget: Cost, failure: NoProof) {
        match failure {
            NoProof::Refuted => self.failures.insert(cache_key, Cost::MAX),
            NoProof::Open if self.recall_failure(cache_key, budget).is_ok() => self.failures.insert(cache_key, budget),
            NoProof::Open | NoProof::Stopped => {}
        }
    }
}
