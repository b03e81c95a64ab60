//! The network in floats: one sample forwards to its loss, and backwards to its gradient.

use bytemuck::{Pod, Zeroable};
use pentad::unstable::Pattern;
use pentad::unstable::features::{CONTEXTS, NEARNESS};
use pentad::unstable::layers::{CHANNELS, HIDDEN, POOL_DIVISOR, SECOND, VIEW};

use crate::lines::{LineLayer, Lines};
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
    pub lines: LineLayer,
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
    d_points: Vec<Row>,
    lines: Lines,
    /// The mover's view of each candidate, once it has read any lines.
    informed: Vec<[f32; VIEW]>,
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
        if let Some(links) = &sample.links {
            self.lines.forward(&net.lines, links, &self.points);
            bias = dense(&net.lines.hidden, bias, &self.lines.pooled);
        }
        for context in sample.contexts {
            add_scaled(&mut bias, &head.contexts[context], 1.0);
        }
        self.hidden = rectified(dense(&head.hidden, bias, self.pooled.as_flattened()));
        self.second = rectified(dense(&head.second, head.second_bias, &self.hidden));
        self.value = dot(&head.value, &self.second) + head.value_bias;
        self.taste = dense(&head.policy, head.policy_bias, &self.hidden);
        self.rate_candidates(net, sample);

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
            set_clipped_sum(mine, &ours[..VIEW], &theirs[VIEW..], 1.0);
            set_clipped_sum(yours, &theirs[..VIEW], &ours[VIEW..], 1.0);
            add_scaled(&mut pooled, point, share(kind));
        }
        self.pooled = bytemuck::cast(pooled);
    }

    fn rate_candidates(&mut self, net: &Flat, sample: &Sample) {
        self.informed.clear();
        self.policy.clear();
        for (nth, candidate) in sample.candidates.iter().enumerate() {
            let point = &self.points[usize::from(candidate.kind)];
            let view = match &sample.links {
                Some(links) => self.lines.inform(&net.lines, &links.reads[nth], point),
                None => std::array::from_fn(|i| point[i]),
            };
            let [last, before] = candidate.nearness.map(usize::from);
            self.policy.push(dot(&self.taste, &view) + net.head.nearness[0][last] + net.head.nearness[1][before]);
            self.informed.push(view);
        }
        let top = self.policy.iter().copied().fold(f32::MIN, f32::max);
        let norm = top + self.policy.iter().map(|logit| (logit - top).exp()).sum::<f32>().ln();
        self.policy.iter_mut().for_each(|logit| *logit -= norm);
    }

    /// Adds the gradient of the sample that last went forwards.
    pub fn backward(&mut self, net: &Flat, sample: &Sample, gradient: &mut Flat) {
        self.d_points.clear();
        self.d_points.resize(sample.kinds.len(), [0.0; CHANNELS]);
        let d_taste = self.policy_backward(net, sample, gradient);
        let d_hidden = self.heads_backward(&net.head, sample, &d_taste, &mut gradient.head);

        if let Some(links) = &sample.links {
            let to = &mut gradient.lines;
            let d_lines = dense_backward(&net.lines.hidden, &mut to.hidden, &self.lines.pooled, &d_hidden);
            self.lines.backward(&net.lines, links, &self.points, &d_lines, to, &mut self.d_points);
        }
        let to = &mut gradient.head;
        let d_pooled = dense_backward(&net.head.hidden, &mut to.hidden, self.pooled.as_flattened(), &d_hidden);
        self.points_backward(sample, &d_pooled, &mut gradient.embeddings);
    }

    /// Returns the gradient of the hidden layer's sums.
    fn heads_backward(&self, head: &Head, sample: &Sample, d_taste: &[f32; VIEW], to: &mut Head) -> [f32; HIDDEN] {
        let d_value = sigmoid(self.value) - sample.target;
        to.value_bias += d_value;
        add_scaled(&mut to.value, &self.second, d_value);
        let d_second = where_active(head.value.map(|weight| weight * d_value), &self.second);
        add_scaled(&mut to.second_bias, &d_second, 1.0);
        add_scaled(&mut to.policy_bias, d_taste, 1.0);

        let mut d_hidden = dense_backward(&head.second, &mut to.second, &self.hidden, &d_second);
        add_scaled(&mut d_hidden, &dense_backward(&head.policy, &mut to.policy, &self.hidden, d_taste), 1.0);
        let d_hidden = where_active(d_hidden, &self.hidden);
        for context in sample.contexts {
            add_scaled(&mut to.contexts[context], &d_hidden, 1.0);
        }
        d_hidden
    }

    fn points_backward(&self, sample: &Sample, d_pooled: &Row, to: &mut [Row; Pattern::COUNT]) {
        for ((kind, point), &(mut d_point)) in sample.kinds.iter().zip(&self.points).zip(&self.d_points) {
            add_scaled(&mut d_point, d_pooled, share(kind));
            keep_unclipped(&mut d_point, point, 1.0);
            add_scaled(&mut to[usize::from(kind.rows[0])], &d_point, 1.0);
            let theirs = &mut to[usize::from(kind.rows[1])];
            add_scaled(&mut theirs[..VIEW], &d_point[VIEW..], 1.0);
            add_scaled(&mut theirs[VIEW..], &d_point[..VIEW], 1.0);
        }
    }

    /// Returns the gradient of the taste.
    fn policy_backward(&mut self, net: &Flat, sample: &Sample, to: &mut Flat) -> [f32; VIEW] {
        let mut d_taste = [0.0; VIEW];
        let Some(chosen) = sample.chosen else { return d_taste };
        for (nth, (candidate, view)) in sample.candidates.iter().zip(&self.informed).enumerate() {
            let d_logit = POLICY_WEIGHT * (self.policy[nth].exp() - f32::from(nth == chosen));
            to.head.nearness[0][usize::from(candidate.nearness[0])] += d_logit;
            to.head.nearness[1][usize::from(candidate.nearness[1])] += d_logit;
            add_scaled(&mut d_taste, view, d_logit);
            let mut d_view = self.taste.map(|weight| weight * d_logit);
            keep_unclipped(&mut d_view, view, f32::MAX);
            add_scaled(&mut self.d_points[usize::from(candidate.kind)][..VIEW], &d_view, 1.0);
            if let Some(links) = &sample.links {
                self.lines.inform_backward(&net.lines, &links.reads[nth], &d_view, &mut to.lines);
            }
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
