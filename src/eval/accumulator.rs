//! The part of the network that follows the moves on a board.

use super::classes::is_node;
use super::features::REGIONS;
use super::simd::{Block, Simd};
use super::weights::Weights;
use crate::board::{Board, CellMap, CellSet, Change};
use crate::game::{Color, Game, Size};

/// The state after one ply.
#[derive(Clone, Copy)]
pub struct Accumulator {
    /// For each region, Black's and White's views of its points, summed, less those of the empty board.
    pub views: [[Block; 2]; REGIONS],
    /// A bit for each node of the threat graph, row by row.
    nodes: [u32; Size::MAX],
}

impl Accumulator {
    #[inline(always)]
    pub fn new(simd: Simd, weights: &Weights, regions: &CellMap<u8>, board: &Board) -> Self {
        let empty = Board::new(&Game::new(board.rule(), board.size()));
        let change = |cell| Change { cell, before: empty.spot(cell), after: board.spot(cell) };
        let mut accumulator = Self { views: [[Block::ZERO; _]; _], nodes: [0; _] };
        accumulator.advance(simd, weights, regions, &empty.empty_cells().iter().map(change).collect::<Vec<_>>());
        accumulator
    }

    #[inline(always)]
    pub fn advance(&mut self, simd: Simd, weights: &Weights, regions: &CellMap<u8>, changes: &[Change]) {
        for &Change { cell, before, after } in changes {
            let views = &mut self.views[usize::from(regions[cell])];
            for color in Color::BOTH {
                let (was, is) = (weights.view(simd, before.patterns, color), weights.view(simd, after.patterns, color));
                views[color as usize] = simd.add(views[color as usize], simd.subtract(is, was));
            }
            self.nodes[cell.y()] ^= u32::from(is_node(before.classes) != is_node(after.classes)) << cell.x();
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> CellSet {
        CellSet::from_rows(&self.nodes)
    }
}
