//! The network's weights, and its arithmetic in integers.
//!
//! Sums wrap, so that no file of weights can cause a panic.

use bytemuck::{Pod, Zeroable};

use super::features::{CONTEXTS, NEARNESS};
use super::simd::{Block, Simd, Sums};
use crate::board::{Change, Pattern, Patterns};
use crate::game::Color;

/// The channels in which one colour sees a point.
pub const VIEW: usize = 32;
/// Both colours' views.
pub const CHANNELS: usize = 2 * VIEW;
/// The width of the first dense layer, which value and policy share.
pub const HIDDEN: usize = 32;
/// The width of the value's own layer.
pub const SECOND: usize = 16;

/// 1.0 in an embedding, and the level at which a point's channels are clipped.
pub const EMBEDDING_ONE: i16 = 512;
/// 1.0 in a dense weight.
pub const DENSE_ONE: i32 = 1024;
/// 1.0 in an activation. They saturate at 128, which is twice what the largest board can sum to.
const ACTIVATION_ONE: i32 = 256;
/// 1.0 in a bias.
#[cfg(feature = "unstable")]
pub const BIAS_ONE: i32 = DENSE_ONE * ACTIVATION_ONE;
/// The sum over the board is divided by this.
pub const POOL_DIVISOR: i32 = 8;
/// Points of score in a logit of win rate.
pub const SCORE_PER_LOGIT: i32 = 200;
/// Points of policy in a logit of a move's probability.
pub const POLICY_PER_LOGIT: i32 = 64;

/// What one pattern adds to its own colour's view of the point, and then to the other colour's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Embedding(pub [Block; 2]);

/// A dense layer's weights: for each two inputs, a block for each 16 outputs. A block holds the two
/// weights of an output side by side.
pub type Matrix<const PAIRS: usize, const BLOCKS: usize> = [[Block; BLOCKS]; PAIRS];

/// All that comes after the sum over the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// From both views, the mover's first.
    pub hidden: Matrix<{ CHANNELS / 2 }, { HIDDEN / 16 }>,
    /// From the hidden layer.
    pub second: Matrix<{ HIDDEN / 2 }, { SECOND / 16 }>,
    /// From the hidden layer, to the weights that the policy gives a point's channels.
    pub policy: Matrix<{ HIDDEN / 2 }, { VIEW / 16 }>,
    /// The hidden layer's biases, of which three rows are added up.
    pub contexts: [[i32; HIDDEN]; CONTEXTS],
    /// The second layer's biases.
    pub second_bias: [i32; SECOND],
    /// The biases of the policy's weights.
    pub policy_bias: [i32; VIEW],
    /// Policy points for how a move lies to the last move, and to the one before.
    pub nearness: [[i16; NEARNESS]; 2],
    /// From the second layer.
    pub value: [i16; SECOND],
    /// The value's bias.
    pub value_bias: i32,
    /// Fills the last cache line.
    pub unused: [i32; 7],
}

/// The weights of a network.
#[derive(Clone)]
pub struct Weights {
    /// One for each [`Pattern::index`].
    pub embeddings: Box<[Embedding; Pattern::COUNT]>,
    /// The rest.
    pub head: Box<Head>,
}

/// Black's and White's views, summed over the board, less those of the empty board.
pub type Totals = [[i32; VIEW]; 2];

impl Weights {
    /// All zeros.
    pub fn zeroed() -> Self {
        Self { embeddings: bytemuck::zeroed_box(), head: bytemuck::zeroed_box() }
    }

    /// How `color` sees a point.
    #[inline(always)]
    pub(super) fn view(&self, simd: Simd, patterns: Patterns, color: Color) -> Block {
        let own = self.embeddings[patterns.of(color).index()].0[0];
        let other = self.embeddings[patterns.of(!color).index()].0[1];
        simd.clipped_sum(own, other, EMBEDDING_ONE)
    }

