//! What the network is shown of a position, as rows of its weights. The engine's own functions find them.

use std::sync::LazyLock;

use ahash::AHashMap;
use pentad::Game;
use pentad::unstable::features::{REGIONS, contexts, nearness, regions};
use pentad::unstable::nodes::{Edge, Nodes};
use pentad::unstable::weights::Layers;
use pentad::unstable::{Board, Cell, CellMap, CellSet, Patterns, Simd, bits, is_node};

use crate::header::League;
use crate::tape::Slot;

/// The number of each row.
pub static WEIGHTS: LazyLock<Box<Layers<Slot>>> = LazyLock::new(|| Layers::from_rows((0..).map(Slot)));

pub struct Features {
    pub kinds: Vec<PointKind>,
    pub nodes: Vec<GraphNode>,
    pub messages: Vec<GraphMessage>,
    pub contexts: [Slot; 4],
    pub moves: Vec<PolicyMove>,
}

impl Features {
    /// A bit for each region that has a node.
    pub fn busy_regions(&self) -> u64 {
        self.nodes.iter().fold(0, |busy, node| busy | 1 << node.region)
    }
}

/// The points that have one pair of patterns.
pub struct PointKind {
    /// The terms of the mover's view of them, and of the opponent's.
    pub views: [[Slot; 2]; 2],
    /// How many more of them each region has than on the empty board.
    pub counts: [i16; REGIONS],
}

/// A node of the threat graph.
pub struct GraphNode {
    /// Its two patterns and its four windows.
    pub terms: [Slot; 6],
    pub region: usize,
}

/// One way along an edge.
pub struct GraphMessage {
    pub from: usize,
    pub to: usize,
    pub gate: Slot,
}

/// A candidate for the policy.
pub struct PolicyMove {
    pub kind: usize,
    pub node: Option<usize>,
    /// To the last move, and to the one before.
    pub nearness: [usize; 2],
}

/// Room to find features in.
pub struct Extractor {
    /// The empty board of each league met so far, and its regions.
    blanks: AHashMap<League, (Board, CellMap<u8>)>,
    graph: Box<Nodes>,
    kind_numbers: AHashMap<Patterns, usize>,
}

impl Extractor {
    pub fn new() -> Self {
        Self { blanks: AHashMap::new(), graph: bytemuck::zeroed_box(), kind_numbers: AHashMap::new() }
    }

    pub fn features(&mut self, board: &Board, candidates: &CellSet) -> Features {
        let Self { blanks, graph, kind_numbers } = self;
        let league = League { rule: board.rule(), size: board.size() };
        let blank = || (Board::new(&Game::new(league.rule, league.size)), regions(league.size));
        let (blank, regions) = &*blanks.entry(league).or_insert_with(blank);

        let cells = board.empty_cells().iter().filter(|&cell| is_node(board.spot(cell).classes)).collect();
        Simd::best().run(
            #[inline(always)]
            |_| graph.describe(board, &cells),
        );

        kind_numbers.clear();
        let mut kinds = PointKinds { board, numbers: kind_numbers, list: Vec::with_capacity(128) };
        for cell in blank.empty_cells().iter().filter(|&cell| board.patterns(cell) != blank.patterns(cell)) {
            kinds.count(board.patterns(cell), regions[cell], 1);
            kinds.count(blank.patterns(cell), regions[cell], -1);
        }
        let candidate = |cell| PolicyMove {
            kind: kinds.number(board.patterns(cell)),
            node: graph.cells().binary_search(&cell).ok(),
            nearness: [1, 2].map(|ago| nearness(cell, board.earlier_move(ago))),
        };
        Features {
            moves: candidates.iter().map(candidate).collect(),
            kinds: kinds.list,
            nodes: nodes(board, graph, regions),
            messages: messages(graph),
            contexts: contexts(board).map(|context| WEIGHTS.contexts[context]),
        }
    }
}

/// The kinds of a board, numbered as they are met.
struct PointKinds<'a> {
    board: &'a Board,
    numbers: &'a mut AHashMap<Patterns, usize>,
    list: Vec<PointKind>,
}

impl PointKinds<'_> {
    fn number(&mut self, patterns: Patterns) -> usize {
        *self.numbers.entry(patterns).or_insert_with(|| {
            let us = self.board.to_move();
            let [ours, theirs] = [us, !us].map(|color| WEIGHTS.view_patterns[patterns.of(color).index()]);
            self.list.push(PointKind { views: [[ours[0], theirs[1]], [theirs[0], ours[1]]], counts: [0; _] });
            self.list.len() - 1
        })
    }

    fn count(&mut self, patterns: Patterns, region: u8, points: i16) {
        let number = self.number(patterns);
        self.list[number].counts[usize::from(region)] += points;
    }
}

fn nodes(board: &Board, graph: &Nodes, regions: &CellMap<u8>) -> Vec<GraphNode> {
    let (us, [ours, theirs]) = (board.to_move(), &WEIGHTS.node_patterns);
    let node = |(&cell, windows): (&Cell, &[u16; 4])| {
        let (patterns, [a, b, c, d]) = (board.patterns(cell), windows.map(|w| WEIGHTS.node_windows[usize::from(w)]));
        let terms = [ours[patterns.of(us).index()], theirs[patterns.of(!us).index()], a, b, c, d];
        GraphNode { terms, region: regions[cell].into() }
    };
    graph.cells().iter().zip(&graph.windows).map(node).collect()
}

fn messages(graph: &Nodes) -> Vec<GraphMessage> {
    let mut messages = Vec::with_capacity(8 * graph.cells().len());
    for end in 0..graph.cells().len() {
        for edge in bits(graph.edges[end].into()).map(Edge) {
            let start = graph.start(end, edge);
            for (from, to) in [(start, end), (end, start)] {
                let gate = WEIGHTS.edge_gates[edge.gap()][graph.pairs[from][edge.line()].index()];
                messages.push(GraphMessage { from, to, gate });
            }
        }
    }
    messages
}
