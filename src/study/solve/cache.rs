//! A map that forgets its oldest entries.

use std::hash::Hash;

use ahash::{AHashMap, RandomState};

pub const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

/// Holds the last `generation` entries at least, and twice as many at most.
pub struct Cache<K, V> {
    young: AHashMap<K, V>,
    old: AHashMap<K, V>,
    generation: usize,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    /// Room for generations that just fill a hash table with this many buckets.
    pub fn new(buckets: usize) -> Self {
        Self { young: AHashMap::with_hasher(HASHER), old: AHashMap::with_hasher(HASHER), generation: buckets / 8 * 7 }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.young.get(key).or_else(|| self.old.get(key))
    }

    pub fn insert(&mut self, key: K, value: V) {
        if self.young.len() == self.generation {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
        }
        self.young.insert(key, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_entries_stay() {
        let mut cache = Cache::new(8);
        (0..100).for_each(|key| cache.insert(key, ()));
        let kept: Vec<i32> = (0..100).filter(|key| cache.get(key).is_some()).collect();
        assert_eq!(kept, Vec::from_iter(91..100));
    }
}
