//! The network in floats: one sample forwards to its loss, and backwards to its gradient.

use bytemuck::{Pod, Zeroable};
use pentad::unstable::Pattern;
use pentad::unstable::features::{CONTEXTS, NEARNESS};
use pentad::unstable::layers::{CHANNELS, HIDDEN, POOL_DIVISOR, SECOND, VIEW};

use crate::sample::{PointKind, Sample, sigmoid};
use crate::vector::{add_scaled, dot, keep_unclipped, set_clipped_sum};

/// The policy's share of the loss, beside the value's.
const POLICY_WEIGHT: f32 = 0.2;

/// A pattern's part in its own colour's view, and then in the other's.
pub type Row = [f32; CHANNELS];

/// The engine's `Head`, in floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub hidden: [[f32; CHANNELS]; HIDDEN],
    pub second: [[f32; HIDDEN]; SECOND],
    pub policy: [[f32; HIDDEN]; VIEW],
    pub value: [f32; SECOND],
    pub contexts: [[f32; HIDDEN]; CONTEXTS],
    pub second_bias: [f32; SECOND],
    pub policy_bias: [f32; VIEW],
    pub nearness: [[f32; NEARNESS]; 2],
    pub value_bias: f32,
}

/// A network in the engine's shape, or a gradient of one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flat {
    pub embeddings: [Row; Pattern::COUNT],
    pub head: Head,
}

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    value: f64,
    positions: u64,
    policy: f64,
    choices: u64,
}

impl Loss {
    pub fn add(&mut self, other: Self) {
        *self = Self {
            value: self.value + other.value,
            positions: self.positions + other.positions,
            policy: self.policy + other.policy,
            choices: self.choices + other.choices,
        };
    }

    pub fn positions(self) -> u64 {
        self.positions
    }

    /// The means of the value's loss and of the policy's.
    pub fn means(self) -> [f64; 2] {
        [self.value / self.positions.max(1) as f64, self.policy / self.choices.max(1) as f64]
    }

    /// What the gradient is the gradient of.
    #[cfg(test)]
    pub fn objective(self) -> f64 {
        self.value + f64::from(POLICY_WEIGHT) * self.policy
    }
}

/// The activations of the last sample, in buffers that are used again.
#[derive(Default)]
pub struct Pass {
    /// Both views of each kind of point, clipped.
    points: Vec<Row>,
    /// For each kind of point, its logit, and later the gradient of that.
    appeal: Vec<f32>,
    /// For each candidate, the log of its probability.
    pub policy: Vec<f32>,
    /// The logit of the win rate.
    pub value: f32,
    pooled: [[f32; VIEW]; 2],
    hidden: [f32; HIDDEN],
    second: [f32; SECOND],
    taste: [f32; VIEW],
}

impl Pass {
    pub fn forward(&mut self, net: &Flat, sample: &Sample) -> Loss {
        let head = &net.head;
        self.pool(net, &sample.kinds);
        let mut bias = [0.0; HIDDEN];
        for context in sample.contexts {
            add_scaled(&mut bias, &head.contexts[context], 1.0);
        }
        self.hidden = rectified(dense(&head.hidden, bias, self.pooled.as_flattened()));
        self.second = rectified(dense(&head.second, head.second_bias, &self.hidden));
        self.value = dot(&head.value, &self.second) + head.value_bias;
        self.taste = dense(&head.policy, head.policy_bias, &self.hidden);
        self.rate_candidates(head, sample);

        let softplus = self.value.max(0.0) + (-self.value.abs()).exp().ln_1p();
        Loss {
            value: (softplus - sample.target * self.value).into(),
            positions: 1,
            policy: sample.chosen.map_or(0.0, |chosen| -self.policy[chosen]).into(),
            choices: sample.chosen.is_some().into(),
        }
    }

    fn pool(&mut self, net: &Flat, kinds: &[PointKind]) {
        let mut pooled = [0.0; CHANNELS];
        self.points.resize(kinds.len(), [0.0; CHANNELS]);
        for (point, kind) in self.points.iter_mut().zip(kinds) {
            let (ours, theirs) =
                (&net.embeddings[usize::from(kind.rows[0])], &net.embeddings[usize::from(kind.rows[1])]);
            let (mine, yours) = point.split_at_mut(VIEW);
            set_clipped_sum(mine, &ours[..VIEW], &theirs[VIEW..]);
            set_clipped_sum(yours, &theirs[..VIEW], &ours[VIEW..]);
            add_scaled(&mut pooled, point, share(kind));
        }
        self.pooled = bytemuck::cast(pooled);
    }

