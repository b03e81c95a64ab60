//! How the threads of one search differ, and whose move is played.
//!
//! Threads come in pairs. The two share what they learn of good moves, and one of them searches wider.

use std::sync::Arc;

use super::correction::Corrections;
use super::depth::Depth;
use super::history::History;
use super::params;
use super::vcf::QuickVcf;
use super::worker::Choice;

/// A thread's part in its pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It reduces late moves a little less than a thread alone.
    #[default]
    Deep,
    /// It reduces late moves far less, to find what its partner passes over.
    Wide,
}

impl Role {
    /// What this thread makes of the `usual` reduction of a thread alone.
    pub fn reduction(self, usual: Depth) -> Depth {
        let percent = match self {
            Self::Deep => params::DEEP_REDUCTION_PERCENT,
            Self::Wide => params::WIDE_REDUCTION_PERCENT,
        };
        Depth::sixteenths(usual.in_sixteenths() * percent / 100)
    }
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    pub(super) role: Role,
    /// No more than a pair shares it, since each write takes a cache line from all the others.
    pub(super) history: Arc<History>,
    pub(super) corrections: Corrections,
    pub(super) vcf: QuickVcf,
}

impl Memory {
    /// For the thread after this one: its partner, or else the first of a new pair.
    pub fn for_next_thread(&self) -> Self {
        match self.role {
            Role::Deep => Self { role: Role::Wide, history: Arc::clone(&self.history), ..Self::default() },
            Role::Wide => Self::default(),
        }
    }
}

/// The quickest proven win, or else a proven loss, or else the latest of the deepest choices.
///
/// Estimates do not count: the higher one is as often from a thread that has yet to see the refutation.
pub fn elect(leader: Choice, helpers: Vec<Choice>) -> Choice {
    let rank = |choice: &Choice| (choice.score.is_proven().then_some(choice.score), choice.depth, choice.found);
    helpers.into_iter().fold(leader, |best, choice| if rank(&choice) > rank(&best) { choice } else { best })
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::eval::Score;

    #[test]
    fn a_proof_outranks_depth_and_depth_outranks_recency_whichever_thread_has_it() {
        let start = Instant::now();
        let worst_first = [
            (Score::estimate(300), 11, 9),
            (Score::estimate(200), 12, 1),
            (Score::estimate(-50), 12, 2),
            (Score::loss_in(20), 8, 0),
            (Score::win_in(15), 14, 9),
            (Score::win_in(9), 1, 0),
        ]
        .map(|(score, depth, seconds)| Choice {
            score,
            depth,
            found: Some(start + Duration::from_secs(seconds)),
            ..Choice::default()
        });
        for [worse, better] in worst_first.array_windows() {
            assert_eq!(elect(worse.clone(), vec![better.clone(), worse.clone()]).score, better.score);
            assert_eq!(elect(better.clone(), vec![worse.clone()]).score, better.score);
        }
    }

    #[test]
    fn only_partners_share_a_history() {
        let first = Memory::default();
        let second = first.for_next_thread();
        let third = second.for_next_thread();
        assert_eq!([first.role, second.role, third.role], [Role::Deep, Role::Wide, Role::Deep]);
        assert!(Arc::ptr_eq(&first.history, &second.history));
        assert!(!Arc::ptr_eq(&second.history, &third.history));
    }
}
