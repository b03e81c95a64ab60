//! Automatic differentiation over vectors of 32 floats.
//!
//! One position's work stays in the cache here. PyTorch, which takes a whole batch through each step, is five times
//! slower on this network's sparse sums.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use pentad::unstable::{CHANNELS, Simd};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; CHANNELS]);

impl Vector {
    const ZERO: Self = Self([0.0; _]);

    #[inline(always)]
    fn add(&mut self, term: impl Fn(usize) -> f32) {
        for channel in 0..CHANNELS {
            self.0[channel] += term(channel);
        }
    }
}

/// The place of a vector on the tape. The weights come first.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(pub u32);

/// Each changes its first slot. A slot is not changed once a step has read it.
#[derive(Clone, Copy)]
pub enum Step {
    /// Adds a slot times a number.
    Add(Slot, Slot, f32),
    /// Adds the product of two slots, channel by channel.
    AddProduct(Slot, Slot, Slot),
    /// Adds a slot times the matrix whose rows begin at the last slot.
    AddMatrixProduct(Slot, Slot, Slot),
    /// Takes the other slot's number in each channel where that is higher.
    Max(Slot, Slot),
    /// Holds each channel between 0 and this.
    Clip(Slot, f32),
}

pub struct Tape {
    values: Vec<Vector>,
    gradients: Vec<Vector>,
    /// The slots that outlast a position: the weights, and then the unit vectors.
    lasting: usize,
    steps: Vec<Step>,
    /// Each matrix met so far, transposed.
    transposed: Vec<(Slot, [Vector; CHANNELS])>,
}

impl Tape {
    pub fn new(weights: &[f32]) -> Self {
        let weights = weights.as_chunks().0.iter().map(|&row| Vector(row));
        let values: Vec<_> =
            weights.chain((0..CHANNELS).map(|unit| Vector(from_fn(|i| f32::from(i == unit))))).collect();
        let lasting = values.len();
        Self { gradients: vec![Vector::ZERO; lasting], values, lasting, steps: Vec::new(), transposed: Vec::new() }
    }

    /// Forgets the last position, but for what it added to the gradient of the weights.
    pub fn rewind(&mut self) {
        self.values.truncate(self.lasting);
        self.gradients.truncate(self.lasting);
        self.steps.clear();
    }

    /// The vector with a 1 in this channel.
    pub fn unit(&self, channel: usize) -> Slot {
        Slot((self.lasting - CHANNELS + channel) as u32)
    }

    /// A new vector of zeros.
    pub fn zeros(&mut self) -> Slot {
        self.values.push(Vector::ZERO);
        Slot(self.values.len() as u32 - 1)
    }

    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// What a slot holds, once the steps have run.
    pub fn vector(&self, slot: Slot) -> Vector {
        self.values[slot.0 as usize]
    }

    /// The sum of its channels.
    pub fn total(&self, slot: Slot) -> f32 {
        let (mut sums, mut width) = (self.vector(slot).0, CHANNELS);
        while width > 1 {
            width /= 2;
            (0..width).for_each(|i| sums[i] += sums[i + width]);
        }
        sums[0]
    }

    pub fn weight_gradients(&self) -> &[f32] {
        bytemuck::cast_slice(&self.gradients[..self.lasting - CHANNELS])
    }

    /// Runs the steps.
    pub fn forward(&mut self) {
        let (values, steps) = (&mut self.values[..], &self.steps);
        Simd::best().run(
            #[inline(always)]
            |_| {
                for &step in steps {
                    forward(values, step);
                }
            },
        );
    }

    /// Takes the slope of the loss by the totals of some slots, and adds to the gradient of the weights.
    pub fn backward(&mut self, slopes: impl Iterator<Item = (Slot, f32)>) {
        self.gradients.resize(self.values.len(), Vector::ZERO);
        slopes.for_each(|(slot, slope)| self.gradients[slot.0 as usize] = Vector([slope; _]));
        Simd::best().run(
            #[inline(always)]
            |_| {
                while let Some(step) = self.steps.pop() {
                    self.undo(step);
                }
            },
        );
    }

