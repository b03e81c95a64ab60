//! Makes the value's win rate match the results of games.
//!
//! The targets lean on the search's scores, so a network learns their caution. One factor on its
//! output undoes that.

use std::collections::BTreeMap;

use crate::sample::sigmoid;

const BINS_PER_LOGIT: f32 = 20.0;

/// For each narrow range of logits, the number of positions and the sum of their results.
#[derive(Default)]
pub struct Calibration(BTreeMap<i16, [f64; 2]>);

impl Calibration {
    pub fn add(&mut self, logit: f32, result: f32) {
        let [positions, scored] = self.0.entry((logit * BINS_PER_LOGIT).round() as i16).or_default();
        *positions += 1.0;
        *scored += f64::from(result);
    }

    /// For each bin: its win rate under `factor`, its positions and its results.
    fn bins(&self, factor: f32) -> impl Iterator<Item = [f64; 3]> {
        self.0.iter().map(move |(&bin, &[positions, scored])| {
            let win_rate = f64::from(sigmoid(factor * f32::from(bin) / BINS_PER_LOGIT));
            [win_rate.clamp(1e-6, 1.0 - 1e-6), positions, scored]
        })
    }

    /// The factor from 0.5 to 3 under which the results are likeliest.
    pub fn best_factor(&self) -> f32 {
        let likelihood = |factor: f32| -> f64 {
            self.bins(factor).map(|[rate, all, won]| won * rate.ln() + (all - won) * (1.0 - rate).ln()).sum()
        };
        let factors = (50..=300_u16).map(|percent| f32::from(percent) / 100.0);
        factors.max_by(|&a, &b| likelihood(a).total_cmp(&likelihood(b))).unwrap_or(1.0)
    }

    /// For each fifth of the range of win rates, the mean said and the mean scored.
    pub fn table(&self, factor: f32) -> String {
        let mut fifths = [[0.0; 3]; 5];
        for [rate, positions, scored] in self.bins(factor) {
            let [all, said, won] = &mut fifths[(rate * 5.0) as usize];
            (*all, *said, *won) = (*all + positions, *said + rate * positions, *won + scored);
        }
        let fifths = fifths.iter().filter(|[all, ..]| *all > 0.0);
        fifths.map(|[all, said, won]| format!("{:.3} -> {:.3}", said / all, won / all)).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cautious_value_is_stretched_to_fit() {
        let mut calibration = Calibration::default();
        for logit in [-1.0, 0.5, 2.0] {
            calibration.add(logit, sigmoid(1.6 * logit));
        }
        assert_eq!(calibration.best_factor(), 1.6);
        assert_eq!(calibration.table(1.6), "0.168 -> 0.168, 0.690 -> 0.690, 0.961 -> 0.961");
    }
}
