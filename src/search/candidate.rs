//! A move that is up for search, and how little of a search it deserves.

use super::depth::Depth;
use super::node::{Kind, Node};
use super::params;
use crate::board::{Board, Cell, LineClass, Threat};
use crate::eval::Score;

/// How hard a move presses the opponent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Quiet,
    OpenThree,
    Four,
}

impl Force {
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
    pub shortfall: i32,
    pub force: Force,
}

impl Candidate {
    /// Whether it is too far down the order to search, by the count of moves or by the policy. So are all after it.
    pub fn is_too_late(self, node: &Node) -> bool {
        self.number > params::move_limit(node.depth, node.improving)
            || self.shortfall > params::shortfall_limit(node.depth)
    }

    /// Whether it is quiet, and too weak to lift the estimate to alpha.
    pub fn is_futile(self, node: &Node, alpha: Score) -> bool {
        self.force == Force::Quiet
            && node.depth < params::QUIET_FUTILITY_DEPTH
            && !alpha.is_proven()
            && node.estimate + params::quiet_gain(node.depth, self.shortfall) <= alpha
    }

    pub fn reduction(self, node: &Node) -> Depth {
        params::late_move_reduction(node.depth, self.number)
            + params::policy_reduction(self.shortfall)
            + params::NOT_IMPROVING_REDUCTION.when(!node.improving)
            + params::CUT_NODE_REDUCTION.when(node.kind == Kind::Cut)
            - params::THREE_RELIEF.when(self.force == Force::OpenThree)
            - params::FOUR_RELIEF.when(self.force == Force::Four)
            - params::PV_RELIEF.when(node.kind == Kind::Pv)
    }
}
