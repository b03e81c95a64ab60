//! The network's weights, and its arithmetic in integers.
//!
//! Sums wrap, so that no file of weights can cause a panic.

use bytemuck::{Pod, Zeroable};

use super::features::{CONTEXTS, NEARNESS};
use super::simd::{Block, Half, Simd, Sums};
use crate::board::{Change, ClassPair, Pattern, Patterns};
use crate::game::Color;

/// The channels in which one colour sees a point.
pub const VIEW: usize = 32;
/// Both colours' views.
pub const CHANNELS: usize = 2 * VIEW;
/// The channels in which one colour sees a line: the first of its view. A block holds both colours'.
pub const LINE_VIEW: usize = VIEW / 2;
/// The width of the first dense layer, which value and policy share.
pub const HIDDEN: usize = 32;
/// The width of the value's own layer.
pub const SECOND: usize = 16;

/// 1.0 in an embedding, and the level at which a point's channels are clipped.
pub const EMBEDDING_ONE: i16 = 512;
/// 1.0 in a gate, which stays just short of it.
#[cfg(feature = "unstable")]
pub const GATE_ONE: i32 = 1 << 15;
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

/// For each pair of classes, a share of each channel of a line. Black's class and channels come first.
pub type Gates = [Block; ClassPair::COUNT];

/// Lets the points of a row, column or diagonal see each other.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct LineLayer {
    /// The gates through which a point's views join a line. They are zero unless its classes there are busy.
    pub feeds: Gates,
    /// The gates through which a line joins a point's view, when Black is to move and when White is.
    pub reads: [Gates; 2],
    /// The sum of an idle line. It is never positive, so such a line says nothing.
    pub bias: Block,
    /// From both colours' lines, the mover's first, to the hidden layer.
    pub hidden: Matrix<LINE_VIEW, { HIDDEN / 16 }>,
}

/// The weights of a network.
#[derive(Clone)]
pub struct Weights {
    /// One for each [`Pattern::index`].
    pub embeddings: Box<[Embedding; Pattern::COUNT]>,
    /// The dense layers.
    pub head: Box<Head>,
    /// Better judgement, for less speed.
    pub lines: Option<Box<LineLayer>>,
}

/// Black's and White's views, summed over the board, less those of the empty board.
pub type Totals = [[i32; VIEW]; 2];
/// Black's and White's channels of all the lines, each rectified.
pub type LineTotals = [[i32; LINE_VIEW]; 2];

impl Weights {
    /// All zeros, with no line layer.
    pub fn zeroed() -> Self {
        Self { embeddings: bytemuck::zeroed_box(), head: bytemuck::zeroed_box(), lines: None }
    }

    /// How `color` sees a point.
    #[inline(always)]
    pub(super) fn view(&self, simd: Simd, patterns: Patterns, color: Color) -> Block {
        let own = self.embeddings[patterns.of(color).index()].0[0];
        let other = self.embeddings[patterns.of(!color).index()].0[1];
        simd.clipped_sum(own, other, EMBEDDING_ONE)
    }

    /// The part of Black's view of a point that its lines get, and then White's.
    #[inline(always)]
    pub(super) fn offer(&self, simd: Simd, patterns: Patterns) -> Block {
        let black: &[Half; 4] = bytemuck::cast_ref(&self.embeddings[patterns.of(Color::Black).index()]);
        let white: &[Half; 4] = bytemuck::cast_ref(&self.embeddings[patterns.of(Color::White).index()]);
        simd.clipped_sum(simd.join(black[0], white[0]), simd.join(white[2], black[2]), EMBEDDING_ONE)
    }

    /// `sum`, after a point has changed in the view of `color`.
    #[inline(always)]
    fn changed(&self, simd: Simd, sum: Block, change: &Change, color: Color) -> Block {
        simd.exchange(
            sum,
            self.view(simd, change.after.patterns, color),
            self.view(simd, change.before.patterns, color),
        )
    }

    /// Adds one move's changes.
    #[inline(always)]
    pub(super) fn advance(&self, simd: Simd, totals: &mut Totals, changes: &[Change]) {
        let (mut black, mut white) = ([0; VIEW], [0; VIEW]);
        for change in changes {
            black = self.changed(simd, black, change, Color::Black);
            white = self.changed(simd, white, change, Color::White);
        }
        add_wide(&mut totals[0], black);
        add_wide(&mut totals[1], white);
    }
}

impl LineLayer {
    /// What the lines add to the hidden layer.
    #[inline(always)]
    pub(super) fn hidden_sums(&self, simd: Simd, totals: &LineTotals, us: Color) -> [i32; HIDDEN] {
        products(simd, &self.hidden, [0; HIDDEN], pooled(totals, us).as_flattened())
    }
}

impl Head {
    /// `sums` is what the lines add.
    #[inline(always)]
    pub(super) fn hidden_layer(
        &self,
        simd: Simd,
        totals: &Totals,
        mut sums: [i32; HIDDEN],
        us: Color,
        contexts: [usize; 3],
    ) -> [i16; HIDDEN] {
        for context in contexts {
            for (sum, &bias) in sums.iter_mut().zip(&self.contexts[context]) {
                *sum = sum.wrapping_add(bias);
            }
        }
        dense(simd, &self.hidden, sums, pooled(totals, us).as_flattened(), 0)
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
    const SHIFT: u32 = (ACTIVATION_ONE * EMBEDDING_ONE as i32 / POLICY_PER_LOGIT).ilog2();
    // Held to 16 bits, whatever the weights, as the search packs ratings beside cells.
    ((simd.dot(taste, view) >> SHIFT) as i16).into()
}

/// One move's gain fits in 16 bits, and a board's total may not.
#[inline(always)]
pub(super) fn add_wide(total: &mut [i32; VIEW], gain: Block) {
    for i in 0..VIEW {
        total[i] += i32::from(gain[i]);
    }
}

/// Totals as activations, the mover's first.
#[inline(always)]
fn pooled<const N: usize>(totals: &[[i32; N]; 2], us: Color) -> [[i16; N]; 2] {
    const SHIFT: u32 = (EMBEDDING_ONE as i32 * POOL_DIVISOR / ACTIVATION_ONE).ilog2();
    [narrow(&totals[us as usize], SHIFT, i16::MIN), narrow(&totals[!us as usize], SHIFT, i16::MIN)]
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
    narrow(&products(simd, weights, bias, input), DENSE_ONE.ilog2(), floor)
}

#[inline(always)]
fn products<const PAIRS: usize, const BLOCKS: usize, const OUT: usize>(
    simd: Simd,
    weights: &Matrix<PAIRS, BLOCKS>,
    bias: [i32; OUT],
    input: &[i16],
) -> [i32; OUT] {
    let mut sums: [Sums; BLOCKS] = bytemuck::cast(bias);
    for (blocks, &pair) in weights.iter().zip(input.as_chunks().0) {
        for i in 0..BLOCKS {
            sums[i] = simd.add_products(sums[i], blocks[i], pair);
        }
    }
    bytemuck::cast(sums)
}

#[inline(always)]
fn narrow<const N: usize>(wide: &[i32; N], shift: u32, floor: i16) -> [i16; N] {
    let mut short = [0; N];
    for i in 0..N {
        short[i] = (wide[i].wrapping_add(1 << (shift - 1)) >> shift).clamp(floor.into(), i16::MAX.into()) as i16;
    }
    short
}
