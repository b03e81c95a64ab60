//! The ABDADA table: where the threads of one search are at work, so that each can take a different move.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Key;

/// The keys of positions that are being searched. It is only a hint: one key may push out another.
pub struct AbdadaTable([AtomicU64; 4096]);

/// Marks a position as being searched until it is dropped.
pub struct BusyMark<'a>(&'a AtomicU64);

impl AbdadaTable {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }

    pub fn is_busy(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.0
    }

    pub fn mark(&self, key: Key) -> BusyMark<'_> {
        let slot = self.slot(key);
        slot.store(key.0, Relaxed);
        BusyMark(slot)
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.0 as usize % self.0.len()]
    }
}

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_busy_only_while_it_is_marked() {
        let abdada = AbdadaTable::new();
        let mark = abdada.mark(Key(7));
        assert!(abdada.is_busy(Key(7)));
        assert!(!abdada.is_busy(Key(7 + (1 << 32))));
        drop(mark);
        assert!(!abdada.is_busy(Key(7)));
    }
}
