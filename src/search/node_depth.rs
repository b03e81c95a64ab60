//! How much deeper or shallower a node is searched than its parent asked.

use super::depth::Depth;
use super::node::SearchNode;
use super::node_type::NodeType;
use super::params;
use super::worker::Worker;
use crate::eval::Uncertainty;

impl Worker<'_> {
    /// Depth goes to where the network is unsure, and is taken from where it is sure of a cutoff. A node that was not
    /// a leaf does not become one.
    pub(super) fn depth_by_uncertainty(&self, node: &SearchNode) -> Depth {
        if node.node_type == NodeType::Pv {
            return node.depth;
        }
        let uncertainty = node.raw_eval.uncertainty;
        let above = self.stack[node.ply - 1].static_eval.map_or(Uncertainty::USUAL, |above| above.uncertainty);
        let change = params::uncertainty_extension(uncertainty, above)
            - params::lead_reduction(node.window.lead(node.expected_score()), uncertainty);
        (node.depth + change.when(change < Depth::ZERO || self.may_extend(node.ply))).max(Depth::sixteenths(1))
    }

    /// Quiescence: a leaf is searched on if the network is unsure which side of beta it lies on.
    pub(super) fn is_unquiet(&self, node: &SearchNode) -> bool {
        let uncertainty = node.raw_eval.uncertainty;
        uncertainty >= Uncertainty::USUAL
            && node.window.lead(node.static_eval).abs() < params::quiescence_margin(uncertainty)
            && node.depth + params::quiescence_depth() > Depth::ZERO
            && self.may_extend(node.ply)
    }
}

/// Internal iterative reduction: a node that the table knows little about would be slow to search, and will be met
/// again if it matters.
pub fn iterative_reduction(node: &SearchNode) -> Depth {
    let is_behind =
        |slack: Depth| node.depth >= slack && node.entry.is_none_or(|entry| entry.depth + slack <= node.depth);
    let lacks_move = node.depth >= params::MOVELESS_NODE_DEPTH && node.entry.is_none_or(|entry| entry.best.is_none());
    let unknown = || params::unknown_node_reduction().when(is_behind(params::UNKNOWN_NODE_SLACK));
    match node.node_type {
        NodeType::Pv => Depth::PLY.when(lacks_move || is_behind(params::UNKNOWN_PV_NODE_SLACK)),
        NodeType::Cut => Depth::PLY.when(lacks_move) + unknown(),
        NodeType::All => unknown(),
    }
}
