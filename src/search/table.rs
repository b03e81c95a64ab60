//! The transposition table that all threads share, with no lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::depth::{Depth, Window};
use super::memory::{SharedMemory, prefetch};
use super::policy_cache::PolicyCache;
use crate::board::{Cell, Key};
use crate::eval::{Estimate, Score, Uncertainty};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at most this.
    Upper = 1,
    /// The true score is at least this.
    Lower = 2,
    /// Both.
    Exact = 3,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// The best move found.
    pub best: Option<Cell>,
    /// The result of the search.
    pub score: Score,
    /// What the network says. An entry from another network's table has none.
    pub raw_eval: Option<Estimate>,
    /// How deep the search was.
    pub depth: Depth,
    /// What kind of result it is.
    pub bound: Bound,
}

const NO_MOVE: u64 = (1 << Cell::BITS) - 1;
const NO_EVAL: u16 = 1 << 15;
const DEEPEST: i32 = (1 << 12) - 1;
/// An age shares a byte with an uncertainty, and so counts only this far.
const AGES: u8 = 1 << (u8::BITS - Uncertainty::BITS);

impl TableEntry {
    /// Whether the true score is known to be `score` or more.
    pub fn is_at_least(&self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether the true score is known to be `score` or less.
    pub fn is_at_most(&self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }

    /// Whether it proves a win.
    pub(super) fn is_win(&self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper
    }

    /// Whether it proves a loss.
    fn is_loss(&self) -> bool {
        self.score.is_loss() && self.bound != Bound::Lower
    }

    /// Whether its score is a better guess than `static_eval`: it is no proof, and no bound on the wrong side.
    pub(super) fn corrects(&self, static_eval: Score) -> bool {
        !self.score.is_proven() && (self.is_at_least(static_eval) || self.is_at_most(static_eval))
    }

    /// Whether it settles a search of `depth`. A proof holds at any depth.
    pub(super) fn settles(&self, window: Window, depth: Depth) -> bool {
        (self.is_at_least(window.beta) && (self.depth >= depth || self.is_win()))
            || (self.is_at_most(window.alpha) && (self.depth >= depth || self.is_loss()))
    }

    /// What holds whichever network searched: the move, and a proof. Any other score gives way to a bound that is always true.
    fn without_evaluations(self) -> Self {
        let unknown = Self { score: Score::win_in(0), bound: Bound::Upper, depth: Depth::ZERO, ..self };
        Self { raw_eval: None, ..if self.is_win() || self.is_loss() { self } else { unknown } }
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.score.to_bits())
            | u64::from(self.raw_eval.map_or(NO_EVAL, |raw_eval| raw_eval.score.to_bits())) << 16
            | self.best.map_or(NO_MOVE, |cell| cell.index() as u64) << 32
            | (self.depth.in_sixteenths().clamp(0, DEEPEST) as u64) << 42
            | (self.bound as u64) << 54
            | u64::from(self.raw_eval.map_or(0, |raw_eval| raw_eval.uncertainty.to_bits())) << 56
            | u64::from(age) << 60
    }

    fn unpack(data: u64) -> Self {
        let (raw_score, best) = ((data >> 16) as u16, data >> 32 & NO_MOVE);
        let uncertainty = Uncertainty::from_bits((data >> 56) as u8);
        Self {
            score: Score::from_bits(data as u16),
            raw_eval: (raw_score != NO_EVAL).then(|| Estimate { score: Score::from_bits(raw_score), uncertainty }),
            best: (best != NO_MOVE).then(|| Cell::from_index(best as usize)),
            depth: Depth::sixteenths((data >> 42) as i32 & DEEPEST),
            bound: match data >> 54 & 3 {
                2 => Bound::Lower,
                3 => Bound::Exact,
                _ => Bound::Upper,
            },
        }
    }
}

/// The packed entry, and the whole key xor that. A slot torn by two writers then matches no key.
type TableSlot = [AtomicU64; 2];
/// One cache line.
type Bucket = [TableSlot; 4];

/// A fixed number of entries, of which shallow and old ones give way.
pub struct TranspositionTable {
    words: SharedMemory,
    age: u8,
    salt: u64,
    /// It is made and dropped with the table, and never saved.
    pub(super) policies: PolicyCache,
}

impl TranspositionTable {
    /// For so many bytes of a table, its cache of policies takes one more.
    pub const BYTES_PER_CACHE_BYTE: usize = 16;

