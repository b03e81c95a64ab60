//! Steps of AdamW on batches of samples.

use bytemuck::{Pod, Zeroable};
use pentad::unstable::Pattern;
use rayon::prelude::*;

use crate::model::{Model, floats, floats_mut, round_embeddings};
use crate::pass::{Flat, Loss, Pass};
use crate::sample::Sample;

/// A batch is always cut the same way, so that the result does not depend on the number of threads.
const SLICES: usize = 4;
const DECAY: f32 = 0.02;
/// Remainders decay faster, so that a rare pattern stays near what its parts say.
const REMAINDER_DECAY: f32 = 0.5;
const BETAS: [f32; 2] = [0.9, 0.995];

/// All that a checkpoint must hold to go on exactly.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    pub model: Model,
    pub mean: Model,
    pub variance: Model,
    pub steps: u32,
}

pub struct Learner {
    pub state: Box<State>,
    flat: Box<Flat>,
    slice_gradients: Vec<Box<Flat>>,
    gradient: Box<Model>,
}

impl Learner {
    pub fn new(model: &Model) -> Self {
        let mut state: Box<State> = bytemuck::zeroed_box();
        floats_mut(&mut state.model).copy_from_slice(floats(model));
        let slice_gradients = (0..SLICES).map(|_| bytemuck::zeroed_box()).collect();
        Self { state, flat: bytemuck::zeroed_box(), slice_gradients, gradient: bytemuck::zeroed_box() }
    }

    /// Learns from one batch. Only the remainders that it touches move.
    pub fn step(&mut self, batch: &[Sample], rate: f32) -> Loss {
        let rows = touched_rows(batch);
        self.state.model.flatten_into(&mut self.flat, rows.iter().copied());
        round_embeddings(&mut self.flat, rows.iter().copied());
        let loss = self.find_gradient(batch, &rows);
        let State { model, mean, variance, steps } = &mut *self.state;
        *steps += 1;
        let [first, second] = BETAS.map(|beta| 1.0 - beta.powi(*steps as i32));
        let adam = Adam { rate, correction: second.sqrt() / first };
        let shared = [&mut model.shared, &mut mean.shared, &mut variance.shared].map(floats_mut);
        adam.update(shared, floats(&self.gradient.shared), DECAY);
        model.shared.lines.restrain();
        for row in rows {
            let own = [&mut model.remainders[row], &mut mean.remainders[row], &mut variance.remainders[row]];
            adam.update(own.map(floats_mut), &self.gradient.remainders[row], REMAINDER_DECAY);
        }
        loss
    }

    fn find_gradient(&mut self, batch: &[Sample], rows: &[usize]) -> Loss {
        let slices = batch.par_chunks(batch.len().div_ceil(SLICES)).zip(&mut self.slice_gradients);
        let losses: Vec<_> =
            slices.map(|(slice, gradient)| run(&self.flat, slice, Some(gradient), |_, _| {})).collect();
        self.gradient.gather(&mut self.slice_gradients, rows);
        let mut total = Loss::default();
        losses.into_iter().for_each(|loss| total.add(loss));
        total
    }
}

/// Passes samples forwards, shows each to `inspect`, and adds up their gradient if asked.
pub fn run(
    net: &Flat,
    samples: &[Sample],
    mut gradient: Option<&mut Flat>,
    mut inspect: impl FnMut(&Sample, &Pass),
) -> Loss {
    let (mut pass, mut loss) = (Pass::default(), Loss::default());
    for sample in samples {
        loss.add(pass.forward(net, sample));
        inspect(sample, &pass);
        if let Some(gradient) = gradient.as_deref_mut() {
            pass.backward(net, sample, gradient);
        }
    }
    loss
}

fn touched_rows(batch: &[Sample]) -> Vec<usize> {
    let mut touched = [false; Pattern::COUNT];
    for kind in batch.iter().flat_map(|sample| &sample.kinds) {
        kind.rows.into_iter().for_each(|row| touched[usize::from(row)] = true);
    }
    (0..Pattern::COUNT).filter(|&row| touched[row]).collect()
}

#[derive(Clone, Copy)]
struct Adam {
    rate: f32,
    /// Makes up for moments that start at zero.
    correction: f32,
}

impl Adam {
    /// The gradient is a sum over the batch, so this is small beside any that matters. It also keeps
    /// the moments of idle weights from sinking into slow subnormal floats.
    const EPSILON: f32 = 1e-3;

