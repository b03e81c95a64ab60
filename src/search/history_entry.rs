//! One entry of a history table.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// Threads may share one. If two update it at once a step is lost, which costs less than a lock.
#[derive(Default, bytemuck::Zeroable)]
pub struct HistoryEntry(AtomicI16);

impl HistoryEntry {
    pub const fn new() -> Self {
        Self(AtomicI16::new(0))
    }

    pub fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    /// The gravity formula: it moves by `step`, and by less as it nears its `limit`.
    pub fn update(&self, step: i32, limit: i32) {
        let old = self.get();
        self.0.store((old + step - old * step.abs() / limit) as i16, Relaxed);
    }
}
