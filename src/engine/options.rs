//! The threads, memory, network and strength of an engine.

use super::strength::Handicap;
use crate::eval::Network;
use crate::search::TranspositionTable;

const MIB: usize = 1 << 20;

/// An engine's resources, and how strongly it plays.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) network: Network,
    threads: usize,
    table_bytes: Option<usize>,
    process_bytes: Option<usize>,
    pub(super) handicap: Option<Handicap>,
    pub(super) variety: bool,
    pub(crate) pondering: bool,
    pub(super) seed: Option<u64>,
}

impl Options {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    const DEFAULT_TABLE: usize = 256 * MIB;
    /// The program, its lookup tables, the solver's store and the first thread, with room to spare.
    const BASE_MEMORY: usize = 20 * MIB;
    const THREAD_MEMORY: usize = 2 * MIB;

    /// One thread, the built-in network, and a table of 256 MiB at most.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays with this network.
    pub fn network(self, network: Network) -> Self {
        Self { network, ..self }
    }

    /// Searches on this many threads, or on as many as the memory limit allows.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Limits the transposition table. It grows towards the limit only as searches need it, and its cache of
    /// policies takes a sixteenth more.
    pub fn table_bytes(self, bytes: Option<usize>) -> Self {
        Self { table_bytes: bytes, ..self }
    }

    /// Limits the memory of a process that runs this engine alone. With no limit on the table,
    /// that may take all that is left.
    pub fn process_bytes(self, bytes: Option<usize>) -> Self {
        Self { process_bytes: bytes, ..self }
    }

    /// Plays more weakly below 100, on one thread, with a choice that is partly left to chance. An analysis is always
    /// at full strength.
    ///
    /// ```
    /// use pentad::{Engine, Game, Limits, Options, Point, Rule, Size};
    ///
    /// let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("h8 i9")?)?;
    /// let reply = || Engine::new(Options::new().strength(10).seed(7)).search(&game, &Limits::new());
    /// assert_eq!(reply()?.best_move, reply()?.best_move);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn strength(self, strength: u32) -> Self {
        Self { handicap: Handicap::new(strength), ..self }
    }

    /// Leaves the choice among near-equal moves to chance. An analysis never does.
    pub fn variety(self, variety: bool) -> Self {
        Self { variety, ..self }
    }

    pub(crate) fn is_weakened(&self) -> bool {
        self.handicap.is_some()
    }

    /// Has [`serve`](crate::serve) think on the opponent's time, until `INFO pondering` says otherwise.
    pub fn pondering(self, pondering: bool) -> Self {
        Self { pondering, ..self }
    }

    /// Makes all that is left to chance repeat.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The threads besides the first. They take half of the free memory at most.
    pub(super) fn helpers(&self) -> usize {
        let affordable = self.free_memory().map_or(usize::MAX, |free| free / 2 / Self::THREAD_MEMORY);
        (self.threads.clamp(1, Self::MAX_THREADS) - 1).min(affordable)
    }

    pub(super) fn largest_table(&self) -> usize {
        let free = self.free_memory().map(|free| free - self.helpers() * Self::THREAD_MEMORY);
        let affordable = free.map(|free| free - free / (TranspositionTable::BYTES_PER_CACHE_BYTE + 1));
        self.table_bytes.into_iter().chain(affordable).min().unwrap_or(Self::DEFAULT_TABLE)
    }

    fn free_memory(&self) -> Option<usize> {
        self.process_bytes.map(|bytes| (bytes - bytes / 16).saturating_sub(Self::BASE_MEMORY))
    }
}
