//! Singular extensions: a shallow search without the table's move shows how the others fare.

use super::counter::Stopped;
use super::depth::{Depth, Window};
use super::node::SearchNode;
use super::node_type::NodeType;
use super::params;
use super::table::Bound;
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

/// What that search says to do with a move.
pub enum SingularResult {
    /// Search it this much deeper: more if it alone holds, and less if others do as well.
    Extend(Depth),
    /// Multi-cut: another move is enough for a cutoff too, so one of the two will surely hold.
    Cut(Score),
}

impl Worker<'_> {
    pub(super) fn singular_search(&mut self, node: &SearchNode, cell: Cell) -> Result<SingularResult, Stopped> {
        let Some(expected) = self.singular_score(node, cell) else { return Ok(SingularResult::Extend(Depth::ZERO)) };
        let window = Window::above(expected - params::singular_margin(node.depth));
        let node_type = if node.node_type == NodeType::Pv { NodeType::All } else { node.node_type };
        let without =
            SearchNode { node_type, window, depth: node.depth / 2, entry: None, excluded: Some(cell), ..*node };
        Ok(match self.search_moves(&without)? {
            others if others < window.alpha - params::double_extension_margin() && node.node_type != NodeType::Pv => {
                SingularResult::Extend(Depth::plies(2))
            }
            others if others <= window.alpha => SingularResult::Extend(Depth::PLY),
            others if others >= node.window.beta && node.node_type != NodeType::Pv => SingularResult::Cut(others),
            _ => SingularResult::Extend(Depth::plies(-1).when(expected >= node.window.beta)),
        })
    }

    /// What the table promises, if `cell` is its move and the node is worth the extra search.
    fn singular_score(&self, node: &SearchNode, cell: Cell) -> Option<Score> {
        let entry = node.entry.filter(|entry| entry.best == Some(cell))?;
        let is_trusted = entry.bound != Bound::Upper
            && entry.depth + params::SINGULAR_SLACK >= node.depth
            && !entry.score.is_proven();
        let is_worth_it = node.depth >= params::singular_depth() && node.ply > 0 && self.may_extend(node.ply);
        (is_trusted && is_worth_it).then_some(entry.score)
    }
}
