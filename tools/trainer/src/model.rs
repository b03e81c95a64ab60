//! The engine's network in floats, as steps on a tape. A test holds the two to the same results.

use std::sync::LazyLock;

use ahash::AHashMap;
use pentad::Game;
use pentad::unstable::features::{REGIONS, contexts, nearness, region_kind, regions};
use pentad::unstable::nodes::{Edge, Nodes};
use pentad::unstable::weights::{Layers, NODE_CEILING, POOL_DIVISOR};
use pentad::unstable::{Board, CHANNELS, Cell, CellMap, CellSet, Patterns, Simd, bits};

use crate::header::League;
use crate::tape::Step::{Add, AddMatrixProduct, AddProduct, Clip, Max};
use crate::tape::{Slot, Tape};

pub static WEIGHTS: LazyLock<Box<Layers<Slot>>> = LazyLock::new(|| Layers::from_rows((0..).map(Slot)));

const SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// The slots whose totals are the logits.
pub struct Outputs {
    pub value: Slot,
    /// For each candidate.
    pub policy: Vec<Slot>,
}

/// The points that have one pair of patterns.
struct Kind {
    /// The mover's view of them, and the opponent's.
    views: [Slot; 2],
    /// How many more of them each region has than on the empty board.
    counts: [i16; REGIONS],
}

pub struct Model {
    pub tape: Tape,
    /// The empty board of each league met so far, and its regions.
    blanks: AHashMap<League, (Board, CellMap<u8>)>,
    nodes: Box<Nodes>,
    kinds: Vec<Kind>,
    kind_numbers: AHashMap<Patterns, usize>,
}

impl Model {
    pub fn new(weights: &[f32]) -> Self {
        Self {
            tape: Tape::new(weights),
            blanks: AHashMap::new(),
            nodes: bytemuck::zeroed_box(),
            kinds: Vec::new(),
            kind_numbers: AHashMap::new(),
        }
    }

    /// Records the network's steps on a position, and runs them.
    pub fn predict(&mut self, board: &Board, candidates: &CellSet) -> Outputs {
        self.tape.rewind();
        let (league, mut blanks) =
            (League { rule: board.rule(), size: board.size() }, std::mem::take(&mut self.blanks));
        let blank = || (Board::new(&Game::new(league.rule, league.size)), regions(league.size));
        let (blank, regions) = &*blanks.entry(league).or_insert_with(blank);
        let nodes = self.threat_graph(board);
        let sums = self.sums_by_region(board, blank, regions, &nodes);
        let hidden = self.hidden_layer(board, regions, &sums, &nodes);
        let outputs = Outputs { value: self.value(hidden), policy: self.policy(board, hidden, &nodes, candidates) };
        self.blanks = blanks;
        self.tape.forward();
        outputs
    }

    /// Each node's cell and output.
    fn threat_graph(&mut self, board: &Board) -> Vec<(Cell, Slot)> {
        let cells = board.empty_cells().iter().filter(|&cell| board.spot(cell).classes.has_three()).collect();
        Simd::best().run(
            #[inline(always)]
            |_| self.nodes.describe(board, &cells),
        );
        let (us, mut inputs, mut heard) = (board.to_move(), Vec::new(), Vec::new());
        for (end, cell) in cells.iter().enumerate() {
            let patterns = [us, !us].into_iter().zip(&WEIGHTS.node_patterns);
            let patterns = patterns.map(|(color, rows)| rows[board.patterns(cell).of(color).index()]);
            let windows = self.nodes.windows[end].map(|window| WEIGHTS.node_windows[usize::from(window)]);
            inputs.push(self.layer(patterns.chain(windows), &[], &[], NODE_CEILING.into()));
            heard.push(self.tape.zeros());
            for edge in bits(self.nodes.edges[end].into()).map(Edge) {
                let start = self.nodes.start(end, edge);
                for (from, to) in [(start, end), (end, start)] {
                    let gate = WEIGHTS.edge_gates[edge.gap()][self.nodes.pairs[from][edge.line()].index()];
                    self.tape.push(AddProduct(heard[to], inputs[from], gate));
                }
            }
        }
        let output = |(input, heard)| self.layer([input], &[WEIGHTS.node_mix], &[heard], NODE_CEILING.into());
        cells.iter().zip(inputs.into_iter().zip(heard).map(output)).collect()
    }

