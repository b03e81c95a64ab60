//! Lazy SMP: how the threads of one search differ, and whose move is played.
//!
//! Threads come in pairs. The two share what they learn of good moves, and one of them searches wider.

use std::sync::Arc;

use super::correction::Corrections;
use super::depth::Depth;
use super::history::History;
use super::params;
use super::pv::PrincipalVariation;
use super::vcf::QuickVcf;

/// A thread's part in its pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThreadRole {
    /// It reduces late moves a little less than a thread alone.
    #[default]
    Deep,
    /// It reduces late moves far less, to find what its partner passes over.
    Wide,
}

impl ThreadRole {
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
pub struct ThreadData {
    pub(super) role: ThreadRole,
    /// No more than a pair shares it, since each write takes a cache line from all the others.
    pub(super) history: Arc<History>,
    pub(super) corrections: Corrections,
    pub(super) vcf: QuickVcf,
}

impl ThreadData {
    /// For the thread after this one: its partner, or else the first of a new pair.
    pub fn for_next_thread(&self) -> Self {
        match self.role {
            ThreadRole::Deep => Self { role: ThreadRole::Wide, history: Arc::clone(&self.history), ..Self::default() },
            ThreadRole::Wide => Self::default(),
        }
    }
}

/// The quickest proven win, or else a proven loss, or else the latest line of the deepest iteration.
///
/// Estimates do not count: the higher one is as often from a thread that has yet to see the refutation.
pub fn best_of_threads(main_result: PrincipalVariation, helpers: Vec<PrincipalVariation>) -> PrincipalVariation {
    let rank = |pv: &PrincipalVariation| (pv.score.is_proven().then_some(pv.score), pv.depth, pv.found);
    helpers.into_iter().fold(main_result, |best, pv| if rank(&pv) > rank(&best) { pv } else { best })
}

#[cfg(test)]
mod tests {
    use web_time::{Duration, Instant};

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
        .map(|(score, depth, seconds)| PrincipalVariation {
            score,
            depth,
            found: Some(start + Duration::from_secs(seconds)),
            ..PrincipalVariation::default()
        });
        for [worse, better] in worst_first.array_windows() {
            assert_eq!(best_of_threads(worse.clone(), vec![better.clone(), worse.clone()]).score, better.score);
            assert_eq!(best_of_threads(better.clone(), vec![worse.clone()]).score, better.score);
        }
    }

    #[test]
    fn only_partners_share_a_history() {
        let first = ThreadData::default();
        let second = first.for_next_thread();
        let third = second.for_next_thread();
        assert_eq!([first.role, second.role, third.role], [ThreadRole::Deep, ThreadRole::Wide, ThreadRole::Deep]);
        assert!(Arc::ptr_eq(&first.history, &second.history));
        assert!(!Arc::ptr_eq(&second.history, &third.history));
    }
}
