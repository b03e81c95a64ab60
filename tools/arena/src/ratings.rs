//! Joint ratings: the Bradley-Terry model by maximum likelihood, with a draw as half a win.

use std::f64::consts::LN_10;

use nalgebra::{DMatrix, DVector};

use crate::Elo;
use crate::stats::Z_95;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 100;

/// What one engine has scored against another.
pub struct Encounter {
    pub engines: [usize; 2],
    /// The first one's.
    pub points: f64,
    pub games: f64,
}

/// A rating for each of `count` engines, with a mean of zero. `encounters` must connect them all.
pub fn rate(count: usize, encounters: &[Encounter]) -> Option<Vec<Elo>> {
    // Only differences are known. Adding this to the information fixes the mean, and makes it invertible.
    let centring = DMatrix::repeat(count, count, 1.0 / count as f64);
    let (mut logits, mut covariance) = (DVector::<f64>::zeros(count), centring.clone());
    for _ in 0..MOST_STEPS {
        let (mut gradient, mut information) = (DVector::zeros(count), centring.clone());
        for &Encounter { engines: [first, second], points, games } in encounters {
            // One imagined draw keeps a clean score finite.
            let (points, games) = (points + 0.5, games + 1.0);
            let expected = 1.0 / (1.0 + (logits[second] - logits[first]).exp());
            for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                gradient[own] += sign * (points - games * expected);
                information[(own, own)] += games * expected * (1.0 - expected);
                information[(own, other)] -= games * expected * (1.0 - expected);
            }
        }
        covariance = information.try_inverse()?;
        let step = &covariance * gradient;
        // Newton's method overshoots on lopsided scores.
        logits += &step / step.amax().max(1.0);
        if step.amax() < 1e-9 {
            break;
        }
    }
    let rating = |engine: usize| {
        let variance = (covariance[(engine, engine)] - centring[(engine, engine)]).max(0.0);
        let (estimate, margin) = (logits[engine] * ELO_PER_LOGIT, Z_95 * variance.sqrt() * ELO_PER_LOGIT);
        Elo { estimate, low: estimate - margin, high: estimate + margin }
    };
    Some((0..count).map(rating).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(count: usize, results: &[(usize, usize, f64, f64)]) -> Vec<String> {
        let encounter = |&(first, second, points, games)| Encounter { engines: [first, second], points, games };
        let encounters: Vec<_> = results.iter().map(encounter).collect();
        rate(count, &encounters).unwrap().iter().map(Elo::to_string).collect()
    }

    #[test]
    fn ratings_match_worked_values() {
        // 75 of 100 is a lead of 190.8, with a standard error of 173.7 / sqrt(100 * 0.75 * 0.25). Each gets half.
        assert_eq!(rated(2, &[(0, 1, 74.5, 99.0)]), ["+95.4 [+56.1, +134.7]", "-95.4 [-134.7, -56.1]"]);
        // Leads add up along a chain.
        assert!(rated(3, &[(0, 1, 74.5, 99.0), (1, 2, 74.5, 99.0)])[0].starts_with("+190.8 "));
        // 400 log10(1000.5 / 0.5) is 1320.5.
        assert!(rated(2, &[(0, 1, 0.0, 1000.0)])[1].starts_with("+660.2 "));
    }
}