    /// The mover's views, the opponent's views and the nodes.
    fn sums_by_region(
        &mut self,
        board: &Board,
        blank: &Board,
        regions: &CellMap<u8>,
        nodes: &[(Cell, Slot)],
    ) -> [[Slot; 3]; REGIONS] {
        self.kinds.clear();
        self.kind_numbers.clear();
        for cell in blank.empty_cells().iter().filter(|&cell| board.patterns(cell) != blank.patterns(cell)) {
            self.kind(board, board.patterns(cell)).counts[usize::from(regions[cell])] += 1;
            self.kind(board, blank.patterns(cell)).counts[usize::from(regions[cell])] -= 1;
        }
        let sums = [(); REGIONS].map(|()| [(); 3].map(|()| self.tape.zeros()));
        for kind in &self.kinds {
            for (sums, &count) in sums.iter().zip(&kind.counts).filter(|&(_, &count)| count != 0) {
                (0..2).for_each(|side| self.tape.push(Add(sums[side], kind.views[side], f32::from(count) * SHARE)));
            }
        }
        nodes.iter().for_each(|&(cell, node)| self.tape.push(Add(sums[usize::from(regions[cell])][2], node, SHARE)));
        sums
    }

    fn kind(&mut self, board: &Board, patterns: Patterns) -> &mut Kind {
        let number = *self.kind_numbers.entry(patterns).or_insert(self.kinds.len());
        if number == self.kinds.len() {
            let views = [board.to_move(), !board.to_move()].map(|color| {
                let rows = [color, !color].map(|color| WEIGHTS.view_patterns[patterns.of(color).index()]);
                self.layer([rows[0][0], rows[1][1]], &[], &[], 1.0)
            });
            self.kinds.push(Kind { views, counts: [0; _] });
        }
        &mut self.kinds[number]
    }

    fn hidden_layer(
        &mut self,
        board: &Board,
        regions: &CellMap<u8>,
        sums: &[[Slot; 3]; REGIONS],
        nodes: &[(Cell, Slot)],
    ) -> Slot {
        let (highest, of_regions, mut busy) = (self.tape.zeros(), self.tape.zeros(), 0);
        for &(cell, node) in nodes {
            self.tape.push(Max(highest, node));
            busy |= 1 << regions[cell];
        }
        for nth in bits(busy) {
            let region = self.layer([WEIGHTS.region_bias[region_kind(nth)]], &WEIGHTS.region, &sums[nth], f32::MAX);
            self.tape.push(Add(of_regions, region, 1.0));
        }
        let [ours, theirs, of_nodes] = [0, 1, 2].map(|part| self.sum(sums.map(|region| region[part])));
        let biases = contexts(board).map(|context| WEIGHTS.contexts[context]);
        self.layer(biases, &WEIGHTS.hidden, &[ours, theirs, of_nodes, highest, of_regions], f32::MAX)
    }

    fn value(&mut self, hidden: Slot) -> Slot {
        let (second, value) =
            (self.layer([WEIGHTS.second_bias], &[WEIGHTS.second], &[hidden], f32::MAX), self.tape.zeros());
        self.tape.push(AddProduct(value, second, WEIGHTS.value));
        self.tape.push(AddProduct(value, self.tape.unit(0), WEIGHTS.value_bias));
        value
    }

    fn policy(&mut self, board: &Board, hidden: Slot, nodes: &[(Cell, Slot)], candidates: &CellSet) -> Vec<Slot> {
        let [for_view, for_node] = [0, 1].map(|nth| {
            let weights = self.sum([WEIGHTS.policy_bias[nth]]);
            self.tape.push(AddMatrixProduct(weights, hidden, WEIGHTS.policy[nth][0]));
            weights
        });
        let logit = |cell| {
            let (logit, view) = (self.tape.zeros(), self.kind(board, board.patterns(cell)).views[0]);
            self.tape.push(AddProduct(logit, for_view, view));
            if let Ok(nth) = nodes.binary_search_by_key(&cell, |&(cell, _)| cell) {
                self.tape.push(AddProduct(logit, for_node, nodes[nth].1));
            }
            for (ago, &row) in (1..).zip(&WEIGHTS.nearness) {
                self.tape.push(AddProduct(logit, row, self.tape.unit(nearness(cell, board.earlier_move(ago)))));
            }
            logit
        };
        candidates.iter().map(logit).collect()
    }

    /// The biases plus each input times its matrix, held between 0 and `ceiling`.
    fn layer(
        &mut self,
        biases: impl IntoIterator<Item = Slot>,
        matrices: &[[Slot; CHANNELS]],
        inputs: &[Slot],
        ceiling: f32,
    ) -> Slot {
        let sum = self.sum(biases);
        matrices
            .iter()
            .zip(inputs)
            .for_each(|(matrix, &input)| self.tape.push(AddMatrixProduct(sum, input, matrix[0])));
        self.tape.push(Clip(sum, ceiling));
        sum
    }

    fn sum(&mut self, terms: impl IntoIterator<Item = Slot>) -> Slot {
        let sum = self.tape.zeros();
        terms.into_iter().for_each(|term| self.tape.push(Add(sum, term, 1.0)));
        sum
    }
}
