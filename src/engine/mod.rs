//! The engine: takes a game and limits, and reports a move.

mod limits;
mod options;
mod report;
mod weights;

pub use limits::Limits;
pub use options::Options;
pub use report::{Evaluation, Report};

use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::Position;
use crate::game::Game;
use crate::search::{Budget, Choice, Control, Glance, Lead, MAX_DEPTH, Memory, Solver, Table, Task};

/// Why a search gave no move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no empty point.
    #[error("the board is full")]
    BoardFull,
    /// The system refused even the smallest table.
    #[error("no memory for the table: {0}")]
    NoMemory(#[source] std::io::Error),
}

/// Finds moves, and keeps what it learns from one search to the next.
///
/// With one thread and no limit of time, the same calls give the same results on every machine.
#[derive(Default)]
pub struct Engine {
    options: Options,
    table: Option<Table>,
    solver: Option<Solver>,
    memory: Memory,
    helpers: Vec<Memory>,
    pool: Option<ThreadPool>,
}

impl Engine {
    const SOLVER_POSITIONS: usize = 100_000;

    /// An engine with these resources. It takes them when a search first needs them.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Changes the resources from the next search on. Another network clears what the last one found.
    pub fn set_options(&mut self, options: Options) {
        if options.network != self.options.network {
            self.clear();
        }
        self.options = options;
    }

    /// Forgets all that earlier searches found.
    pub fn clear(&mut self) {
        *self = Self::new(self.options.clone());
    }

    /// Finds a move for the side to move. A five that is already on the board is ignored.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Report, SearchError> {
        self.search_with(game, limits, |_| {})
    }

    /// As [`Engine::search`], and calls `on_progress` after each iteration that another follows.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(Report),
    ) -> Result<Report, SearchError> {
        let start = limits.start.unwrap_or_else(Instant::now);
        let network = &self.options.network.clone();
        let glance = Glance::new(game, &mut Position::new(game, network)).ok_or(SearchError::BoardFull)?;
        if glance.is_final {
            return Ok(Report::new(&glance.choice, 0, start.elapsed()));
        }

        let budget = Budget::new(limits.move_time, limits.clock, game.moves_left());
        let control =
            Control::new(budget.and_then(|budget| start.checked_add(budget.hard)), limits.nodes, limits.signal.clone());
        self.prepare_threads();
        let mut table = self.take_table(self.useful_table(limits, budget, glance.is_forced))?;
        table.grow_older();

        let max_depth = limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_DEPTH as u32) as i32;
        let task = Task { game, network, fallback: &glance.choice, table: &table, control: &control, max_depth };
        let mut lead = Lead {
            start,
            budget,
            forced: glance.is_forced,
            solver: self.solver.get_or_insert_with(|| Solver::new(Self::SOLVER_POSITIONS)),
            report: &mut |choice: &Choice, nodes| on_progress(Report::new(choice, nodes, start.elapsed())),
        };
        let choice = task.run(&mut lead, &mut self.memory, &mut self.helpers, self.pool.as_ref());
        self.table = Some(table);
        Ok(Report::new(&choice, control.nodes(), start.elapsed()))
    }

    /// If the system refuses more threads, the search goes on with one.
    fn prepare_threads(&mut self) {
        let wanted = self.options.helpers();
        if wanted != self.helpers.len() {
            self.pool = (wanted > 0).then(|| ThreadPoolBuilder::new().num_threads(wanted).build().ok()).flatten();
            self.helpers.resize_with(if self.pool.is_some() { wanted } else { 0 }, Memory::default);
        }
    }

    /// The size of table that a search can fill. A larger one would only cost the time that it
    /// takes to touch its pages, which on a virtual machine can lose a fast game.
    fn useful_table(&self, limits: &Limits, budget: Option<Budget>, forced: bool) -> usize {
        const NODES_PER_MILLISECOND: u64 = 2_000;
        const BYTES_PER_NODE: u64 = 24;
        const SMALLEST: u64 = 1 << 20;
        let threads = 1 + self.helpers.len() as u64;
        let by_time = || Some((budget?.hard.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND * threads));
        let by_depth = limits.depth.map(|plies| 1_000 << (plies.min(80) / 2));
        let nodes = [limits.nodes, by_time(), by_depth, forced.then_some(0)].into_iter().flatten().min();
        let bytes = nodes.unwrap_or(u64::MAX).saturating_mul(BYTES_PER_NODE).max(SMALLEST);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// The table of the last search, unless it is over the limit or far smaller than is useful.
    fn take_table(&mut self, useful: usize) -> Result<Table, SearchError> {
        const SMALLEST: usize = 1 << 12;
        let largest = self.options.largest_table().max(SMALLEST);
        let mut bytes = useful.min(largest);
        if let Some(table) = self.table.take().filter(|table| (bytes / 2..=largest).contains(&table.bytes())) {
            return Ok(table);
        }
        loop {
            match Table::new(bytes) {
                Err(_) if bytes > SMALLEST => bytes /= 2,
                result => return result.map_err(SearchError::NoMemory),
            }
        }
    }
}
