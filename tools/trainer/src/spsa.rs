//! Tunes the search's parameters together, by simultaneous perturbation stochastic approximation (Spall, 1992).

use std::array::from_fn;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use pentad::unstable::{Score, TUNABLES, set_tunables};
use pentad::{Engine, Evaluation, Game, Limits, Network, Options, Outcome};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use crate::adjudication::adjudicated;
use crate::deal::{random, random_opening};
use crate::header::League;

/// A value for each of the search's parameters.
pub type Values = [i32; TUNABLES.len()];

/// Pair `n` moves a parameter by `GAIN / (n + PRIOR_PAIRS)` steps for a double win. That is the best rate if a step from
/// the optimum costs 3 Elo, and the start lies within a step of it.
const GAIN: f64 = 29.0;
const PRIOR_PAIRS: f64 = 900.0;
/// An opening is even if a search of so many nodes scores it within so many points.
const SCREEN: (u64, i32) = (1_500, 130);

/// How the pairs of games are played.
pub struct Tuning {
    /// Both sides play with it.
    pub network: Network,
    /// To draw from.
    pub leagues: Vec<League>,
    /// For each move.
    pub move_time: Duration,
    /// Decides the openings and the perturbations.
    pub seed: u32,
}

impl Tuning {
    /// Plays so many pairs on all cores, and calls `report` with the count and the values after each.
    pub fn run(&self, pairs: u32, report: impl Fn(u32, Values) + Sync) -> Result<()> {
        let state = Mutex::new((0, from_fn(|nth| f64::from(TUNABLES[nth].value))));
        let lock = || state.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        (0..pairs).into_par_iter().try_for_each(|number| {
            let (mut random, centre) = (random(self.seed, number), lock().1);
            let steps: Values = from_fn(|nth| TUNABLES[nth].step * if random.random() { 1 } else { -1 });
            let [plus, minus] = [1, -1].map(|sign| from_fn(|nth| rounded(centre)[nth] + sign * steps[nth]));
            let opening = self.opening(&mut random)?;
            let lead = self.play(&opening, [plus, minus])? - self.play(&opening, [minus, plus])?;
            let (played, values) = &mut *lock();
            let rate = GAIN / (f64::from(*played) + PRIOR_PAIRS);
            values.iter_mut().zip(steps).for_each(|(value, step)| *value += rate * lead * f64::from(step));
            *played += 1;
            report(*played, rounded(*values));
            Ok(())
        })
    }

    fn engine(&self) -> Engine {
        Engine::new(Options::new().network(self.network.clone()).table_bytes(Some(8 << 20)))
    }

    fn opening(&self, random: &mut impl Rng) -> Result<Game> {
        let (league, mut engine) = (*self.leagues.choose(random).expect("there is a league"), self.engine());
        loop {
            let game = random_opening(league, random);
            if Score::from(engine.search(&game, &Limits::new().nodes(SCREEN.0))?.evaluation).points().abs() < SCREEN.1 {
                return Ok(game);
            }
        }
    }

    /// The points of the first side, which is to move. A game that is cut short counts by its win rate.
    fn play(&self, opening: &Game, sides: [Values; 2]) -> Result<f64> {
        let (mut game, mut engines, mut scores) = (opening.clone(), [self.engine(), self.engine()], Vec::new());
        loop {
            match game.outcome() {
                Some(Outcome::Win(winner)) => return Ok(f64::from(winner == opening.to_move())),
                Some(_) => return Ok(0.5),
                None => {}
            }
            let side = scores.len() % 2;
            set_tunables(sides[side]);
            let report = engines[side].search(&game, &Limits::new().move_time(self.move_time))?;
            scores.push(Score::from(report.evaluation).points() * [1, -1][side]);
            if let Some(score) = adjudicated(&scores) {
                return Ok(Evaluation::Estimate(score).win_rate());
            }
            game.play(report.best_move)?;
        }
    }
}

fn rounded(values: [f64; TUNABLES.len()]) -> Values {
    values.map(|value| value.round() as i32)
}
