//! How the table's move stands among the others, by a shallow search without it.

use super::depth::{Depth, Window};
use super::meter::Stopped;
use super::node::{Kind, Node};
use super::params;
use super::table::Bound;
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

/// What that search says to do with a move.
pub enum Standing {
    /// Search it this much deeper: more if it alone holds, and less if others do as well.
    Extend(Depth),
    /// Another move is enough for a cutoff too, so one of the two will surely hold.
    Cut(Score),
}

impl Worker<'_> {
    pub(super) fn standing(&mut self, node: &Node, cell: Cell) -> Result<Standing, Stopped> {
        let Some(expected) = self.trusted_score(node, cell) else { return Ok(Standing::Extend(Depth::ZERO)) };
        let window = Window::above(expected - params::singular_margin(node.depth, self.role.is_some()));
        let kind = if node.kind == Kind::Pv { Kind::All } else { node.kind };
        let without = Node { kind, window, depth: node.depth / 2, entry: None, excluded: Some(cell), ..*node };
        Ok(match self.search_moves(&without)? {
            others if others < window.alpha - params::DOUBLE_EXTENSION_MARGIN && node.kind != Kind::Pv => {
                Standing::Extend(Depth::plies(2))
            }
            others if others <= window.alpha => Standing::Extend(Depth::PLY),
            others if others >= node.window.beta && node.kind != Kind::Pv => Standing::Cut(others),
            _ => Standing::Extend(Depth::plies(-1).when(expected >= node.window.beta)),
        })
    }

    /// What the table promises, if `cell` is its move and the node is worth the extra search.
    fn trusted_score(&self, node: &Node, cell: Cell) -> Option<Score> {
        let entry = node.entry.filter(|entry| entry.best == Some(cell))?;
        let is_trusted = entry.bound != Bound::Upper
            && entry.depth + params::SINGULAR_SLACK >= node.depth
            && !entry.score.is_proven();
        let is_worth_it = node.depth >= params::SINGULAR_DEPTH && node.ply > 0 && self.may_extend(node.ply);
        (is_trusted && is_worth_it).then_some(entry.score)
    }
}