    #[inline(always)]
    fn undo(&mut self, step: Step) {
        let Self { values, gradients, transposed, .. } = self;
        let value = |slot: Slot| &values[slot.0 as usize].0;
        let (Step::Add(to, ..)
        | Step::AddProduct(to, ..)
        | Step::AddMatrixProduct(to, ..)
        | Step::Max(to, _)
        | Step::Clip(to, _)) = step;
        let slope = gradients[to.0 as usize].0;
        match step {
            Step::Add(_, from, factor) => gradients[from.0 as usize].add(|i| slope[i] * factor),
            Step::AddProduct(_, a, b) => {
                let (of_a, of_b) = (*value(a), *value(b));
                gradients[a.0 as usize].add(|i| slope[i] * of_b[i]);
                gradients[b.0 as usize].add(|i| slope[i] * of_a[i]);
            }
            Step::AddMatrixProduct(_, from, matrix) => {
                for (row, &input) in gradients[matrix.0 as usize..][..CHANNELS].iter_mut().zip(value(from)) {
                    // Left to itself, the compiler would vectorise across the rows, with slow gathers.
                    std::hint::black_box(row).add(|i| slope[i] * input);
                }
                let nth = transposed.iter().position(|&(known, _)| known == matrix).unwrap_or_else(|| {
                    transposed.push((matrix, from_fn(|i| Vector(from_fn(|j| values[matrix.0 as usize + j].0[i])))));
                    transposed.len() - 1
                });
                let back = matrix_product(&slope, &transposed[nth].1);
                gradients[from.0 as usize].add(|i| back.0[i]);
            }
            Step::Max(_, from) => {
                // Of several that tie, one takes the slope.
                let (highest, own) = (*value(to), *value(from));
                let taken: [f32; CHANNELS] = from_fn(|i| if highest[i] == own[i] { slope[i] } else { 0.0 });
                gradients[from.0 as usize].add(|i| taken[i]);
                gradients[to.0 as usize].add(|i| -taken[i]);
            }
            Step::Clip(_, ceiling) => {
                let (clipped, gradient) = (*value(to), &mut gradients[to.0 as usize].0);
                for i in 0..CHANNELS {
                    gradient[i] = if (clipped[i] > 0.0) & (clipped[i] < ceiling) { slope[i] } else { 0.0 };
                }
            }
        }
    }
}

#[inline(always)]
fn forward(values: &mut [Vector], step: Step) {
    match step {
        Step::Add(to, from, factor) => {
            let from = values[from.0 as usize].0;
            values[to.0 as usize].add(|i| from[i] * factor);
        }
        Step::AddProduct(to, a, b) => {
            let (a, b) = (values[a.0 as usize].0, values[b.0 as usize].0);
            values[to.0 as usize].add(|i| a[i] * b[i]);
        }
        Step::AddMatrixProduct(to, from, matrix) => {
            let product = matrix_product(&values[from.0 as usize].0, &values[matrix.0 as usize..][..CHANNELS]);
            values[to.0 as usize].add(|i| product.0[i]);
        }
        Step::Max(to, from) => {
            let from = values[from.0 as usize].0;
            for (to, from) in values[to.0 as usize].0.iter_mut().zip(from) {
                *to = if from > *to { from } else { *to };
            }
        }
        Step::Clip(slot, ceiling) => {
            for number in &mut values[slot.0 as usize].0 {
                let rectified = if *number > 0.0 { *number } else { 0.0 };
                *number = if rectified < ceiling { rectified } else { ceiling };
            }
        }
    }
}

#[inline(always)]
fn matrix_product(input: &[f32; CHANNELS], matrix: &[Vector]) -> Vector {
    let mut sum = Vector::ZERO;
    for (row, &input) in matrix.iter().zip(input) {
        sum.add(|i| row.0[i] * input);
    }
    sum
}
