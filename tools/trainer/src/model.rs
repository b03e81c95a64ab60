//! The weights as they are learned, and their export as integers.
//!
//! Most patterns are rare. So an embedding is learned as a sum: a part for each pair of its line
//! classes, which it shares with many others, and a remainder of its own.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use pentad::Color;
use pentad::unstable::layers::{
    self, BIAS_ONE, CHANNELS, DENSE_ONE, EMBEDDING_ONE, GATE_ONE, Matrix, POLICY_PER_LOGIT, VIEW, Weights,
};
use pentad::unstable::{ClassPair, LineClass, Pattern, PointCode};
use rand::{Rng, RngExt};

use crate::lines::LineLayer;
use crate::pass::{Flat, Head, Row};
use crate::vector::add_scaled;

const CLASSES: usize = LineClass::ALL.len();
/// The part that all suspect patterns share comes after those of the pairs.
const SUSPECT_PART: usize = CLASSES * (CLASSES + 1) / 2;
/// How much a weight counts in an embedding, by the strongest line that it stands for. A weak line
/// is on most points of the board, so a step of its weights must be far smaller.
fn scale(strongest: LineClass) -> f32 {
    match strongest {
        _ if strongest >= LineClass::Three => 0.6,
        _ if strongest >= LineClass::Two => 0.25,
        _ => 0.08,
    }
}

/// How one pattern's embedding is made up.
#[derive(Clone, Default)]
struct Formula {
    /// Each part, with its scale.
    parts: Vec<(usize, f32)>,
    remainder_scale: f32,
}

static FORMULAS: LazyLock<Vec<Formula>> = LazyLock::new(|| {
    let mut formulas = vec![Formula::default(); Pattern::COUNT];
    let all_lines = (0..CLASSES.pow(4)).map(|number| [0, 1, 2, 3].map(|digit| number / CLASSES.pow(digit) % CLASSES));
    for lines in all_lines.filter(|lines| lines.is_sorted()) {
        let part = |low: usize, high: usize| (high * (high + 1) / 2 + low, scale(LineClass::ALL[high]));
        let mut parts: Vec<_> = (0..4).flat_map(|j| (0..j).map(move |i| part(lines[i], lines[j]))).collect();
        let remainder_scale = parts.iter().map(|&(_, scale)| scale).sum::<f32>() / 2.0;
        let code = PointCode::new(lines.map(|class| LineClass::ALL[class]));
        formulas[Pattern::index_of(code, false)] = Formula { parts: parts.clone(), remainder_scale };
        parts.push((SUSPECT_PART, scale(LineClass::OpenThree)));
        formulas[Pattern::index_of(code, true)] = Formula { parts, remainder_scale };
    }
    formulas
});

/// All that is learned. The same shape holds a gradient, or a moment of the optimiser.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub remainders: [Row; Pattern::COUNT],
    pub shared: Shared,
}

/// The weights that nearly every batch touches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shared {
    parts: [Row; SUSPECT_PART + 1],
    head: Head,
    /// Last, as a checkpoint of format 1 holds each model up to here.
    pub lines: LineLayer,
}

impl Model {
    pub fn random(random: &mut impl Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let Shared { parts, head, lines } = &mut model.shared;
        let mut fill = |weights: &mut [f32], low: f32, high: f32| weights.fill_with(|| random.random_range(low..high));
        // A little above zero, so that few channels start out clipped.
        fill(parts.as_flattened_mut(), -0.1, 0.15);
        fill(head.hidden.as_flattened_mut(), -0.2, 0.2);
        fill(head.second.as_flattened_mut(), -0.3, 0.3);
        fill(head.policy.as_flattened_mut(), -0.1, 0.1);
        fill(&mut head.value, -0.3, 0.3);
        fill(head.contexts.as_flattened_mut(), 0.0, 0.1);
        fill(&mut head.second_bias, 0.0, 0.2);
        fill(&mut head.policy_bias, -0.5, 0.5);
        lines.randomise(random);
        model
    }

    /// Brings these embeddings of `flat` up to date, and all its other weights.
    pub fn flatten_into(&self, flat: &mut Flat, rows: impl IntoIterator<Item = usize>) {
        (flat.head, flat.lines) = (self.shared.head, self.shared.lines);
        for row in rows {
            let Formula { parts, remainder_scale } = &FORMULAS[row];
            flat.embeddings[row] = self.remainders[row].map(|weight| weight * remainder_scale);
            for &(part, scale) in parts {
                add_scaled(&mut flat.embeddings[row], &self.shared.parts[part], scale);
            }
        }
    }

