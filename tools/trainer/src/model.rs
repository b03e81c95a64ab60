//! The engine's network in floats, as steps on a tape. A test holds the two to the same results.

use pentad::unstable::features::{REGIONS, region_kind};
use pentad::unstable::weights::{NODE_CEILING, POOL_DIVISOR};
use pentad::unstable::{CHANNELS, bits};

use crate::features::{Features, GraphMessage, GraphNode, PointKind, PolicyMove, WEIGHTS};
use crate::tape::Step::{Add, AddMatrixProduct, AddProduct, Clip, Max};
use crate::tape::{Slot, Tape};

const SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

pub struct OutputSlots {
    /// Its total is the value's logit.
    pub value: Slot,
    /// The same for the policy of each candidate.
    pub policy: Vec<Slot>,
    /// The layer that the uncertainty is fitted to, once all else is learned.
    pub hidden: Slot,
}

pub struct Model {
    pub tape: Tape,
}

impl Model {
    pub fn new(weights: &[f32]) -> Self {
        Self { tape: Tape::new(weights) }
    }

    /// Records the network's steps on a position, and runs them.
    pub fn predict(&mut self, features: &Features) -> OutputSlots {
        self.tape.rewind();
        let view = |kind: &PointKind| kind.views.map(|terms| self.layer(terms, &[], &[], 1.0));
        let views: Vec<_> = features.kinds.iter().map(view).collect();
        let nodes = self.threat_graph(features);
        let sums = self.sums_by_region(features, &views, &nodes);
        let hidden = self.hidden_layer(features, &sums, &nodes);
        let (value, policy) = (self.value(hidden), self.policy(features, hidden, &views, &nodes));
        self.tape.forward();
        OutputSlots { value, policy, hidden }
    }

    /// Each node's output.
    fn threat_graph(&mut self, features: &Features) -> Vec<Slot> {
        let begin = |node: &GraphNode| (self.layer(node.terms, &[], &[], NODE_CEILING.into()), self.tape.zeros());
        let (inputs, heard): (Vec<_>, Vec<_>) = features.nodes.iter().map(begin).unzip();
        for &GraphMessage { from, to, gate } in &features.messages {
            self.tape.push(AddProduct(heard[to], inputs[from], gate));
        }
        let output = |(input, heard)| self.layer([input], &[WEIGHTS.node_mix], &[heard], NODE_CEILING.into());
        inputs.into_iter().zip(heard).map(output).collect()
    }

    /// The mover's views, the opponent's views and the nodes.
    fn sums_by_region(&mut self, features: &Features, views: &[[Slot; 2]], nodes: &[Slot]) -> [[Slot; 3]; REGIONS] {
        let sums = [(); REGIONS].map(|()| [(); 3].map(|()| self.tape.zeros()));
        for (kind, views) in features.kinds.iter().zip(views) {
            for (sums, &count) in sums.iter().zip(&kind.counts).filter(|&(_, &count)| count != 0) {
                (0..2).for_each(|side| self.tape.push(Add(sums[side], views[side], f32::from(count) * SHARE)));
            }
        }
        for (node, &output) in features.nodes.iter().zip(nodes) {
            self.tape.push(Add(sums[node.region][2], output, SHARE));
        }
        sums
    }

    fn hidden_layer(&mut self, features: &Features, sums: &[[Slot; 3]; REGIONS], nodes: &[Slot]) -> Slot {
        let (highest, of_regions) = (self.tape.zeros(), self.tape.zeros());
        nodes.iter().for_each(|&node| self.tape.push(Max(highest, node)));
        for nth in bits(features.busy_regions()) {
            let region = self.layer([WEIGHTS.region_bias[region_kind(nth)]], &WEIGHTS.region, &sums[nth], f32::MAX);
            self.tape.push(Add(of_regions, region, 1.0));
        }
        let [ours, theirs, of_nodes] = [0, 1, 2].map(|part| self.sum(sums.map(|region| region[part])));
        self.layer(features.contexts, &WEIGHTS.hidden, &[ours, theirs, of_nodes, highest, of_regions], f32::MAX)
    }

    fn value(&mut self, hidden: Slot) -> Slot {
        let (second, value) =
            (self.layer([WEIGHTS.second_bias], &[WEIGHTS.second], &[hidden], f32::MAX), self.tape.zeros());
        self.tape.push(AddProduct(value, second, WEIGHTS.value));
        self.tape.push(AddProduct(value, self.tape.unit(0), WEIGHTS.value_bias));
        value
    }

    fn policy(&mut self, features: &Features, hidden: Slot, views: &[[Slot; 2]], nodes: &[Slot]) -> Vec<Slot> {
        let [for_view, for_node] = [0, 1].map(|nth| {
            let weights = self.sum([WEIGHTS.policy_bias[nth]]);
            self.tape.push(AddMatrixProduct(weights, hidden, WEIGHTS.policy[nth][0]));
            weights
        });
        let logit = |candidate: &PolicyMove| {
            let logit = self.tape.zeros();
            self.tape.push(AddProduct(logit, for_view, views[candidate.kind][0]));
            if let Some(node) = candidate.node {
                self.tape.push(AddProduct(logit, for_node, nodes[node]));
            }
            for (&row, way) in WEIGHTS.nearness.iter().zip(candidate.nearness) {
                self.tape.push(AddProduct(logit, row, self.tape.unit(way)));
            }
            logit
        };
        features.moves.iter().map(logit).collect()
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