    /// An empty table of about this size, and of one bucket at least.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let policies = PolicyCache::new(bytes / Self::BYTES_PER_CACHE_BYTE)?;
        Ok(Self { words: SharedMemory::zeroed(buckets * size_of::<Bucket>())?, age: 0, salt: 0, policies })
    }

    /// Its size.
    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets())
    }

    /// Marks all that is stored as belonging to an earlier search.
    pub fn next_generation(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Keeps what is stored from now on apart from all that is stored under another salt. The usual one is zero.
    pub(crate) fn set_salt(&mut self, salt: u64) {
        self.salt = salt;
    }

    /// Starts loading the memory that a probe for `key` will read.
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
        self.policies.prefetch(key);
    }

    /// The entry for `key`, with a proven score counted from the root, `ply` plies above.
    #[inline]
    pub fn probe(&self, key: Key, ply: usize) -> Option<TableEntry> {
        let entry = TableEntry::unpack(self.bucket(key).iter().find_map(|slot| self.read(slot, key))?);
        Some(TableEntry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Stores what a search found, `ply` plies below the root.
    pub fn store(&self, key: Key, ply: usize, mut entry: TableEntry) {
        entry.score = entry.score.delayed(-(ply as i32));
        let bucket = self.bucket(key);
        let slot = match bucket.iter().find_map(|slot| Some((slot, self.read(slot, key)?))) {
            Some((slot, data)) => {
                let old = TableEntry::unpack(data);
                entry.best = entry.best.or(old.best);
                let outweighed = old.depth > entry.depth + Depth::plies(4) && self.staleness(data) == 0;
                if outweighed && !entry.score.is_proven() {
                    return;
                }
                slot
            }
            None => bucket.iter().min_by_key(|slot| self.worth(slot[0].load(Relaxed))).unwrap_or(&bucket[0]),
        };
        let data = entry.pack(self.age);
        slot[0].store(data, Relaxed);
        slot[1].store(data ^ key.0 ^ self.salt, Relaxed);
    }

    /// How many entries in a thousand are in use, by a sample.
    pub(crate) fn hashfull(&self) -> u32 {
        let sample = self.buckets().as_flattened().iter().take(1_000);
        (1_000 * sample.clone().filter(|slot| slot[0].load(Relaxed) != 0).count() / sample.len()) as u32
    }

    /// Every entry in use, with its key above it.
    pub(crate) fn packed_entries(&self) -> impl Iterator<Item = u128> {
        self.buckets().as_flattened().iter().filter_map(|slot| {
            let [data, check] = slot.each_ref().map(|word| word.load(Relaxed));
            (data != 0).then_some(u128::from(data ^ check) << 64 | u128::from(data))
        })
    }

    /// Stores one of [`TranspositionTable::packed_entries`], from a table of any size.
    pub(crate) fn store_packed(&self, packed: u128, with_evaluations: bool) {
        let entry = TableEntry::unpack(packed as u64);
        if entry.score.points().abs() < Score::INFINITE.points()
            && entry.raw_eval.is_none_or(|Estimate { score, .. }| score == Score::estimate(score.points()))
        {
            self.store(
                Key((packed >> 64) as u64),
                0,
                if with_evaluations { entry } else { entry.without_evaluations() },
            );
        }
    }

    fn staleness(&self, data: u64) -> i32 {
        (self.age.wrapping_sub((data >> 60) as u8) % AGES).into()
    }

    fn worth(&self, data: u64) -> Depth {
        let unused = Depth::plies(10_000).when(data == 0);
        TableEntry::unpack(data).depth - Depth::plies(4 * self.staleness(data)) - unused
    }

    fn buckets(&self) -> &[Bucket] {
        self.words.as_slice().as_chunks().0.as_chunks().0
    }

    fn bucket(&self, key: Key) -> &Bucket {
        let buckets = self.buckets();
        &buckets[key.index_below(buckets.len())]
    }

    fn read(&self, slot: &TableSlot, key: Key) -> Option<u64> {
        let data = slot[0].load(Relaxed);
        (data ^ slot[1].load(Relaxed) == key.0 ^ self.salt).then_some(data)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score, plies: i32) -> TableEntry {
        let best = Some(Cell::from_index(693));
        TableEntry {
            best,
            score,
            raw_eval: Some(Estimate { score: Score::estimate(-77), uncertainty: Uncertainty::new(plies - 4) }),
            depth: Depth::plies(plies),
            bound: Bound::Lower,
        }
    }

    #[test]
    fn a_mate_is_counted_from_the_root_that_probes() {
        let table = TranspositionTable::new(4096).unwrap();
        table.store(Key(5), 4, entry(Score::loss_in(10), 3));
        assert_eq!(table.probe(Key(5), 2), Some(entry(Score::loss_in(8), 3)));
        assert_eq!(table.probe(Key(6), 2), None);
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = TranspositionTable::new(0).unwrap();
        for (key, plies) in [(1, 5), (2, 1), (3, 7), (4, 6), (5, 2)] {
            table.store(Key(key), 0, entry(Score::DRAW, plies));
        }
        let kept: Vec<_> = (1..=5).filter(|&key| table.probe(Key(key), 0).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }

    #[test]
    fn another_network_keeps_the_proofs_and_the_moves() {
        let (old, new) = (TranspositionTable::new(0).unwrap(), TranspositionTable::new(0).unwrap());
        let (proof, guess) = (entry(Score::win_in(9), 7), entry(Score::estimate(300), 7));
        old.store(Key(1), 0, proof);
        old.store(Key(2), 0, guess);
        old.packed_entries().for_each(|packed| new.store_packed(packed, false));
        assert_eq!(new.probe(Key(1), 0), Some(TableEntry { raw_eval: None, ..proof }));
        let kept = new.probe(Key(2), 3).unwrap();
        assert_eq!((kept.best, kept.raw_eval), (guess.best, None));
        for points in [-6_000, 0, 6_000] {
            assert!(!kept.corrects(Score::estimate(points)));
            assert!(!kept.settles(Window::above(Score::estimate(points)), Depth::ZERO));
        }
    }

    #[test]
    fn an_old_entry_gives_way_when_the_age_has_wrapped_round() {
        let mut table = TranspositionTable::new(0).unwrap();
        (0..AGES - 2).for_each(|_| table.next_generation());
        table.store(Key(1), 0, entry(Score::DRAW, 11));
        (0..3).for_each(|_| table.next_generation());
        (2..=5).for_each(|key| table.store(Key(key), 0, entry(Score::DRAW, 1)));
        assert_eq!([1, 2].map(|key| table.probe(Key(key), 0)), [None, Some(entry(Score::DRAW, 1))]);
    }

    #[test]
    fn a_torn_slot_matches_no_key() {
        let table = TranspositionTable::new(0).unwrap();
        table.store(Key(1), 0, entry(Score::DRAW, 5));
        table.buckets()[0][0][0].store(entry(Score::win_in(3), 9).pack(0), Relaxed);
        assert_eq!(table.probe(Key(1), 0), None);
    }
}
