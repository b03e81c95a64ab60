//! The dense layers: from the sums over regions to the value, its uncertainty and the weights of the policy.

use std::array::from_ref;

use super::accumulator::Accumulator;
use super::features::{REGIONS, contexts, region_kind};
use super::matrix::{MATRIX_ONE, dot, product};
use super::simd::{Block, Simd};
use super::weights::{ACTIVATION_ONE, POLICY_PER_LOGIT, POOL_DIVISOR, SCORE_PER_LOGIT, VIEW_ONE, Weights};
use crate::board::{Board, Cell, CellMap, bits};

/// The share of a sum of nodes that is passed on.
const NODE_SHARE: Block = Block::of((1 << 14) / (POOL_DIVISOR / 2));
/// That of a sum of views, which also takes it to the scale of the nodes.
const VIEW_SHARE: Block = Block::of(NODE_SHARE.0[0] / (VIEW_ONE / ACTIVATION_ONE));

/// The nodes of the threat graph, pooled.
pub struct PooledNodes {
    by_region: [Block; REGIONS],
    /// A bit for each region that has a node. The others have no say, which saves most of the work.
    busy: u64,
    highest: Block,
}

impl PooledNodes {
    #[inline(always)]
    pub fn new(simd: Simd, regions: &CellMap<u8>, cells: &[Cell], nodes: &[Block]) -> Self {
        let (mut by_region, mut busy, mut highest) = ([Block::ZERO; REGIONS], 0, Block::ZERO);
        for (&cell, &node) in cells.iter().zip(nodes) {
            let region = usize::from(regions[cell]);
            by_region[region] = simd.saturating_add(by_region[region], node);
            (busy, highest) = (busy | 1 << region, simd.max(highest, node));
        }
        Self { by_region, busy, highest }
    }
}

impl Weights {
    /// The layer that value and policy share.
    #[inline(always)]
    pub(super) fn hidden_layer(&self, simd: Simd, board: &Board, sums: &Accumulator, nodes: &PooledNodes) -> Block {
        let us = board.to_move();
        let (mut regions, mut totals) = ([[Block::ZERO; 3]; REGIONS], [Block::ZERO; 3]);
        for (nth, region) in regions.iter_mut().enumerate() {
            let (ours, theirs) = (sums.views[nth][us as usize], sums.views[nth][!us as usize]);
            *region = [
                simd.scale(ours, VIEW_SHARE),
                simd.scale(theirs, VIEW_SHARE),
                simd.scale(nodes.by_region[nth], NODE_SHARE),
            ];
            for part in 0..3 {
                totals[part] = simd.saturating_add(totals[part], region[part]);
            }
        }
        let mut of_regions = Block::ZERO;
        for nth in bits(nodes.busy) {
            let sum =
                simd.saturating_add(product(simd, &self.region, &regions[nth]), self.region_bias[region_kind(nth)]);
            of_regions = simd.saturating_add(of_regions, simd.max(sum, Block::ZERO));
        }
        let mut hidden = product(simd, &self.hidden, &[totals[0], totals[1], totals[2], nodes.highest, of_regions]);
        for context in contexts(board) {
            hidden = simd.saturating_add(hidden, self.contexts[context]);
        }
        simd.max(hidden, Block::ZERO)
    }

    /// In points of score.
    #[inline(always)]
    pub(super) fn value(&self, simd: Simd, hidden: &Block) -> i32 {
        let second = simd.saturating_add(product(simd, from_ref(&self.second), from_ref(hidden)), self.second_bias);
        let sum = dot(simd, [self.value], [simd.max(second, Block::ZERO)]) / MATRIX_ONE;
        (sum + i32::from(self.value_bias.0[0])) * SCORE_PER_LOGIT / i32::from(ACTIVATION_ONE)
    }

    /// In the steps of an [`Uncertainty`](super::Uncertainty).
    #[inline(always)]
    pub(super) fn uncertainty(&self, simd: Simd, hidden: &Block) -> i32 {
        let sum = dot(simd, [self.uncertainty], [*hidden]) / MATRIX_ONE + i32::from(self.uncertainty_bias.0[0]);
        (sum + i32::from(ACTIVATION_ONE / 2)).div_euclid(ACTIVATION_ONE.into())
    }

    /// What the policy looks for in a point's view and in its node, given the whole board.
    #[inline(always)]
    pub(super) fn policy_weights(&self, simd: Simd, hidden: &Block) -> [Block; 2] {
        let mut weights = self.policy_bias;
        for (weights, matrix) in weights.iter_mut().zip(&self.policy) {
            *weights = simd.saturating_add(*weights, product(simd, from_ref(matrix), from_ref(hidden)));
        }
        // A view has twice the scale of a node.
        const _: () = assert!(VIEW_ONE == 2 * ACTIVATION_ONE);
        [weights[0], simd.saturating_add(weights[1], weights[1])]
    }
}

/// In points of policy, how well a point's view, and its node if it has one, suit the policy's weights.
#[inline(always)]
pub fn policy<const N: usize>(simd: Simd, weights: [Block; N], point: [Block; N]) -> i32 {
    const SHIFT: u32 = (ACTIVATION_ONE as i32 * VIEW_ONE as i32 / POLICY_PER_LOGIT).ilog2();
    // Held to 16 bits, whatever the weights, as the search packs ratings beside cells.
    ((dot(simd, weights, point) >> SHIFT) as i16).into()
}