    /// The whole network, as the engine will see it.
    pub fn flatten(&self) -> Box<Flat> {
        let mut flat = bytemuck::zeroed_box();
        self.flatten_into(&mut flat, 0..Pattern::COUNT);
        round_embeddings(&mut flat, 0..Pattern::COUNT);
        flat
    }

    /// Sets this to the sum of gradients that touch only `rows`, and clears them.
    pub fn gather(&mut self, gradients: &mut [Box<Flat>], rows: &[usize]) {
        self.shared = Shared::zeroed();
        for gradient in gradients.iter_mut() {
            collect(&mut self.shared.head, &mut gradient.head);
            collect(&mut self.shared.lines, &mut gradient.lines);
        }
        for &row in rows {
            let mut sum = [0.0; CHANNELS];
            for gradient in gradients.iter_mut() {
                add_scaled(&mut sum, &std::mem::replace(&mut gradient.embeddings[row], [0.0; CHANNELS]), 1.0);
            }
            let Formula { parts, remainder_scale } = &FORMULAS[row];
            parts.iter().for_each(|&(part, scale)| add_scaled(&mut self.shared.parts[part], &sum, scale));
            self.remainders[row] = sum.map(|gradient| gradient * remainder_scale);
        }
    }

    pub fn scale_value(&mut self, factor: f32) {
        let Head { value, value_bias, .. } = &mut self.shared.head;
        value.iter_mut().chain([value_bias]).for_each(|weight| *weight *= factor);
    }

    /// The engine's integers.
    pub fn quantise(&self, with_lines: bool) -> Weights {
        let (flat, mut weights) = (self.flatten(), Weights::zeroed());
        // The engine adds two embeddings in 16 bits.
        let embeddings = flat.embeddings.as_flattened().iter().map(|weight| weight.clamp(-31.0, 31.0));
        for (to, from) in bytemuck::cast_slice_mut(&mut weights.embeddings[..]).iter_mut().zip(embeddings) {
            *to = short(from, EMBEDDING_ONE.into());
        }
        let head = &flat.head;
        let bias = |bias: f32| (bias * BIAS_ONE as f32).round() as i32;
        *weights.head = layers::Head {
            hidden: matrix(&head.hidden),
            second: matrix(&head.second),
            policy: matrix(&head.policy),
            value: head.value.map(|weight| short(weight, DENSE_ONE)),
            contexts: head.contexts.map(|row| row.map(bias)),
            second_bias: head.second_bias.map(bias),
            policy_bias: head.policy_bias.map(bias),
            nearness: head.nearness.map(|row| row.map(|logit| short(logit, POLICY_PER_LOGIT))),
            value_bias: bias(head.value_bias),
            unused: [0; _],
        };
        weights.lines = with_lines.then(|| Box::new(quantise_lines(&flat.lines)));
        weights
    }
}

fn quantise_lines(lines: &LineLayer) -> layers::LineLayer {
    let gates = |row: [f32; VIEW]| row.map(|gate| short(gate, GATE_ONE));
    layers::LineLayer {
        feeds: ClassPair::all().map(|pair| gates(lines.feed(pair))),
        reads: [Color::Black, Color::White].map(|mover| ClassPair::all().map(|pair| gates(lines.read(pair, mover)))),
        bias: bytemuck::cast([lines.bias.map(|bias| short(bias, EMBEDDING_ONE.into())); 2]),
        hidden: matrix(&lines.hidden),
    }
}

/// A common point counts hundreds of times, and so would its rounding error. Learning with the
/// rounded embeddings lets the other weights make up for it.
pub fn round_embeddings(flat: &mut Flat, rows: impl IntoIterator<Item = usize>) {
    let one = f32::from(EMBEDDING_ONE);
    for row in rows {
        flat.embeddings[row] = flat.embeddings[row].map(|weight| (weight * one).round() / one);
    }
}

/// Adds `part` to `sum`, and clears it.
fn collect<T: Pod>(sum: &mut T, part: &mut T) {
    floats_mut(sum).iter_mut().zip(floats_mut(part)).for_each(|(sum, part)| *sum += std::mem::take(part));
}

fn matrix<const IN: usize, const PAIRS: usize, const BLOCKS: usize>(rows: &[[f32; IN]]) -> Matrix<PAIRS, BLOCKS> {
    use std::array::from_fn;
    from_fn(|pair| from_fn(|block| from_fn(|i| short(rows[16 * block + i / 2][2 * pair + i % 2], DENSE_ONE))))
}

fn short(weight: f32, one: i32) -> i16 {
    (weight * one as f32).round() as i16
}

pub fn floats<T: Pod>(weights: &T) -> &[f32] {
    bytemuck::cast_slice(std::slice::from_ref(weights))
}

pub fn floats_mut<T: Pod>(weights: &mut T) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}
