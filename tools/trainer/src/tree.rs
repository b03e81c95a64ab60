//! A best-first search that needs few visits, after the one of Gumbel MuZero.
//!
//! A node's policy is its prior, shifted towards the moves that have proved better. Visits follow that policy.

use pentad::Color;
use pentad::unstable::Cell;

/// A policy that learns from its own search would grow sharper without end, unless each search softened it.
const PRIOR_TEMPERATURE: f32 = 1.15;
/// How far a logit of win rate shifts a move's logit.
const TRUST: f32 = 3.5;
/// Win rates nearer than this to 0 or 1 count alike.
const CERTAINTY: f32 = 0.005;

/// A win rate, for either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    black: f32,
}

impl WinRate {
    pub fn new(color: Color, win_rate: f32) -> Self {
        Self { black: Self { black: win_rate }.of(color) }
    }

    pub fn of(self, color: Color) -> f32 {
        if color == Color::Black { self.black } else { 1.0 - self.black }
    }
}

/// A position, after any forced blocks. One with no moves has a known result.
pub struct TreeNode {
    mover: Color,
    /// The network's own win rate for the mover.
    guess: f32,
    pub expected: WinRate,
    /// The visits that went on to a move.
    visits: u32,
    pub edges: Vec<TreeEdge>,
}

pub struct TreeEdge {
    pub cell: Cell,
    logit: f32,
    /// Steers the visits at the root, so that moves with a poor prior get their turn.
    pub noise: f32,
    pub child: Option<Box<TreeNode>>,
}

impl TreeNode {
    pub fn new(mover: Color, guess: f32, logits: impl IntoIterator<Item = (Cell, f32)>) -> Self {
        let edge =
            |(cell, logit): (Cell, f32)| TreeEdge { cell, logit: logit / PRIOR_TEMPERATURE, noise: 0.0, child: None };
        let edges = logits.into_iter().map(edge).collect();
        Self { mover, guess, expected: WinRate::new(mover, guess), visits: 0, edges }
    }

    /// The probability of each move, given what the search has found.
    pub fn policy(&self) -> Vec<f32> {
        softmax(self.improved_logits().collect())
    }

    /// The number of the move to play.
    pub fn best(&self) -> usize {
        highest(self.improved_logits())
    }

    /// The number of the move whose visits lag furthest behind its probability.
    pub fn next_to_visit(&self) -> usize {
        let policy = softmax(self.improved_logits().zip(&self.edges).map(|(logit, edge)| logit + edge.noise).collect());
        let visits = self.edges.iter().map(|edge| edge.child.as_ref().map_or(0, |child| 1 + child.visits));
        highest(policy.iter().zip(visits).map(|(share, visits)| share - visits as f32 / (1 + self.visits) as f32))
    }

    /// Puts `leaf` at the end of `path`, and revises the nodes on the way.
    pub fn attach(slot: &mut Option<Box<Self>>, path: &[usize], leaf: Self) {
        match (slot.as_deref_mut(), path) {
            (Some(node), [first, rest @ ..]) => {
                Self::attach(&mut node.edges[*first].child, rest, leaf);
                node.visits += 1;
                node.expected = WinRate::new(node.mover, node.blend(node.improved_logits()));
            }
            (Some(known), []) => known.visits += 1,
            (None, _) => *slot = Some(Box::new(leaf)),
        }
    }

    fn improved_logits(&self) -> impl Iterator<Item = f32> {
        let shift = |win_rate: f32| {
            let win_rate = win_rate.clamp(CERTAINTY, 1.0 - CERTAINTY);
            TRUST * (win_rate / (1.0 - win_rate)).ln()
        };
        let untried = shift(self.blend(self.edges.iter().map(|edge| edge.logit)));
        self.edges.iter().map(move |edge| edge.logit + self.win_rate(edge).map_or(untried, shift))
    }

    /// The mean win rate of the moves tried, weighted by `logits`. The guess counts as one visit.
    fn blend(&self, logits: impl Iterator<Item = f32>) -> f32 {
        let tried = self.edges.iter().zip(logits).filter_map(|(edge, logit)| Some((self.win_rate(edge)?, logit)));
        let (win_rates, logits): (Vec<_>, Vec<_>) = tried.unzip();
        let mean: f32 = softmax(logits).iter().zip(win_rates).map(|(share, win_rate)| share * win_rate).sum();
        (self.guess + self.visits as f32 * mean) / (1 + self.visits) as f32
    }

    fn win_rate(&self, edge: &TreeEdge) -> Option<f32> {
        edge.child.as_ref().map(|child| child.expected.of(self.mover))
    }
}

pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= sum);
    logits
}

fn highest(values: impl Iterator<Item = f32>) -> usize {
    values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(nth, _)| nth)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White's root after 20 visits, where each move has a logit and ends the game with a win rate for Black.
    fn searched(moves: &[(f32, f32)]) -> Box<TreeNode> {
        let logits = moves.iter().enumerate().map(|(nth, &(logit, _))| (Cell::from_index(nth), logit));
        let mut root = Some(Box::new(TreeNode::new(Color::White, 0.5, logits)));
        for _ in 0..20 {
            let nth = root.as_ref().unwrap().next_to_visit();
            TreeNode::attach(&mut root, &[nth], TreeNode::new(Color::Black, moves[nth].1, []));
        }
        root.unwrap()
    }

    #[test]
    fn a_move_that_proves_better_overtakes_the_favourite() {
        let root = searched(&[(2.0, 1.0), (1.5, 0.2), (1.0, 0.7)]);
        assert_eq!(root.best(), 1);
        assert!(root.policy()[1] > 0.99);
        // The blunder does not drag the win rate down.
        assert!((root.expected.of(Color::White) - 0.785).abs() < 0.005);
    }

    #[test]
    fn equal_moves_are_visited_as_the_softened_prior_says() {
        let root = searched(&[(PRIOR_TEMPERATURE * 3.0_f32.ln(), 0.5), (0.0, 0.5)]);
        let visits: Vec<_> = root.edges.iter().map(|edge| 1 + edge.child.as_ref().unwrap().visits).collect();
        assert_eq!(visits, [15, 5]);
    }
}
