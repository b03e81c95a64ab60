//! What ends a search.

use std::time::{Duration, Instant};

use crate::search::StopSignal;

/// The limits of one search. The first that is reached ends it, and with none it runs until the
/// result is proven.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) move_time: Option<Duration>,
    pub(super) clock: Option<Duration>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) start: Option<Instant>,
    pub(super) signal: StopSignal,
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

    /// Answers at once when `signal` is raised.
    pub fn stop_on(self, signal: StopSignal) -> Self {
        Self { signal, ..self }
    }
}