    /// `sum`, after a point has changed in the view of `color`.
    #[inline(always)]
    fn changed(&self, simd: Simd, sum: Block, change: &Change, color: Color) -> Block {
        simd.exchange(sum, self.view(simd, change.after, color), self.view(simd, change.before(), color))
    }

    /// Adds one move's changes, whose sum fits in 16 bits.
    #[inline(always)]
    pub(super) fn advance(&self, simd: Simd, totals: &mut Totals, changes: &[Change]) {
        let (mut black, mut white) = ([0; VIEW], [0; VIEW]);
        for change in changes {
            black = self.changed(simd, black, change, Color::Black);
            white = self.changed(simd, white, change, Color::White);
        }
        for i in 0..VIEW {
            totals[0][i] += i32::from(black[i]);
            totals[1][i] += i32::from(white[i]);
        }
    }
}

impl Head {
    #[inline(always)]
    pub(super) fn hidden_layer(&self, simd: Simd, totals: &Totals, us: Color, contexts: [usize; 3]) -> [i16; HIDDEN] {
        const SHIFT: u32 = (EMBEDDING_ONE as i32 * POOL_DIVISOR / ACTIVATION_ONE).ilog2();
        let input = [narrow(&totals[us as usize], SHIFT, i16::MIN), narrow(&totals[!us as usize], SHIFT, i16::MIN)];
        let mut bias = [0_i32; HIDDEN];
        for context in contexts {
            for (bias, &part) in bias.iter_mut().zip(&self.contexts[context]) {
                *bias = bias.wrapping_add(part);
            }
        }
        dense(simd, &self.hidden, bias, input.as_flattened(), 0)
    }

    /// In points of score.
    #[inline(always)]
    pub(super) fn value(&self, simd: Simd, hidden: &[i16; HIDDEN]) -> i32 {
        let second = dense(simd, &self.second, self.second_bias, hidden, 0);
        let sum = simd.dot(bytemuck::cast([self.value, [0; SECOND]]), bytemuck::cast([second; 2]));
        sum.wrapping_add(self.value_bias) / DENSE_ONE * SCORE_PER_LOGIT / ACTIVATION_ONE
    }

    /// What the policy looks for in a point, given the whole board.
    #[inline(always)]
    pub(super) fn taste(&self, simd: Simd, hidden: &[i16; HIDDEN]) -> Block {
        dense(simd, &self.policy, self.policy_bias, hidden, i16::MIN)
    }
}

/// In points of policy, how well a point's view suits a taste.
#[inline(always)]
pub(super) fn appeal(simd: Simd, taste: Block, view: Block) -> i32 {
    simd.dot(taste, view) >> (ACTIVATION_ONE * EMBEDDING_ONE as i32 / POLICY_PER_LOGIT).ilog2()
}

/// With a `floor` of 0 the layer is rectified.
#[inline(always)]
fn dense<const PAIRS: usize, const BLOCKS: usize, const OUT: usize>(
    simd: Simd,
    weights: &Matrix<PAIRS, BLOCKS>,
    bias: [i32; OUT],
    input: &[i16],
    floor: i16,
) -> [i16; OUT] {
    let mut sums: [Sums; BLOCKS] = bytemuck::cast(bias);
    for (blocks, &pair) in weights.iter().zip(input.as_chunks().0) {
        for i in 0..BLOCKS {
            sums[i] = simd.add_products(sums[i], blocks[i], pair);
        }
    }
    narrow(&bytemuck::cast(sums), DENSE_ONE.ilog2(), floor)
}

#[inline(always)]
fn narrow<const N: usize>(wide: &[i32; N], shift: u32, floor: i16) -> [i16; N] {
    let mut short = [0; N];
    for i in 0..N {
        short[i] = (wide[i].wrapping_add(1 << (shift - 1)) >> shift).clamp(floor.into(), i16::MAX.into()) as i16;
    }
    short
}
