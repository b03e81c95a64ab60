//! A number that the search learns by small steps.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// Threads may share one. If two nudge it at once a step is lost, which costs less than a lock.
#[derive(Default, bytemuck::Zeroable)]
pub struct Tally(AtomicI16);

impl Tally {
    pub const fn new() -> Self {
        Self(AtomicI16::new(0))
    }

    pub fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    /// Moves it by `step`, and by less as it nears its `limit`.
    pub fn nudge(&self, step: i32, limit: i32) {
        let old = self.get();
        self.0.store((old + step - old * step.abs() / limit) as i16, Relaxed);
    }
}
