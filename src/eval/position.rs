//! A board and the network's view of it.

use super::accumulator::Accumulator;
use super::features::{nearness, regions};
use super::graph::Graph;
use super::head::{PooledNodes, policy};
use super::simd::Block;
use super::weights::Weights;
use super::{Estimate, Network, Score, Simd, Uncertainty};
use crate::board::{Board, Cell, CellMap, CellSet};
use crate::game::{Color, Game, Size};

/// A board and its evaluation, owned together so that they cannot drift apart.
///
/// The evaluation catches up with the moves only when a score or a policy is asked for.
pub struct Position<'a> {
    board: Board,
    weights: &'a Weights,
    simd: Simd,
    regions: CellMap<u8>,
    /// One for each ply from the start, as far as they are up to date.
    accumulators: Vec<Accumulator>,
    graph: Box<Graph>,
    /// Those of the plies that were evaluated. A search asks for the policy later, after it has tried a move.
    trunks: Vec<Trunk>,
    /// The nodes of all the trunks.
    nodes: Vec<Block>,
}

/// What value and policy share, for one position.
#[derive(Clone, Copy)]
struct Trunk {
    hidden: Block,
    ply: usize,
    /// A pass changes it, and leaves the ply.
    to_move: Color,
    first_node: usize,
}

impl<'a> Position<'a> {
    /// The position of `game`.
    pub fn new(game: &Game, network: &'a Network) -> Self {
        Self::with_simd(game, network, Simd::best())
    }

    /// The same, with a choice of instructions.
    pub fn with_simd(game: &Game, network: &'a Network, simd: Simd) -> Self {
        let (board, weights, regions) = (Board::new(game), network.weights(), regions(game.size()));
        let mut accumulators = Vec::with_capacity(Size::MAX * Size::MAX + 1);
        accumulators.push(simd.run(
            #[inline(always)]
            |simd| Accumulator::new(simd, weights, &regions, &board),
        ));
        Self { board, weights, simd, regions, accumulators, graph: Graph::new(), trunks: Vec::new(), nodes: Vec::new() }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The bare board, for a caller that takes back every move it makes.
    pub fn scratch_board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// The instructions that it computes with.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Plays a move.
    pub fn make(&mut self, cell: Cell) {
        self.board.make(cell);
    }

    /// Takes back the last move.
    pub fn unmake(&mut self) {
        self.board.unmake();
        self.accumulators.truncate(self.board.ply() + 1);
        if let Some(trunk) = self.trunks.pop_if(|trunk| trunk.ply > self.board.ply()) {
            self.nodes.truncate(trunk.first_node);
        }
    }

    /// The static evaluation, for the side to move.
    pub fn evaluate(&mut self) -> Score {
        self.raw_eval().score
    }

    /// The same, with its uncertainty.
    pub fn raw_eval(&mut self) -> Estimate {
        self.compute_trunk();
        let hidden = &self.trunks[self.trunks.len() - 1].hidden;
        let (points, steps) = self.simd.run(
            #[inline(always)]
            |simd| (self.weights.value(simd, hidden), self.weights.uncertainty(simd, hidden)),
        );
        Estimate { score: Score::estimate(points), uncertainty: Uncertainty::new(steps) }
    }

    /// Calls `visit` with each of `cells` and its policy: how promising a move there looks.
    #[inline(always)]
    pub fn rate_moves(&mut self, cells: &CellSet, mut visit: impl FnMut(Cell, i32)) {
        self.compute_trunk();
        let Self { board, weights, .. } = &*self;
        let (trunk, us) = (&self.trunks[self.trunks.len() - 1], board.to_move());
        let earlier = [board.earlier_move(1), board.earlier_move(2)];
        self.simd.run(
            #[inline(always)]
            |simd| {
                let [for_view, for_node] = weights.policy_weights(simd, &trunk.hidden);
                let nodes = self.accumulators[board.ply()].nodes();
                let near = |cell, ago: usize| i32::from(weights.nearness[ago].0[nearness(cell, earlier[ago])]);
                for (cell, &node) in nodes.iter().zip(&self.nodes[trunk.first_node..]) {
                    if cells.contains(cell) {
                        let view = weights.view(simd, board.patterns(cell), us);
                        visit(cell, policy(simd, [for_view, for_node], [view, node]) + near(cell, 0) + near(cell, 1));
                    }
                }
                for cell in cells.without(&nodes).iter() {
                    let view = weights.view(simd, board.patterns(cell), us);
                    visit(cell, policy(simd, [for_view], [view]) + near(cell, 0) + near(cell, 1));
                }
            },
        );
    }

    /// Makes the last trunk that of the present position.
    fn compute_trunk(&mut self) {
        let Self { board, weights, simd, regions, accumulators, graph, trunks, nodes } = self;
        let (ply, to_move) = (board.ply(), board.to_move());
        if let Some(before_pass) = trunks.pop_if(|trunk| trunk.ply == ply && trunk.to_move != to_move) {
            nodes.truncate(before_pass.first_node);
        }
        if trunks.last().is_some_and(|trunk| trunk.ply == ply) {
            return;
        }
        let first_node = nodes.len();
        simd.run(
            #[inline(always)]
            |simd| {
                for done in accumulators.len() - 1..ply {
                    accumulators.extend_from_within(done..);
                    accumulators[done + 1].advance(simd, weights, regions, board.changes(done));
                }
                let cells = graph.run(simd, weights, board, &accumulators[ply].nodes(), nodes);
                let pooled = PooledNodes::new(simd, regions, cells, &nodes[first_node..]);
                let hidden = weights.hidden_layer(simd, board, &accumulators[ply], &pooled);
                trunks.push(Trunk { hidden, ply, to_move, first_node });
            },
        );
    }
}
