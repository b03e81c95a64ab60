//! The tensors of the network. `docs/architecture.md` tells how they work together.

use bytemuck::{Pod, Zeroable};

use super::classes::ClassPair;
use super::features::{CONTEXTS, NEARNESS, REGION_KINDS};
use super::matrix::{MATRIX_ONE, interleave};
use super::nodes::{REACH, WINDOWS};
use super::simd::{Block, CHANNELS, Simd};
use crate::board::{Pattern, Patterns};
use crate::game::Color;

/// 1.0 in a view, and the level at which it is clipped.
pub const VIEW_ONE: i16 = 512;
/// 1.0 in every other activation, and in a bias.
pub const ACTIVATION_ONE: i16 = 256;
/// 1.0 in a gate, which stays just short of it.
const GATE_ONE: i32 = 1 << 15;
/// A sum over points is divided by this.
pub const POOL_DIVISOR: i16 = 8;
/// The level at which a node of the threat graph is clipped.
pub const NODE_CEILING: i16 = 6;
/// Points of score in a logit of win rate.
pub const SCORE_PER_LOGIT: i32 = 200;
/// Points of policy in a logit of a move's probability.
pub const POLICY_PER_LOGIT: i32 = 64;

/// What a file says of one tensor.
#[derive(Clone, Copy, Debug)]
pub struct Tensor {
    /// Its name.
    pub name: &'static str,
    /// Its shape, without the channels of a row.
    pub rows: &'static [usize],
    /// The integer that stands for 1.0.
    #[cfg_attr(not(feature = "unstable"), expect(dead_code, reason = "only the trainer converts"))]
    pub one: i32,
}

impl Tensor {
    /// Its whole shape.
    pub fn shape(&self) -> Vec<usize> {
        [self.rows, &[CHANNELS]].concat()
    }

    /// How many rows it has in all.
    #[cfg(feature = "unstable")]
    pub fn row_count(&self) -> usize {
        self.rows.iter().product()
    }
}

/// Declares each tensor once, for both the struct and the list.
macro_rules! tensors {
    (@flat $rows:expr) => { $rows };
    (@flat $rows:expr, $length:expr $(, $inner:expr)*) => { tensors!(@flat $rows.as_flattened_mut() $(, $inner)*) };
    (@array) => { Row };
    (@array $length:expr $(, $inner:expr)*) => { [tensors!(@array $($inner),*); $length] };
    ($($(#[$doc:meta])* $name:ident: [$($length:expr),*] * $one:expr,)*) => {
        /// The weights, in rows of 32 channels. The engine's rows are integers, and the trainer's stand for floats.
        #[derive(Zeroable)]
        pub struct Layers<Row> {
            $($(#[$doc])* pub $name: tensors!(@array $($length),*),)*
        }

        impl<Row: Pod> Layers<Row> {
            /// From [`ROWS`] rows in the order of [`TENSORS`].
            pub fn from_rows(mut rows: impl Iterator<Item = Row>) -> Box<Self> {
                let mut layers: Box<Self> = bytemuck::zeroed_box();
                $(
                    let slots = tensors!(@flat std::slice::from_mut(&mut layers.$name) $(, $length)*);
                    slots.iter_mut().zip(&mut rows).for_each(|(slot, row)| *slot = row);
                )*
                layers
            }
        }

        /// The fields of [`Layers`], in order.
        pub const TENSORS: &[Tensor] =
            &[$(Tensor { name: stringify!($name), rows: &[$($length),*], one: $one as i32 }),*];
    };
}

tensors! {
    /// What a pattern adds to its own colour's view of the point, and to the other colour's.
    view_patterns: [Pattern::COUNT, 2] * VIEW_ONE,
    /// What a pattern adds to a node if it is the mover's, and if it is the opponent's.
    node_patterns: [2, Pattern::COUNT] * ACTIVATION_ONE,
    /// What the stones along each line add to a node.
    node_windows: [WINDOWS] * ACTIVATION_ONE,
    /// The share of a node that another hears, by their distance and by its classes along their line.
    edge_gates: [REACH, ClassPair::COUNT] * GATE_ONE,
    /// From all that a node hears, to what that adds to it.
    node_mix: [CHANNELS] * MATRIX_ONE,
    /// From the mover's view, the opponent's view and the nodes, each summed over a region.
    region: [3, CHANNELS] * MATRIX_ONE,
    /// For a corner, a side and the centre.
    region_bias: [REGION_KINDS] * ACTIVATION_ONE,
    /// From those three summed over the board, the highest of the nodes, and the sum of the regions.
    hidden: [5, CHANNELS] * MATRIX_ONE,
    /// The hidden layer's biases, of which each context adds one.
    contexts: [CONTEXTS] * ACTIVATION_ONE,
    /// From the hidden layer to the value's own.
    second: [CHANNELS] * MATRIX_ONE,
    /// Its bias.
    second_bias: [] * ACTIVATION_ONE,
    /// From that layer to the value.
    value: [] * MATRIX_ONE,
    /// The value's bias, in the first channel.
    value_bias: [] * ACTIVATION_ONE,
    /// From the hidden layer to the steps of the value's uncertainty.
    uncertainty: [] * MATRIX_ONE,
    /// Their bias, in the first channel.
    uncertainty_bias: [] * ACTIVATION_ONE,
    /// From the hidden layer to the weights that the policy gives a point's view, and its node.
    policy: [2, CHANNELS] * MATRIX_ONE,
    /// Their biases.
    policy_bias: [2] * ACTIVATION_ONE,
    /// For how a move lies to the last move, and to the one before: a channel for each way.
    nearness: [2] * POLICY_PER_LOGIT,
}

const _: () = assert!(NEARNESS == CHANNELS);

/// The rows of all the tensors.
pub const ROWS: usize = size_of::<Layers<u8>>();

/// The engine's weights, with each matrix interleaved for its products.
pub type Weights = Layers<Block>;

impl Weights {
    pub(super) fn new(rows: impl Iterator<Item = Block>) -> Box<Self> {
        let mut weights = Self::from_rows(rows);
        let Self { node_mix, region, hidden, second, policy, .. } = &mut *weights;
        [node_mix, second].into_iter().chain(region).chain(hidden).chain(policy).for_each(interleave);
        weights
    }

    /// How `color` sees a point.
    #[inline(always)]
    pub(super) fn view(&self, simd: Simd, patterns: Patterns, color: Color) -> Block {
        let (own, other) = (patterns.of(color).index(), patterns.of(!color).index());
        simd.clip(simd.add(self.view_patterns[own][0], self.view_patterns[other][1]), VIEW_ONE)
    }
}
