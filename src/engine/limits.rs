//! What ends a search.

use web_time::{Duration, Instant};

use crate::game::{Color, Point};
use crate::search::{StopSignal, TimeBudget};

/// The limits of one search. The first that is reached ends it, and with none it runs until the
/// result is proven.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) move_time: Option<Duration>,
    pub(super) clock: Option<Duration>,
    increment: Duration,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) start: Option<Instant>,
    pub(super) signal: StopSignal,
    pub(super) lines: Option<usize>,
    pub(super) folds_twins: bool,
    only: Option<Vec<Point>>,
    barred: Vec<Point>,
    pub(super) banned_points: Vec<(Color, Point)>,
    pub(super) banned_lines: Vec<Vec<Point>>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers within this time, and uses nearly all of it unless the move is clear.
    pub fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Uses a share of the time that is left for the rest of the game.
    pub fn clock(self, time_left: Duration) -> Self {
        Self { clock: Some(time_left), ..self }
    }

    /// Counts on the clock gaining this much after each move.
    pub fn increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// Stops after the iteration of this many plies.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Searches no more than this many nodes, over all threads.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Counts time from this moment, such as when a request arrived, and not from the call.
    pub fn since(self, start: Instant) -> Self {
        Self { start: Some(start), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.signal.is_raised()
    }

    /// Answers at once when `signal` is raised.
    pub fn stop_on(self, signal: StopSignal) -> Self {
        Self { signal, ..self }
    }

    /// Analyses the best `count` moves, or all the legal ones if there are fewer, and gives each
    /// a score and a line in [`Report::variations`](super::Report::variations).
    ///
    /// An analysis goes on even when the move is forced or obvious. It ends early only once all
    /// its lines are proven.
    pub fn lines(self, count: usize) -> Self {
        Self { lines: Some(count), ..self }
    }

    /// Makes moves that mirror each other one of the [`Limits::lines`], which names the others in
    /// [`Variation::twins`](super::Variation::twins).
    pub fn fold_twins(self) -> Self {
        Self { folds_twins: true, ..self }
    }

    /// Chooses among these moves alone. If that leaves no legal move, it chooses among all.
    pub fn only(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { only: Some(points.into_iter().collect()), ..self }
    }

    /// Chooses none of these moves, unless that leaves no legal move.
    pub fn barring(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.barred.extend(points);
        self
    }

    /// Searches as if neither colour would ever choose the points that are listed with it.
    pub(crate) fn banning_points(self, points: Vec<(Color, Point)>) -> Self {
        Self { banned_points: points, ..self }
    }

    /// Searches as if the last move of each line would not be chosen after the moves before it.
    pub(crate) fn banning_lines(self, lines: Vec<Vec<Point>>) -> Self {
        Self { banned_lines: lines, ..self }
    }

    /// The time for a move under `move_time` and the clock, when `moves_left` more stones may be played.
    pub(super) fn budget(&self, move_time: Option<Duration>, moves_left: usize) -> Option<TimeBudget> {
        /// The increments that are shared out ahead, which are about those of the moves that the clock is shared among.
        const AHEAD: usize = TimeBudget::HORIZON - 2;
        let sure = TimeBudget::new(move_time, self.clock, moves_left)?;
        let Some(clock) = self.clock.filter(|_| !self.increment.is_zero()) else { return Some(sure) };
        let coming = self.increment.saturating_mul((moves_left.saturating_sub(1) / 2).min(AHEAD) as u32);
        let mut budget = TimeBudget::new(move_time, Some(clock.saturating_add(coming)), moves_left)?;
        // What is still to come cannot be spent now: a move gets no more than the game's last one would.
        budget.hard = budget.hard.min(TimeBudget::new(move_time, Some(clock), 1)?.hard);
        Some(budget)
    }

    /// Whether moves are ruled out below the root, so that even a move's own score may be untrue.
    pub(crate) fn has_bans(&self) -> bool {
        !self.banned_points.is_empty() || !self.banned_lines.is_empty()
    }

    pub(crate) fn restricts_root(&self) -> bool {
        self.only.is_some() || !self.barred.is_empty()
    }

    pub(super) fn allows(&self, point: Point) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&point)) && !self.barred.contains(&point)
    }
}
