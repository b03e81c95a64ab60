//! Elo and the SPRT, from game pairs.

use std::fmt;

use anyhow::{Result, ensure};
use serde::Serialize;

/// The mean score of each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Half the width of a 95 % interval, in standard errors.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// How many game pairs brought 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u32; 5]);

/// A logistic Elo difference and its 95 % interval. A score of 0 or 100 % is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The difference that the score implies.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.1} [{:+.1}, {:+.1}]", self.estimate, self.low, self.high)
    }
}

impl Pentanomial {
    /// The Elo difference, or `None` before the first pair.
    pub fn elo(self) -> Option<Elo> {
        let counts = self.0.map(f64::from);
        let pairs = Some(counts.iter().sum::<f64>()).filter(|&pairs| pairs > 0.0)?;
        let mean = weighted_sum(counts, |score| score) / pairs;
        let variance = weighted_sum(counts, |score| (score - mean).powi(2)) / pairs;
        let (below, above) = if variance > 0.0 {
            let margin = Z_95 * (variance / pairs).sqrt();
            (margin, margin)
        } else {
            // Pairs that all ended alike show no spread, yet this share of others could have gone unseen.
            let unseen = 1.0 - 0.025_f64.powf(1.0 / pairs);
            (unseen * mean, unseen * (1.0 - mean))
        };
        Some(Elo { estimate: elo_of(mean), low: elo_of(mean - below), high: elo_of(mean + above) })
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution whose score is `mean`.
    ///
    /// That distribution is `frequency / (1 + λ (score - mean))`, for the λ that gives it the mean.
    fn log_likelihood(self, mean: f64) -> f64 {
        // A trace of every kind of pair puts any mean within reach.
        let counts = self.0.map(|count| f64::from(count).max(1e-3));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..64 {
            let lambda = low.midpoint(high);
            let excess = weighted_sum(counts, |score| (score - mean) / (1.0 + lambda * (score - mean)));
            *(if excess > 0.0 { &mut low } else { &mut high }) = lambda;
        }
        -weighted_sum(counts, |score| (low * (score - mean)).ln_1p())
    }
}

fn weighted_sum(counts: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
    counts.iter().zip(SCORES).map(|(count, score)| count * term(score)).sum()
}

/// A sequential test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// The hypothesis that an SPRT accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SprtResult {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
}

/// Where an SPRT stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    /// The log-likelihood ratio of H1 to H0.
    pub llr: f64,
    /// H0 is accepted at this ratio.
    pub lower: f64,
    /// H1 is accepted at this ratio.
    pub upper: f64,
    /// The result, once there is one.
    pub verdict: Option<SprtResult>,
}

impl Sprt {
    /// Where the test stands after `pairs`.
    pub fn state(self, pairs: Pentanomial) -> SprtState {
        let log_likelihood = |elo| pairs.log_likelihood(score_of(elo));
        let llr = if pairs.0 == [0; 5] { 0.0 } else { log_likelihood(self.elo1) - log_likelihood(self.elo0) };
        let (lower, upper) = ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln());
        let verdict = (llr <= lower).then_some(SprtResult::H0).or((llr >= upper).then_some(SprtResult::H1));
        SprtState { llr, lower, upper, verdict }
    }

    pub(crate) fn check(self) -> Result<()> {
        let Self { elo0, elo1, alpha, beta } = self;
        ensure!(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0, "an SPRT needs -1000 <= elo0 < elo1 <= 1000");
        ensure!(
            [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5),
            "alpha and beta must lie between 0 and 0.5"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };

    /// Adds a pair whose opening favours one colour, which makes its two games dependent.
    fn simulate_pair(pairs: &mut Pentanomial, elo: f64, rng: &mut ChaCha8Rng) {
        let bias = rng.random_range(0.0..0.35);
        let half_points = [bias, -bias].map(|bias| {
            let (score, luck) = (score_of(elo) + bias, rng.random::<f64>());
            usize::from(luck < score - 0.05) + usize::from(luck < score + 0.05)
        });
        pairs.0[half_points[0] + half_points[1]] += 1;
    }

    #[test]
    fn elo_matches_worked_values() {
        let elo = |counts| Pentanomial(counts).elo().map(|elo| elo.to_string());
        assert_eq!(elo([0; 5]), None);
        // The mean is 0.575 and the variance 0.075625, so the margin is 1.96 * 0.0275.
        assert_eq!(elo([5, 20, 30, 30, 15]).unwrap(), "+52.5 [+14.7, +91.6]");
        // 0.025 ^ (1 / 10) is 0.6915.
        assert_eq!(elo([0, 0, 0, 0, 10]).unwrap(), "+inf [+140.2, +inf]");
        assert_eq!(elo([0, 0, 10, 0, 0]).unwrap(), "+0.0 [-110.8, +110.8]");
    }

    #[test]
    fn sprt_matches_worked_values() {
        // With only two kinds of pair the ratio is binomial: 60 ln(2 * 0.543066) + 40 ln(2 * 0.456934).
        let state = SPRT.state(Pentanomial([40, 0, 0, 0, 60]));
        assert!((state.llr - 1.3546).abs() < 1e-3, "{state:?}");
        assert!((state.upper - 2.944).abs() < 1e-3 && (state.lower + 2.944).abs() < 1e-3, "{state:?}");
        assert_eq!(state.verdict, None);
        // From maximising both likelihoods by direct search over the probabilities.
        let state = SPRT.state(Pentanomial([5, 20, 30, 30, 15]));
        assert!((state.llr - 2.9146).abs() < 1e-3, "{state:?}");
    }

    #[test]
    fn the_interval_holds_the_true_elo_95_times_in_100() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut pairs = Pentanomial::default();
            (0..200).for_each(|_| simulate_pair(&mut pairs, 40.0, &mut rng));
            pairs.elo().is_some_and(|elo| (elo.low..elo.high).contains(&40.0))
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3750..3850).contains(&covered), "{covered} of 4000");
    }

    #[test]
    fn the_sprt_errs_about_5_times_in_100() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for (elo, truth) in [(SPRT.elo0, SprtResult::H0), (SPRT.elo1, SprtResult::H1)] {
            let errs = |_: &u32| {
                let mut pairs = Pentanomial::default();
                loop {
                    simulate_pair(&mut pairs, elo, &mut rng);
                    if let Some(verdict) = SPRT.state(pairs).verdict {
                        return verdict != truth;
                    }
                }
            };
            let errors = (0..600).filter(errs).count();
            assert!((15..=42).contains(&errors), "{errors} of 600 under {truth:?}");
        }
    }
}
