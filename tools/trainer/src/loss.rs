//! How far the network is from the labels of a batch, and the gradient of that.

use pentad::unstable::{CHANNELS, CellMap, CellSet};
use rayon::prelude::*;

use crate::features::Extractor;
use crate::model::Model;
use crate::sample::{Sample, candidates, needs_evaluation, sigmoid};
use crate::tree::softmax;

/// Kullback-Leibler divergences from the labels: the mean over the samples that have each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    pub value: f32,
    pub policy: f32,
}

/// What the network makes of one sample. It is all NaN where the value is not the network's to give.
#[derive(Clone, Copy)]
pub struct Reading {
    /// That of the win rate.
    pub logit: f32,
    pub hidden: [f32; CHANNELS],
}

pub struct BatchResult {
    pub losses: Losses,
    pub readings: Vec<Reading>,
    /// That of the value's loss plus the weighted policy's, if it was asked for.
    pub gradient: Vec<f32>,
}

/// With a weight for the policy, it finds the gradient too.
pub fn evaluate(weights: &[f32], samples: &[Sample], policy_weight: Option<f32>) -> BatchResult {
    let share = |has: fn(&&Sample) -> bool| 1.0 / samples.iter().filter(has).count().max(1) as f32;
    let shares = Losses { value: share(|sample| sample.win_rate.is_some()), policy: share(|s| !s.policy.is_empty()) };
    let part = |samples: &[Sample]| {
        let (mut model, mut extractor, mut losses) = (Model::new(weights), Extractor::new(), Losses::default());
        let learn = |sample| learn(&mut model, &mut extractor, sample, shares, policy_weight, &mut losses);
        let readings: Vec<_> = samples.iter().map(learn).collect();
        (model, losses, readings)
    };
    let parts: Vec<_> =
        samples.par_chunks(samples.len().div_ceil(rayon::current_num_threads()).max(1)).map(part).collect();
    let mut gradient = vec![0.0; policy_weight.map_or(0, |_| weights.len())];
    const STRETCH: usize = 1 << 14;
    gradient.par_chunks_mut(STRETCH).enumerate().for_each(|(nth, sums)| {
        for (model, ..) in &parts {
            sums.iter_mut().zip(&model.tape.weight_gradients()[nth * STRETCH..]).for_each(|(sum, term)| *sum += term);
        }
    });
    let total = |loss: fn(&Losses) -> f32| parts.iter().map(|(_, losses, _)| loss(losses)).sum();
    let losses = Losses { value: total(|losses| losses.value), policy: total(|losses| losses.policy) };
    BatchResult { losses, readings: parts.into_iter().flat_map(|(.., readings)| readings).collect(), gradient }
}

/// Adds a sample's shares to the losses and the gradient.
fn learn(
    model: &mut Model,
    extractor: &mut Extractor,
    sample: &Sample,
    shares: Losses,
    policy_weight: Option<f32>,
    losses: &mut Losses,
) -> Reading {
    let mut board = sample.board();
    if !needs_evaluation(&board) {
        return Reading { logit: f32::NAN, hidden: [f32::NAN; _] };
    }
    let cells = candidates(&mut board);
    let outputs = model.predict(&extractor.features(&board, &cells));
    let logit = model.tape.total(outputs.value);
    let mut slopes = Vec::with_capacity(1 + outputs.policy.len());
    if let Some(target) = sample.win_rate {
        losses.value += shares.value * (divergence(target, sigmoid(logit)) + divergence(1.0 - target, sigmoid(-logit)));
        slopes.push((outputs.value, shares.value * (sigmoid(logit) - target)));
    }
    let policy = softmax(outputs.policy.iter().map(|&slot| model.tape.total(slot)).collect());
    for ((&slot, said), target) in outputs.policy.iter().zip(policy).zip(policy_targets(sample, &cells)) {
        losses.policy += shares.policy * divergence(target, said);
        slopes.push((slot, shares.policy * policy_weight.unwrap_or(0.0) * (said - target)));
    }
    if policy_weight.is_some() {
        model.tape.backward(slopes.into_iter());
    }
    Reading { logit, hidden: model.tape.vector(outputs.hidden).0 }
}

