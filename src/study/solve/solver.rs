//! A question for the prover, and its limits.

use std::time::Duration;

use super::memory::MemoryLimit;
use super::mode::Mode;
use crate::engine::Options;
use crate::game::Point;
use crate::search::StopSignal;

/// A question to put to positions, and the limits on each answer.
///
/// With no limit it runs until it has an answer or its memory is full. With one thread and no limit
/// of time, it gives the same answer on every machine.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(super) options: Options,
    pub(super) mode: Mode,
    pub(super) first_move: Option<Point>,
    pub(super) wants_shortest: bool,
    pub(super) wants_all: bool,
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) memory: MemoryLimit,
    pub(super) signal: StopSignal,
}

impl Solver {
    /// A solver in [`Mode::Full`] with no limits. The network orders its moves, and in that mode an
    /// engine with these options proposes the quiet ones.
    pub fn new(options: Options) -> Self {
        let (memory, signal) = (MemoryLimit::USUAL, StopSignal::new());
        Self {
            options,
            mode: Mode::default(),
            first_move: None,
            wants_shortest: false,
            wants_all: false,
            time: None,
            nodes: None,
            memory,
            signal,
        }
    }

    /// Looks for this kind of win.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Judges this move alone.
    pub fn first_move(self, point: Point) -> Self {
        Self { first_move: Some(point), ..self }
    }

    /// Goes on after a win, until it has shown that the mode has no shorter one. See [`Solution::shortest`](super::Solution::shortest).
    pub fn shortest(self, wants_shortest: bool) -> Self {
        Self { wants_shortest, ..self }
    }

    /// Judges every first move, for [`Solution::first_moves`](super::Solution::first_moves). With [`Solver::shortest`], a slower win counts as none.
    pub fn all(self, wants_all: bool) -> Self {
        Self { wants_all, ..self }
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
}