    fn rate_candidates(&mut self, head: &Head, sample: &Sample) {
        self.appeal.clear();
        for point in &self.points {
            self.appeal.push(dot(&self.taste, &point[..VIEW]));
        }
        self.policy.clear();
        self.policy.extend(sample.candidates.iter().map(|candidate| {
            let [last, before] = candidate.nearness.map(usize::from);
            self.appeal[usize::from(candidate.kind)] + head.nearness[0][last] + head.nearness[1][before]
        }));
        let top = self.policy.iter().copied().fold(f32::MIN, f32::max);
        let norm = top + self.policy.iter().map(|logit| (logit - top).exp()).sum::<f32>().ln();
        self.policy.iter_mut().for_each(|logit| *logit -= norm);
    }

    /// Adds the gradient of the sample that last went forwards.
    pub fn backward(&mut self, net: &Flat, sample: &Sample, gradient: &mut Flat) {
        let (head, to) = (&net.head, &mut gradient.head);
        let d_taste = self.policy_backward(sample, to);
        let d_value = sigmoid(self.value) - sample.target;
        to.value_bias += d_value;
        add_scaled(&mut to.value, &self.second, d_value);
        let d_second = where_active(head.value.map(|weight| weight * d_value), &self.second);
        add_scaled(&mut to.second_bias, &d_second, 1.0);
        add_scaled(&mut to.policy_bias, &d_taste, 1.0);

        let mut d_hidden = dense_backward(&head.second, &mut to.second, &self.hidden, &d_second);
        add_scaled(&mut d_hidden, &dense_backward(&head.policy, &mut to.policy, &self.hidden, &d_taste), 1.0);
        let d_hidden = where_active(d_hidden, &self.hidden);
        for context in sample.contexts {
            add_scaled(&mut to.contexts[context], &d_hidden, 1.0);
        }
        let d_pooled = dense_backward(&head.hidden, &mut to.hidden, self.pooled.as_flattened(), &d_hidden);

        for ((kind, point), &d_appeal) in sample.kinds.iter().zip(&self.points).zip(&self.appeal) {
            let mut d_point = [0.0; CHANNELS];
            add_scaled(&mut d_point, &d_pooled, share(kind));
            add_scaled(&mut d_point[..VIEW], &self.taste, d_appeal);
            keep_unclipped(&mut d_point, point);
            add_scaled(&mut gradient.embeddings[usize::from(kind.rows[0])], &d_point, 1.0);
            let theirs = &mut gradient.embeddings[usize::from(kind.rows[1])];
            add_scaled(&mut theirs[..VIEW], &d_point[VIEW..], 1.0);
            add_scaled(&mut theirs[VIEW..], &d_point[..VIEW], 1.0);
        }
    }

    /// Leaves the gradient of each kind's logit in `appeal`, and returns that of the taste.
    fn policy_backward(&mut self, sample: &Sample, to: &mut Head) -> [f32; VIEW] {
        let mut d_taste = [0.0; VIEW];
        self.appeal.fill(0.0);
        let Some(chosen) = sample.chosen else { return d_taste };
        for (nth, (candidate, log_probability)) in sample.candidates.iter().zip(&self.policy).enumerate() {
            let d_logit = POLICY_WEIGHT * (log_probability.exp() - f32::from(nth == chosen));
            self.appeal[usize::from(candidate.kind)] += d_logit;
            to.nearness[0][usize::from(candidate.nearness[0])] += d_logit;
            to.nearness[1][usize::from(candidate.nearness[1])] += d_logit;
        }
        for (point, &d_appeal) in self.points.iter().zip(&self.appeal) {
            add_scaled(&mut d_taste, &point[..VIEW], d_appeal);
        }
        d_taste
    }
}

fn share(kind: &PointKind) -> f32 {
    f32::from(kind.count) / POOL_DIVISOR as f32
}

fn dense<const IN: usize, const OUT: usize>(
    weights: &[[f32; IN]; OUT],
    mut bias: [f32; OUT],
    input: &[f32],
) -> [f32; OUT] {
    for (output, row) in bias.iter_mut().zip(weights) {
        *output += dot(row, input);
    }
    bias
}

/// Adds to the gradient of the weights, and returns that of the input.
fn dense_backward<const IN: usize, const OUT: usize>(
    weights: &[[f32; IN]; OUT],
    d_weights: &mut [[f32; IN]; OUT],
    input: &[f32],
    d_output: &[f32; OUT],
) -> [f32; IN] {
    let mut d_input = [0.0; IN];
    for i in 0..OUT {
        add_scaled(&mut d_weights[i], &input[..IN], d_output[i]);
        add_scaled(&mut d_input, &weights[i], d_output[i]);
    }
    d_input
}

fn rectified<const N: usize>(values: [f32; N]) -> [f32; N] {
    where_active(values, &values)
}

fn where_active<const N: usize>(mut values: [f32; N], activations: &[f32; N]) -> [f32; N] {
    for i in 0..N {
        values[i] = if activations[i] > 0.0 { values[i] } else { 0.0 };
    }
    values
}