/// A probability for each of `cells`, or nothing if the label names none of them.
pub fn policy_targets(sample: &Sample, cells: &CellSet) -> Vec<f32> {
    let mut labelled = CellMap::<f32>::default();
    sample.policy.iter().for_each(|&(point, probability)| labelled[point.into()] = probability);
    let sum: f32 = cells.iter().map(|cell| labelled[cell]).sum();
    cells.iter().filter(|_| sum > 0.0).map(|cell| labelled[cell] / sum).collect()
}

fn divergence(target: f32, said: f32) -> f32 {
    if target > 0.0 { target * (target / said.max(1e-12)).ln() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use pentad::unstable::weights::{POLICY_PER_LOGIT, SCORE_PER_LOGIT, TENSORS};
    use pentad::unstable::{NetworkFile, Position};
    use pentad::{Game, Network};

    use super::*;
    use crate::header::GameId;
    use crate::quantise::dequantise;
    use crate::selfplay::tests::quick_play;

    fn samples(games: u32) -> Vec<Sample> {
        let samples =
            (0..games).flat_map(|number| quick_play().game(GameId { seed: 1, number }).unwrap().record.samples());
        samples.filter(|sample| needs_evaluation(&sample.board())).collect()
    }

    #[test]
    fn the_floats_agree_with_the_engine() {
        let (network, mut model) = (Network::default(), Model::new(&dequantise(&NetworkFile::built_in())));
        for sample in samples(30) {
            let mut position = Position::new(&Game::new(sample.league.rule, sample.league.size), &network);
            sample.moves.iter().for_each(|&point| position.make(point.into()));
            let (cells, mut policy) = (candidates(position.scratch_board()), CellMap::<i32>::default());
            position.rate_moves(&cells, |cell, points| policy[cell] = points);
            let outputs = model.predict(&Extractor::new().features(&sample.board(), &cells));
            let error =
                |slot, points: i32, per_logit: i32| (model.tape.total(slot) - points as f32 / per_logit as f32).abs();
            assert!(error(outputs.value, position.evaluate().points(), SCORE_PER_LOGIT) < 0.1, "{sample:?}");
            for (cell, &slot) in cells.iter().zip(&outputs.policy) {
                assert!(error(slot, policy[cell], POLICY_PER_LOGIT) < 0.2, "{cell:?} in {sample:?}");
            }
        }
    }

    #[test]
    fn the_gradient_of_each_tensor_matches_the_change_in_the_loss() {
        let (weights, mut samples) = (dequantise(&NetworkFile::built_in()), samples(3));
        // On fair labels the errors cancel, and may leave the value's bias no slope to measure.
        samples.iter_mut().for_each(|sample| sample.win_rate = sample.win_rate.map(|rate| rate / 2.0));
        // Off the integers' grid, where sums lie exactly on the edge of a clip.
        let weights: Vec<_> = (0..).zip(weights).map(|(nth, weight)| weight + 1e-3 * (nth as f32).sin()).collect();
        let (gradient, mut start) = (evaluate(&weights, &samples, Some(0.5)).gradient, 0);
        for tensor in TENSORS {
            let range = start..start + tensor.row_count() * CHANNELS;
            start = range.end;
            // These are fitted after the training.
            if tensor.name.starts_with("uncertainty") {
                continue;
            }
            let length = gradient[range.clone()].iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_after = |distance: f32| {
                let mut moved = weights.clone();
                range.clone().for_each(|i| moved[i] += distance * gradient[i] / length);
                let losses = evaluate(&moved, &samples, None).losses;
                losses.value + 0.5 * losses.policy
            };
            let step = 1e-4 / length;
            let slope = (loss_after(step) - loss_after(-step)) / (2.0 * step);
            assert!((slope / length - 1.0).abs() < 0.1, "{}: {slope} against {length}", tensor.name);
        }
    }
}
