//! The threat graph's layer: each node is told of those in line with it.
//!
//! Nearly every move reaches most of the nodes, so it is computed afresh for each position.

use super::matrix::products;
use super::nodes::{CAPACITY, Edge, Nodes};
use super::simd::{Block, Simd};
use super::weights::{ACTIVATION_ONE, NODE_CEILING, Weights};
use crate::board::{Board, Cell, CellSet, bits};

const CEILING: i16 = NODE_CEILING * ACTIVATION_ONE;
/// Nodes are taken so many at a time: their edges fill one word, and their sums the registers.
const GROUP: usize = 4;

/// Room to work in.
#[derive(bytemuck::Zeroable)]
pub struct Graph {
    nodes: Nodes,
    inputs: [Block; CAPACITY],
    heard: [Block; CAPACITY],
}

impl Graph {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Appends the output of each of `cells` to `outputs`, and lists them.
    #[inline(always)]
    pub fn run(
        &mut self,
        simd: Simd,
        weights: &Weights,
        board: &Board,
        cells: &CellSet,
        outputs: &mut Vec<Block>,
    ) -> &[Cell] {
        self.nodes.describe(board, cells);
        let count = self.nodes.cells().len();
        let (groups, end) = (count.div_ceil(GROUP), outputs.len() + count);
        self.embed(simd, weights, board);
        self.pass_messages(simd, weights, groups);
        for (inputs, heard) in self.inputs.as_chunks::<GROUP>().0.iter().zip(self.heard.as_chunks().0).take(groups) {
            let mut mixed = products(simd, &weights.node_mix, heard);
            for nth in 0..GROUP {
                mixed[nth] = simd.clip(simd.saturating_add(inputs[nth], mixed[nth]), CEILING);
            }
            outputs.extend_from_slice(&mixed);
        }
        outputs.truncate(end);
        self.nodes.cells()
    }

    #[inline(always)]
    fn embed(&mut self, simd: Simd, weights: &Weights, board: &Board) {
        let (us, [ours, theirs]) = (board.to_move(), &weights.node_patterns);
        for (place, &cell) in self.nodes.cells().iter().enumerate() {
            let patterns = board.patterns(cell);
            let mut sum = simd.add(ours[patterns.of(us).index()], theirs[patterns.of(!us).index()]);
            for &window in &self.nodes.windows[place] {
                sum = simd.add(sum, weights.node_windows[usize::from(window)]);
            }
            (self.inputs[place], self.heard[place]) = (simd.clip(sum, CEILING), Block::ZERO);
        }
    }

    /// One loop serves a group of nodes, as the processor cannot foresee where each loop ends.
    #[inline(always)]
    fn pass_messages(&mut self, simd: Simd, weights: &Weights, groups: usize) {
        for (group, &edges) in self.nodes.edges.as_chunks::<GROUP>().0.iter().enumerate().take(groups) {
            for bit in bits(bytemuck::cast(edges)) {
                let (end, edge) = ((GROUP * group + bit / 16) % CAPACITY, Edge(bit % 16));
                let start = self.nodes.start(end, edge);
                for (from, to) in [(start, end), (end, start)] {
                    let gate = weights.edge_gates[edge.gap()][self.nodes.pairs[from][edge.line()].index()];
                    self.heard[to] = simd.saturating_add(self.heard[to], simd.scale(self.inputs[from], gate));
                }
            }
        }
    }
}
