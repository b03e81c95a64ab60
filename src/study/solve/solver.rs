//! A question for the prover, and its limits.

use std::time::{Duration, Instant};

use super::memory::MemoryLimit;
use super::mode::Mode;
use super::portfolio::Portfolio;
use super::prover::Prover;
use super::solution::Solution;
use crate::engine::Options;
use crate::game::{Game, IllegalMove, Point};
use crate::search::{StopConditions, StopSignal};

/// A question to put to positions, and the limits on each answer.
///
/// With no limit it runs until it has an answer or its memory is full. With one thread and no limit
/// of time, it gives the same answer on every machine.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    options: Options,
    mode: Mode,
    first_move: Option<Point>,
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: MemoryLimit,
    signal: StopSignal,
}

impl Solver {
    /// A solver in [`Mode::Full`] with no limits. The network orders its moves, and in that mode an
    /// engine with these options proposes the quiet ones.
    pub fn new(options: Options) -> Self {
        let (memory, signal) = (MemoryLimit::USUAL, StopSignal::new());
        Self { options, mode: Mode::default(), first_move: None, time: None, nodes: None, memory, signal }
    }

    /// Looks for this kind of win.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Judges this move alone.
    pub fn first_move(self, point: Point) -> Self {
        Self { first_move: Some(point), ..self }
    }

    /// Gives up after this time.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up after this many nodes.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Keeps within about this many bytes, in place of 600 MiB. Less than 32 MiB counts as that.
    ///
    /// With less it forgets more and takes longer, and it gives up on a proof that does not fit.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: MemoryLimit::new(bytes), ..self }
    }

    /// Gives up when `signal` is raised.
    pub fn stop_on(self, signal: StopSignal) -> Self {
        Self { signal, ..self }
    }

    /// Solves a position. It fails if the game is over or the first move is illegal.
    pub fn solve(&self, game: &Game) -> Result<Solution, IllegalMove> {
        self.solve_with(game, |_| {})
    }

    /// As [`Solver::solve`], and now and then calls `on_progress` with the nodes so far.
    ///
    /// ```
    /// use pentad::solve::{Solver, Verdict};
    /// use pentad::{Game, Options, Rule, Size, StopSignal};
    ///
    /// let (game, signal) = (Game::new(Rule::Renju, Size::STANDARD), StopSignal::new());
    /// let solver = Solver::new(Options::new()).memory(64 << 20).stop_on(signal.clone());
    /// let solution = solver.solve_with(&game, |nodes| if nodes > 5_000 { signal.stop() })?;
    /// assert!(matches!(solution.verdict, Verdict::Unknown));
    /// # Ok::<(), pentad::IllegalMove>(())
    /// ```
    pub fn solve_with(&self, game: &Game, on_progress: impl FnMut(u64)) -> Result<Solution, IllegalMove> {
        if game.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.first_move.map_or(Ok(()), |point| game.after(point).map(drop))?;
        let start = Instant::now();
        let deadline = self.time.and_then(|time| start.checked_add(time));
        let conditions = StopConditions::new(deadline, self.nodes, self.signal.clone());
        let prover = Prover::new(game, &self.options, &conditions, self.memory);
        let verdict = Portfolio::new(prover, game, self.first_move, self.memory).run(self.mode, on_progress);
        Ok(Solution { verdict, mode: self.mode, verified: false, nodes: conditions.nodes(), elapsed: start.elapsed() })
    }
}
