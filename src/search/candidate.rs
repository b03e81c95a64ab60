//! A move that is up for search, and how little of a search it deserves.

use super::depth::Depth;
use super::node::SearchNode;
use super::node_type::NodeType;
use super::params;
use crate::board::{Board, Cell, LineClass, Threat};
use crate::eval::Score;

/// The threat that a move makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveKind {
    Quiet,
    OpenThree,
    Four,
}

impl MoveKind {
    pub fn of(board: &Board, cell: Cell) -> Self {
        let us = board.to_move();
        if board.patterns(cell).of(us).threat() >= Threat::Four {
            Self::Four
        } else if board.classes(cell, us).iter().any(|&class| class >= LineClass::OpenThree) {
            Self::OpenThree
        } else {
            Self::Quiet
        }
    }
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: Cell,
    /// Its place among the moves that the node searches, from 1.
    pub number: usize,
    /// How far its rating lies below the best.
    pub policy_gap: i32,
    pub kind: MoveKind,
}

impl Candidate {
    /// Whether it is too far down the order to search, by the count of moves or by the policy. So are all after it.
    pub fn is_too_late(self, node: &SearchNode) -> bool {
        self.number > params::move_limit(node.depth, node.improving)
            || self.policy_gap > params::policy_gap_limit(node.depth)
    }

    /// Whether it is quiet, and too weak to lift the static evaluation to alpha.
    pub fn is_futile(self, node: &SearchNode, alpha: Score) -> bool {
        self.kind == MoveKind::Quiet
            && node.depth < params::QUIET_FUTILITY_DEPTH
            && !alpha.is_proven()
            && node.static_eval + params::quiet_gain(node.depth, self.policy_gap, node.raw_eval.uncertainty) <= alpha
    }

    pub fn reduction(self, node: &SearchNode) -> Depth {
        params::late_move_reduction(node.depth, self.number, self.policy_gap)
            + params::not_improving_reduction().when(!node.improving)
            + params::cut_node_reduction().when(node.node_type == NodeType::Cut)
            - params::three_discount().when(self.kind == MoveKind::OpenThree)
            - params::four_discount().when(self.kind == MoveKind::Four)
            - params::pv_discount().when(node.node_type == NodeType::Pv)
            - params::root_discount().when(node.ply == 0)
    }
}
