//! Counts nodes, and tells a search when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use web_time::Instant;

/// Stops a search from another thread. Clones share one signal, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct StopSignal {
    raised: Arc<AtomicBool>,
    /// Stops it too.
    parent: Option<Arc<Self>>,
}

impl StopSignal {
    /// A signal that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search answer at once.
    pub fn stop(&self) {
        self.raised.store(true, Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.raised.load(Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_raised())
    }

    /// A signal for a part of the work. It is raised with this one, or by itself.
    pub(crate) fn child(&self) -> Self {
        Self { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }
}

/// The search ran out of time or nodes, or was told to stop. The board is left wherever it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The hard limits of one search, shared by its threads.
#[derive(Default)]
pub struct StopConditions {
    pub(crate) deadline: Option<Instant>,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) signal: StopSignal,
    finished: AtomicBool,
    /// Nodes that the threads have reserved, less those handed back unused.
    reserved: AtomicU64,
}

impl StopConditions {
    /// Limits for a new search.
    pub fn new(deadline: Option<Instant>, max_nodes: Option<u64>, signal: StopSignal) -> Self {
        Self { deadline, max_nodes, signal, ..Self::default() }
    }

    /// Stops every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// The nodes of all threads: exact once their counters are dropped.
    pub fn nodes(&self) -> u64 {
        self.reserved.load(Relaxed)
    }

    fn is_called_off(&self) -> bool {
        self.finished.load(Relaxed) || self.signal.is_raised()
    }

    /// Takes up to `wanted` nodes out of the limit.
    fn reserve(&self, wanted: u64) -> u64 {
        let limit = self.max_nodes.unwrap_or(u64::MAX);
        let share = |reserved: u64| wanted.min(limit - reserved);
        self.reserved.fetch_update(Relaxed, Relaxed, |reserved| Some(reserved + share(reserved))).map_or(0, share)
    }
}

/// One thread's count of nodes. Every thread watches the clock, since any may be descheduled.
pub struct NodeCounter<'a> {
    conditions: &'a StopConditions,
    /// That of the conditions, or an earlier one.
    deadline: Option<Instant>,
    nodes: u64,
    /// The count up to which nodes have been reserved.
    batch_end: u64,
}

impl<'a> NodeCounter<'a> {
    /// Few, because first touching a page of the table can take a millisecond.
    const NODES_PER_POLL: u64 = 16;
    /// Many, because the threads share the counter's cache line.
    const NODES_PER_BATCH: u64 = 1024;
    /// A search that must answer at once still gets this many, to avoid a blind move.
    const GRACE_NODES: u64 = 16;

    /// A counter at zero.
    pub fn new(conditions: &'a StopConditions) -> Self {
        Self { conditions, deadline: conditions.deadline, nodes: 0, batch_end: 0 }
    }

    /// Stops this thread at `moment`, unless the conditions do so sooner. It replaces any moment given before.
    pub(super) fn stop_at(&mut self, moment: Option<Instant>) {
        self.deadline = self.conditions.deadline.into_iter().chain(moment).min();
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads, which is exact for one.
    pub fn total_nodes(&self) -> u64 {
        self.conditions.nodes() - (self.batch_end - self.nodes)
    }

    /// Counts a node, unless the search is over.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes.is_multiple_of(Self::NODES_PER_POLL) || self.nodes == self.batch_end {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.batch_end {
            self.batch_end += self.conditions.reserve(Self::NODES_PER_BATCH);
        }
        let over = self.nodes == self.batch_end || (self.nodes >= Self::GRACE_NODES && self.is_over());
        if over { Err(Stopped) } else { Ok(()) }
    }

    fn is_over(&self) -> bool {
        self.conditions.is_called_off() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.conditions.reserved.fetch_sub(self.batch_end - self.nodes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use web_time::Duration;

    use super::*;

    #[test]
    fn a_thread_can_bring_its_deadline_forward_but_not_put_it_off() {
        let (past, future) = (Instant::now(), Instant::now() + Duration::from_secs(3600));
        let stops = |deadline, moments: &[Instant]| {
            let conditions = StopConditions::new(Some(deadline), None, StopSignal::new());
            let mut counter = NodeCounter::new(&conditions);
            moments.iter().for_each(|&moment| counter.stop_at(Some(moment)));
            (0..100).try_for_each(|_| counter.tick()).is_err()
        };
        assert!(stops(future, &[past]) && stops(past, &[future]) && !stops(future, &[past, future]));
    }
}
