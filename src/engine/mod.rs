//! The engine: takes a game and limits, and reports a move.

mod allowance;
mod limits;
mod options;
mod plan;
mod prediction;
mod report;
mod strength;
mod suggestion;
mod table_file;
mod twins;
mod variety;
mod warning;

pub use crate::eval::Evaluation;
pub(crate) use allowance::Allowance;
pub use limits::Limits;
pub use options::Options;
pub use prediction::Prediction;
pub(crate) use report::SearchEvent;
pub use report::{Report, Variation};
pub(crate) use suggestion::Suggestion;
pub(crate) use twins::Twins;
pub use warning::{Warning, WarningKind};

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::thread::available_parallelism;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use crate::game::Game;
use crate::search::{
    Bans, MAX_DEPTH, MainThread, RootEvent, RootResult, SearchTask, StopConditions, ThreadData, ThreatSolver,
    TranspositionTable,
};
use plan::SearchPlan;
use strength::Oversight;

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
    table: Option<TranspositionTable>,
    solver: Option<ThreatSolver>,
    thread_data: ThreadData,
    helpers: Vec<ThreadData>,
    pool: Option<ThreadPool>,
    random: Option<ChaCha8Rng>,
    /// For the next search that takes a table.
    suggestions: Vec<Suggestion>,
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
        if options.seed != self.options.seed {
            self.random = None;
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
    ///
    /// ```
    /// use pentad::{Engine, Game, Limits, Point, Rule, Size};
    ///
    /// let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("h8 i9 g9")?)?;
    /// let mut depths = Vec::new();
    /// Engine::default().search_with(&game, &Limits::new().depth(4), |report| depths.push(report.depth))?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(Report),
    ) -> Result<Report, SearchError> {
        self.search_with_events(game, limits, |progress| {
            if let SearchEvent::Iteration(report) = progress {
                on_progress(report);
            }
        })
    }

    /// As [`Engine::search_with`], with more news.
    pub(crate) fn search_with_events(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(SearchEvent),
    ) -> Result<Report, SearchError> {
        let start = limits.start.unwrap_or_else(Instant::now);
        let network = &self.options.network.clone();
        let plan = SearchPlan::new(game, &self.options, limits).ok_or(SearchError::BoardFull)?;
        if plan.is_final {
            return Ok(Report::new(&plan.fallback.into(), 0, start.elapsed()));
        }

        if let Some(handicap) = plan.handicap.filter(|_| !plan.is_restricted)
            && let Some(Oversight { seen, unseen_moves }) = handicap.oversight(game, self.random())
            && !unseen_moves.is_empty()
        {
            let limits = limits.clone().since(start);
            let choice = self.search(&seen, &limits.clone().barring(unseen_moves))?.best_move;
            // The report must be true of the real position.
            return self.search(game, &limits.only([choice]));
        }

        let report = |result: &RootResult, nodes| {
            let report = Report::new(result, nodes, start.elapsed());
            match plan.twins.as_ref().zip(limits.lines) {
                None => report,
                Some((twins, _)) if limits.folds_twins => twins.name(report),
                Some((twins, lines)) => twins.unfold(report, lines),
            }
        };
        let deadline = plan.budget.and_then(|budget| start.checked_add(budget.hard));
        let conditions = StopConditions::new(deadline, plan.nodes, limits.signal.clone());
        self.prepare_threads();
        let mut table = self.take_table(plan.useful_table(self.busy_cores()))?;
        table.next_generation();
        table.set_salt(plan.bans.as_ref().map_or(0, Bans::fingerprint));
        self.suggestions.drain(..).for_each(|suggestion| suggestion.store_in(&table));

        let task = SearchTask {
            game,
            network,
            fallback: &plan.fallback,
            root_moves: plan.root_moves.as_ref(),
            bans: plan.bans.as_ref(),
            table: &table,
            conditions: &conditions,
            max_depth: limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_DEPTH as u32) as i32,
        };
        let mut main_thread = MainThread {
            start,
            budget: plan.budget,
            forced: plan.is_forced,
            solver: self.solver.get_or_insert_with(|| ThreatSolver::new(Self::SOLVER_POSITIONS)),
            report: &mut |step| match step {
                // Weakened play may not choose the best line, so it keeps its lines to itself.
                _ if plan.handicap.is_some() => {}
                RootEvent::Move(cell) => on_progress(SearchEvent::Move(cell.into())),
                RootEvent::Iteration(result, nodes) => {
                    on_progress(SearchEvent::Hashfull(table.hashfull()));
                    on_progress(SearchEvent::Iteration(report(&result, nodes)));
                }
            },
        };
        let pool = self.pool.as_ref().filter(|_| plan.handicap.is_none());
        let mut result = task.run(&mut main_thread, &mut self.thread_data, &mut self.helpers, pool);
        self.table = Some(table);
        if let Some(handicap) = plan.handicap {
            result = handicap.pick(&result.lines, self.random()).into();
        }
        let report = report(&result, conditions.nodes());
        Ok(if plan.varies { variety::pick(report, plan.twins.as_ref(), self.random()) } else { report })
    }

    pub(crate) fn suggest(&mut self, suggestion: Suggestion) {
        self.suggestions.push(suggestion);
    }

    /// How many of the table's entries in a thousand are in use.
    pub(crate) fn hashfull(&self) -> u32 {
        self.table.as_ref().map_or(0, TranspositionTable::hashfull)
    }

    /// A source of chance for work beside the search.
    pub(crate) fn fork_random(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::from_rng(self.random())
    }

    /// The source of all that is left to chance. With no seed, it differs from process to process.
    fn random(&mut self) -> &mut ChaCha8Rng {
        let seed = || self.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        self.random.get_or_insert_with(|| ChaCha8Rng::seed_from_u64(seed()))
    }

    /// If the system refuses more threads, the search goes on with one.
    fn prepare_threads(&mut self) {
        let wanted = self.options.helpers();
        if wanted != self.helpers.len() {
            self.pool = (wanted > 0).then(|| ThreadPoolBuilder::new().num_threads(wanted).build().ok()).flatten();
            let threads =
                std::iter::successors(Some(self.thread_data.for_next_thread()), |last| Some(last.for_next_thread()));
            self.helpers = threads.take(if self.pool.is_some() { wanted } else { 0 }).collect();
        }
    }

    /// Threads beyond the cores add no nodes. A table sized for them could take longer to touch than the move has.
    fn busy_cores(&self) -> usize {
        static CORES: LazyLock<usize> = LazyLock::new(|| available_parallelism().map_or(usize::MAX, usize::from));
        (1 + self.helpers.len()).min(*CORES)
    }

    /// The table of the last search, unless it is over the limit or far smaller than is useful.
    fn take_table(&mut self, useful: usize) -> Result<TranspositionTable, SearchError> {
        const SMALLEST: usize = 1 << 12;
        let largest = self.options.largest_table().max(SMALLEST);
        let mut bytes = useful.min(largest);
        if let Some(table) = self.table.take().filter(|table| (bytes / 2..=largest).contains(&table.bytes())) {
            return Ok(table);
        }
        loop {
            match TranspositionTable::new(bytes) {
                Err(_) if bytes > SMALLEST => bytes /= 2,
                result => return result.map_err(SearchError::NoMemory),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::{Point, Rule, Size};

    #[test]
    fn threads_beyond_the_cores_get_no_more_table() {
        let mut game = Game::new(Rule::Freestyle, Size::square(15).unwrap());
        Point::parse_list("h8 i9 g9").unwrap().into_iter().for_each(|point| game.play(point).unwrap());
        let table_bytes = |threads| {
            let mut engine = Engine::new(Options::new().threads(threads).table_bytes(Some(1 << 30)));
            engine.search(&game, &Limits::new().move_time(Duration::from_millis(50))).unwrap();
            engine.table.unwrap().bytes()
        };
        let cores = available_parallelism().unwrap().get();
        assert_eq!(table_bytes(2 * cores), table_bytes(cores));
    }
}
