//! Counts nodes, and tells a search when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// Stops a search from another thread. Clones share one signal, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// A signal that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search answer at once.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The search ran out of time or nodes, or was told to stop. The board is left wherever it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The hard limits of one search, shared by its threads.
#[derive(Default)]
pub struct Control {
    deadline: Option<Instant>,
    max_nodes: Option<u64>,
    signal: StopSignal,
    finished: AtomicBool,
    /// Nodes that the threads have drawn, less those handed back unused.
    drawn: AtomicU64,
}

impl Control {
    /// Limits for a new search.
    pub fn new(deadline: Option<Instant>, max_nodes: Option<u64>, signal: StopSignal) -> Self {
        Self { deadline, max_nodes, signal, ..Self::default() }
    }

    /// Stops every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// The nodes of all threads: exact once their meters are dropped.
    pub fn nodes(&self) -> u64 {
        self.drawn.load(Relaxed)
    }

    fn is_over(&self) -> bool {
        self.finished.load(Relaxed)
            || self.signal.is_raised()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Takes up to `wanted` nodes out of the limit.
    fn draw(&self, wanted: u64) -> u64 {
        let limit = self.max_nodes.unwrap_or(u64::MAX);
        let share = |drawn: u64| wanted.min(limit - drawn);
        self.drawn.fetch_update(Relaxed, Relaxed, |drawn| Some(drawn + share(drawn))).map_or(0, share)
    }
}

/// One thread's count of nodes. Every thread watches the clock, since any may be descheduled.
pub struct Meter<'a> {
    control: &'a Control,
    nodes: u64,
    /// The count up to which nodes have been drawn.
    allowance: u64,
}

impl<'a> Meter<'a> {
    /// Few, because first touching a page of the table can take a millisecond.
    const NODES_PER_LOOK: u64 = 16;
    /// Many, because the threads share the counter's cache line.
    const NODES_PER_DRAW: u64 = 1024;
    /// A search that must answer at once still gets this many, to avoid a blind move.
    const GRACE_NODES: u64 = 16;

    /// A meter at zero.
    pub fn new(control: &'a Control) -> Self {
        Self { control, nodes: 0, allowance: 0 }
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads, which is exact for one.
    pub fn total_nodes(&self) -> u64 {
        self.control.nodes() - (self.allowance - self.nodes)
    }

    /// Counts a node, unless the search is over.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes.is_multiple_of(Self::NODES_PER_LOOK) || self.nodes == self.allowance {
            self.look()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.allowance {
            self.allowance += self.control.draw(Self::NODES_PER_DRAW);
        }
        let over = self.nodes == self.allowance || (self.nodes >= Self::GRACE_NODES && self.control.is_over());
        if over { Err(Stopped) } else { Ok(()) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.control.drawn.fetch_sub(self.allowance - self.nodes, Relaxed);
    }
}
