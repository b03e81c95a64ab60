//! The features and labels of a batch as tables of numbers, from which `trainer/tables.py` finds the loss on a GPU.

use std::array::from_fn;

use pentad::unstable::features::{REGIONS, region_kind};
use rayon::prelude::*;

use crate::features::{Extractor, Features, GraphMessage, WEIGHTS};
use crate::loss::policy_targets;
use crate::sample::{Sample, candidates, needs_evaluation};
use crate::tape::Slot;

/// A position, a region, a kind, a node or a move is named by its line in its table, and weights by their row.
pub struct Tables {
    /// For each position.
    pub contexts: Vec<[i32; 4]>,
    /// For each region of each position: its bias, and 1 if it has a node.
    pub regions: Vec<[i32; 2]>,
    /// The two terms of each view.
    pub kinds: Vec<[i32; 4]>,
    /// A kind, a region, and the count of the one in the other.
    pub counts: Vec<[i32; 3]>,
    /// The region, and then the terms.
    pub nodes: Vec<[i32; 7]>,
    /// From a node, to a node, through a gate.
    pub messages: Vec<[i32; 3]>,
    /// The position, the kind, and the nearness to each of the last two moves.
    pub moves: Vec<[i32; 4]>,
    /// A move, and the node on its point.
    pub moves_on_nodes: Vec<[i32; 2]>,
    /// For each position, or NaN.
    pub win_rates: Vec<f32>,
    /// For each move.
    pub policies: Vec<f32>,
}

/// A position's part of the tables.
struct Part {
    features: Features,
    win_rate: f32,
    policy: Vec<f32>,
}

/// The lines at which a part begins.
#[derive(Clone, Copy, Default)]
struct Start {
    position: usize,
    kinds: usize,
    nodes: usize,
    moves: usize,
}

impl Tables {
    /// Leaves out the positions that the search would not ask the network about.
    pub fn new(samples: &[Sample]) -> Self {
        let parts = samples.par_iter().with_min_len(256).map_init(Extractor::new, Part::of);
        let parts: Vec<_> = parts.flatten_iter().collect();
        let mut next = Start::default();
        let placed: Vec<_> = parts.iter().map(|part| (&part.features, next.pass(&part.features))).collect();
        Self {
            contexts: table(&placed, |features, _| [features.contexts.map(row)]),
            regions: table(&placed, |features, _| regions(features.busy_regions())),
            kinds: table(&placed, |features, _| features.kinds.iter().map(|kind| bytemuck::cast(kind.views))),
            counts: table(&placed, counts),
            nodes: table(&placed, nodes),
            messages: table(&placed, messages),
            moves: table(&placed, moves),
            moves_on_nodes: table(&placed, moves_on_nodes),
            win_rates: parts.iter().map(|part| part.win_rate).collect(),
            policies: parts.iter().flat_map(|part| &part.policy).copied().collect(),
        }
    }
}

impl Part {
    fn of(extractor: &mut Extractor, sample: &Sample) -> Option<Self> {
        let mut board = Some(sample.board()).filter(needs_evaluation)?;
        let cells = candidates(&mut board);
        let (features, mut policy) = (extractor.features(&board, &cells), policy_targets(sample, &cells));
        policy.resize(features.moves.len(), 0.0);
        Some(Self { features, win_rate: sample.win_rate.unwrap_or(f32::NAN), policy })
    }
}

impl Start {
    /// Moves past a part, and returns where that began.
    fn pass(&mut self, features: &Features) -> Self {
        let next = Self {
            position: self.position + 1,
            kinds: self.kinds + features.kinds.len(),
            nodes: self.nodes + features.nodes.len(),
            moves: self.moves + features.moves.len(),
        };
        std::mem::replace(self, next)
    }

    fn region(self, nth: usize) -> i32 {
        (REGIONS * self.position + nth) as i32
    }
}

fn table<'a, const N: usize, Lines: IntoIterator<Item = [i32; N]>>(
    parts: &[(&'a Features, Start)],
    lines: impl Fn(&'a Features, Start) -> Lines,
) -> Vec<[i32; N]> {
    let mut table = Vec::new();
    parts.iter().for_each(|&(features, start)| table.extend(lines(features, start)));
    table
}

fn row(slot: Slot) -> i32 {
    slot.0 as i32
}

fn regions(busy: u64) -> [[i32; 2]; REGIONS] {
    from_fn(|nth| [row(WEIGHTS.region_bias[region_kind(nth)]), (busy >> nth & 1) as i32])
}

fn counts(features: &Features, start: Start) -> impl Iterator<Item = [i32; 3]> {
    (start.kinds..).zip(&features.kinds).flat_map(move |(number, kind)| {
        let counts = kind.counts.into_iter().enumerate().filter(|&(_, count)| count != 0);
        counts.map(move |(region, count)| [number as i32, start.region(region), count.into()])
    })
}

fn nodes(features: &Features, start: Start) -> impl Iterator<Item = [i32; 7]> {
    features.nodes.iter().map(move |node| {
        let [a, b, c, d, e, f] = node.terms.map(row);
        [start.region(node.region), a, b, c, d, e, f]
    })
}

fn messages(features: &Features, start: Start) -> impl Iterator<Item = [i32; 3]> {
    let node = move |nth| (start.nodes + nth) as i32;
    features.messages.iter().map(move |&GraphMessage { from, to, gate }| [node(from), node(to), row(gate)])
}

fn moves(features: &Features, start: Start) -> impl Iterator<Item = [i32; 4]> {
    features.moves.iter().map(move |candidate| {
        [start.position, start.kinds + candidate.kind, candidate.nearness[0], candidate.nearness[1]].map(|n| n as i32)
    })
}

fn moves_on_nodes(features: &Features, start: Start) -> impl Iterator<Item = [i32; 2]> {
    let moves = (start.moves..).zip(&features.moves);
    moves.filter_map(move |(number, candidate)| Some([number, start.nodes + candidate.node?].map(|n| n as i32)))
}
