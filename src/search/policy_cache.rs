//! Remembers the policy's best moves for each position.
//!
//! Each iteration passes through the nodes of the last, and the network costs more than all the rest of a node.

use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{SharedMemory, prefetch};
use crate::board::{Cell, Key};

/// The moves that the policy rates highest in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct TopMoves {
    best_policy: i16,
    /// Each is a move's gap to the best, above its cell.
    moves: [u16; TopMoves::COUNT],
}

impl TopMoves {
    /// The most that it holds.
    pub const COUNT: usize = 11;

    const NONE: u16 = u16::MAX;
    /// In points of policy.
    const GAP_STEP: i32 = 8;
    const WIDEST_GAP: i32 = (u16::MAX >> Cell::BITS) as i32;

    /// From moves and their policies, the best first.
    pub fn new(ranked: impl Iterator<Item = (Cell, i32)>) -> Self {
        let mut ranked = ranked.peekable();
        let best = ranked.peek().map_or(0, |&(_, policy)| policy);
        let mut packed = ranked.map(|(cell, policy)| {
            let gap = ((best - policy + Self::GAP_STEP / 2) / Self::GAP_STEP).min(Self::WIDEST_GAP);
            (gap as u16) << Cell::BITS | cell.index() as u16
        });
        Self { best_policy: best as i16, moves: from_fn(|_| packed.next().unwrap_or(Self::NONE)) }
    }

    /// The moves and their policies, which are rounded.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, i32)> {
        self.moves.iter().take_while(|&&packed| packed != Self::NONE).map(|&packed| {
            let gap = i32::from(packed >> Cell::BITS) * Self::GAP_STEP;
            (Cell::from_index(packed.into()), i32::from(self.best_policy) - gap)
        })
    }
}

/// The moves, and the whole key xor all their words. A slot torn by two writers then matches no key.
type PolicySlot = [AtomicU64; 4];

/// A table that all threads share, in which the newest entry always wins.
pub struct PolicyCache(SharedMemory);

impl PolicyCache {
    /// An empty cache of about this size, and of one slot at least.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        SharedMemory::zeroed(bytes.max(1).next_multiple_of(size_of::<PolicySlot>())).map(Self)
    }

    pub fn prefetch(&self, key: Key) {
        prefetch(self.slot(key));
    }

    /// What is stored for `key`, or else what `compute` gives, which is stored.
    #[inline]
    pub fn get_or_insert_with(&self, key: Key, compute: impl FnOnce() -> TopMoves) -> TopMoves {
        let slot = self.slot(key);
        let [a, b, c, check] = slot.each_ref().map(|word| word.load(Relaxed));
        if a ^ b ^ c ^ check == key.0 {
            return bytemuck::cast([a, b, c]);
        }
        let moves = compute();
        let [a, b, c]: [u64; 3] = bytemuck::cast(moves);
        slot.iter().zip([a, b, c, a ^ b ^ c ^ key.0]).for_each(|(word, value)| word.store(value, Relaxed));
        moves
    }

    fn slot(&self, key: Key) -> &PolicySlot {
        let slots = self.0.as_slice().as_chunks().0;
        &slots[key.index_below(slots.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_moves(policies: &[i32]) -> TopMoves {
        TopMoves::new(policies.iter().enumerate().map(|(nth, &policy)| (Cell::from_index(nth), policy)))
    }

    #[test]
    fn the_best_moves_are_kept_with_their_gaps_rounded_and_capped() {
        let policies = |moves: TopMoves| moves.iter().map(|(cell, policy)| (cell.index(), policy)).collect::<Vec<_>>();
        assert_eq!(policies(top_moves(&[-7, -10, -20, -900])), [(0, -7), (1, -7), (2, -23), (3, -511)]);
        assert_eq!(top_moves(&[0; 40]).iter().count(), TopMoves::COUNT);
        assert_eq!(top_moves(&[]).iter().count(), 0);
    }

    #[test]
    fn an_entry_serves_its_own_key_until_it_is_replaced_or_torn() {
        let (cache, [first, second]) = (PolicyCache::new(0).unwrap(), [top_moves(&[5, 1]), top_moves(&[9])]);
        assert_eq!(cache.get_or_insert_with(Key(1), || first), first);
        assert_eq!(cache.get_or_insert_with(Key(1), || second), first);
        assert_eq!(cache.get_or_insert_with(Key(2), || second), second);
        cache.slot(Key(2))[1].store(0, Relaxed);
        assert_eq!(cache.get_or_insert_with(Key(2), || first), first);
    }
}