    fn update(self, [weights, means, variances]: [&mut [f32]; 3], gradients: &[f32], decay: f32) {
        for (((weight, mean), variance), gradient) in weights.iter_mut().zip(means).zip(variances).zip(gradients) {
            *mean = BETAS[0] * *mean + (1.0 - BETAS[0]) * (gradient + 1e-12);
            *variance = BETAS[1] * *variance + (1.0 - BETAS[1]) * (gradient * gradient + Self::EPSILON * Self::EPSILON);
            *weight -= self.rate * (self.correction * *mean / variance.sqrt() + decay * *weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use pentad::unstable::Position;
    use pentad::unstable::layers::{DENSE_ONE, POLICY_PER_LOGIT, SCORE_PER_LOGIT};
    use pentad::{Game, Network};

    use super::*;
    use crate::deal::random;
    use crate::pass::Head;
    use crate::record::Record;
    use crate::sample::{Lesson, Replay, rated_cells, samples};
    use crate::selfplay::tests::quick_games;

    /// A learner that has had this many steps on the samples of some games.
    fn trained(steps: usize, lines: bool) -> (Learner, Vec<Record>, Vec<Sample>) {
        let games = quick_games(24);
        let batch: Vec<_> = games.iter().flat_map(|game| samples(game, Lesson { hindsight: 1.0, lines })).collect();
        let mut learner = Learner::new(&Model::random(&mut random(1, 0)));
        (0..steps).for_each(|_| _ = learner.step(&batch, 0.003));
        (learner, games, batch)
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const STEP: f32 = 2e-3;
        let (mut learner, _, batch) = trained(5, true);
        let (batch, rows) = (&batch[..60], touched_rows(&batch[..60]));
        // Rows that this batch does not touch would keep their gradient from the last.
        learner.gradient = bytemuck::zeroed_box();
        let find_unrounded = |learner: &mut Learner| {
            learner.state.model.flatten_into(&mut learner.flat, rows.iter().copied());
            learner.find_gradient(batch, &rows)
        };
        find_unrounded(&mut learner);
        let analytic = floats(&*learner.gradient).to_vec();
        let mut checked: Vec<_> = (0..analytic.len()).filter(|&i| analytic[i].abs() > 0.05).step_by(11).collect();
        // The head and the line layer end in small fields, which a stride would miss.
        let lines = analytic.len() - floats(&learner.gradient.shared.lines).len();
        let small = (lines - 120..lines).chain(analytic.len() - 16..analytic.len());
        checked.extend(small.filter(|&i| analytic[i].abs() > 0.05));
        let mut objective = |i: usize, step: f32| {
            let weight = floats(&learner.state.model)[i];
            floats_mut(&mut learner.state.model)[i] = weight + step;
            let loss = find_unrounded(&mut learner);
            floats_mut(&mut learner.state.model)[i] = weight;
            loss.objective()
        };
        let centre = objective(0, 0.0);
        // Near the kink of a clipped channel the slopes on the two sides differ, and the truth lies between.
        let mut is_close = |i: usize| {
            let [left, right] = [-STEP, STEP].map(|step| ((objective(i, step) - centre) / f64::from(step)) as f32);
            let slack = 0.01 + 0.03 * analytic[i].abs();
            (left.min(right) - slack..left.max(right) + slack).contains(&analytic[i])
        };
        let close = checked.iter().filter(|&&i| is_close(i)).count();
        assert!(checked.len() > 200 && close * 100 >= checked.len() * 99, "{close} of {}", checked.len());
    }

    #[test]
    fn steps_lower_both_losses() {
        let (mut learner, _, batch) = trained(0, false);
        let losses: Vec<_> = (0..150).map(|_| learner.step(&batch, 0.003).means()).collect();
        assert!(losses[149][0] < 0.9 * losses[0][0] && losses[149][1] < 0.9 * losses[0][1], "{losses:?}");
    }

    #[test]
    fn the_engines_integers_agree_with_the_floats() {
        compare_with_the_engine(false, 0.3);
    }

    #[test]
    fn they_agree_with_a_line_layer_too() {
        // Each gate's product is rounded too, and this overtrained network's logits span about 100.
        compare_with_the_engine(true, 1.5);
    }

    fn compare_with_the_engine(lines: bool, logit_tolerance: f32) {
        const SCORE_TOLERANCE: f32 = 10.0;
        let (learner, games, _) = trained(120, lines);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, learner.state.model.quantise(lines).encode("test")).unwrap();
        let (network, mut flat) = (Network::load(&file).unwrap(), learner.state.model.flatten());
        // Rounding these shifts all scores by a few points that differ with the games, and would hide a small fault.
        let Head { hidden, second, policy, value, .. } = &mut flat.head;
        let layers = [hidden.as_flattened_mut(), second.as_flattened_mut(), policy.as_flattened_mut(), value];
        for weights in layers.into_iter().chain([flat.lines.hidden.as_flattened_mut()]) {
            weights.iter_mut().for_each(|weight| *weight = (*weight * DENSE_ONE as f32).round() / DENSE_ONE as f32);
        }
        let mut pass = Pass::default();
        let mut widest = 0;
        for game in &games {
            let (mut replay, mut position) =
                (Replay::new(game), Position::new(&Game::new(game.rule, game.size), &network));
            game.opening.iter().for_each(|&point| position.make(point.into()));
            for &(point, _) in &game.moves {
                pass.forward(&flat, &replay.sample(None, 0.5, 0.5, lines));
                let score = position.evaluate().points();
                assert!(
                    (score as f32 - pass.value * SCORE_PER_LOGIT as f32).abs() < SCORE_TOLERANCE,
                    "{score} {}",
                    pass.value
                );
                widest = widest.max(score.abs());

                // The two policies may differ by a constant.
                let mut gaps = Vec::new();
                position.rate_moves(&rated_cells(&replay.board), |_, policy| {
                    gaps.push(policy as f32 / POLICY_PER_LOGIT as f32 - pass.policy[gaps.len()]);
                });
                assert!(gaps.iter().all(|gap| (gap - gaps[0]).abs() < logit_tolerance), "{gaps:?}");
                replay.play(point.into());
                position.make(point.into());
            }
        }
        assert!(widest > 100, "the scores are too small to show a fault of scale");
    }
}
