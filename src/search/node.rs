//! One node of the principal variation search, up to its moves.
//!
//! A proven score is a claim. So a step that guesses returns only estimates, and a node is called
//! lost only when every move has lost.

use super::counter::Stopped;
use super::depth::{Depth, MAX_PLY, Window};
use super::node_depth::iterative_reduction;
use super::node_type::NodeType;
use super::params;
use super::table::{Bound, TableEntry};
use super::worker::Worker;
use crate::board::{Cell, Win};
use crate::eval::{Estimate, Score};

pub type NodeResult = Result<Score, Stopped>;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub node_type: NodeType,
    pub ply: usize,
    pub window: Window,
    pub depth: Depth,
    pub entry: Option<TableEntry>,
    /// What the network says. The table keeps this, as corrections go stale.
    pub raw_eval: Estimate,
    /// Its score, corrected, and blended with the evaluation of the node above.
    pub static_eval: Score,
    /// The static evaluation is better than on our last turn.
    pub improving: bool,
    /// A move to leave out, to learn how the others fare.
    pub excluded: Option<Cell>,
}

impl SearchNode {
    /// The static evaluation, corrected by what an earlier search found.
    pub fn expected_score(&self) -> Score {
        self.entry.filter(|entry| entry.corrects(self.static_eval)).map_or(self.static_eval, |entry| entry.score)
    }
}

impl Worker<'_> {
    pub(super) fn search(&mut self, node_type: NodeType, window: Window, depth: Depth) -> NodeResult {
        self.counter.tick()?;
        let ply = self.enter(node_type);
        if let Some(score) = self.immediate_score(node_type, ply, window) {
            return Ok(score);
        }
        if self.board().faces_four() {
            return self.answer_four(node_type, ply, window, depth);
        }
        self.corrections.prefetch(self.position.board());
        let entry = self.probe();
        if let Some(entry) = entry.filter(|entry| node_type != NodeType::Pv && entry.settles(window, depth)) {
            return Ok(entry.score);
        }
        let mut node = self.evaluate_node(node_type, ply, window, depth, entry);
        if depth <= Depth::ZERO {
            return if self.is_unquiet(&node) { self.search_moves(&node) } else { self.leaf(&node) };
        }
        node.depth = self.depth_by_uncertainty(&node);
        if let Some(score) = self.prune(&node)? {
            return Ok(score);
        }
        node.depth -= iterative_reduction(&node);
        self.search_moves(&node)
    }

    /// The score of a node that needs no search.
    fn immediate_score(&mut self, node_type: NodeType, ply: usize, window: Window) -> Option<Score> {
        if let Some(win) = self.board().win_in_sight() {
            return Some(self.score_win(node_type, ply, win));
        }
        if self.board().moves_left() == 0 {
            return Some(Score::DRAW);
        }
        if ply >= MAX_PLY {
            return Some(self.position.evaluate());
        }
        // With a quicker end already in hand, nothing here can matter.
        let (worst, best) = (Score::loss_in(ply + 1), Score::win_in(ply + 3));
        (worst >= window.beta).then_some(worst).or((best <= window.alpha).then_some(best))
    }

    /// A block is forced, so it needs no evaluation, no table and no depth.
    pub(super) fn answer_four(
        &mut self,
        node_type: NodeType,
        ply: usize,
        mut window: Window,
        depth: Depth,
    ) -> NodeResult {
        self.stack[ply].static_eval = self.inherited_eval(ply);
        self.stack[ply].faced_four = true;
        let extension = if self.may_extend(ply) { params::four_reply_extension() } else { Depth::PLY };
        let depth = depth - Depth::PLY + extension;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.scratch_board().blocks() {
            self.make(block);
            let score = -self.search(node_type.first_child(), -window, depth)?;
            self.position.unmake();
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.update_pv(node_type, ply, block, score);
            }
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    pub(super) fn evaluate_node(
        &mut self,
        node_type: NodeType,
        ply: usize,
        window: Window,
        depth: Depth,
        entry: Option<TableEntry>,
    ) -> SearchNode {
        let raw_eval = entry.and_then(|entry| entry.raw_eval).unwrap_or_else(|| self.position.raw_eval());
        let own = Estimate { score: self.corrections.apply(self.position.board(), raw_eval.score), ..raw_eval };
        let static_eval = self.inherited_eval(ply).map_or(own.score, |inherited| params::blend(own, inherited));
        self.stack[ply].static_eval = Some(Estimate { score: static_eval, ..raw_eval });
        self.stack[ply].faced_four = false;
        let improving = ply < 2 || self.stack[ply - 2].static_eval.is_none_or(|earlier| static_eval > earlier.score);
        SearchNode { node_type, ply, window, depth, entry, raw_eval, static_eval, improving, excluded: None }
    }

    /// The static evaluation of the node above, from this side's view.
    fn inherited_eval(&self, ply: usize) -> Option<Estimate> {
        Some(-self.stack[ply.checked_sub(1)?].static_eval?)
    }

    /// The static evaluation stands, unless a run of fours wins.
    fn leaf(&mut self, node: &SearchNode) -> NodeResult {
        let (score, best, bound) = if node.static_eval >= node.window.beta {
            (node.static_eval, None, Bound::Lower)
        } else if let Some(win) = self.win_by_fours()? {
            (self.score_win(node.node_type, node.ply, win), Some(win.cell), Bound::Lower)
        } else {
            (node.static_eval, None, Bound::Exact)
        };
        if node.entry.is_none() || best.is_some() {
            let entry = TableEntry { best, score, raw_eval: Some(node.raw_eval), depth: Depth::ZERO, bound };
            self.table.store(self.board().key(), node.ply, entry);
        }
        Ok(score)
    }

    /// Razoring and reverse futility: a score far outside the window is taken on trust.
    fn prune(&mut self, node: &SearchNode) -> Result<Option<Score>, Stopped> {
        let Window { alpha, beta } = node.window;
        if node.node_type == NodeType::Pv || alpha.is_proven() {
            return Ok(None);
        }
        let expected = node.expected_score();
        let razor_margin = params::widened(params::razor_margin(node.depth, node.raw_eval.uncertainty), beta);
        if node.depth < params::razor_depth() && expected + razor_margin <= alpha {
            let score = self.leaf(node)?;
            return Ok(Some(if score.is_win() { score } else { expected }));
        }
        // Straight after a four of ours the evaluation is too high: the four is spent.
        let spent_a_four = self.stack[node.ply - 1].faced_four;
        let margin = params::widened(params::futility_margin(node.depth, node.improving) + self.threat_margin(), beta);
        if spent_a_four || expected - margin < beta {
            return Ok(None);
        }
        // As a leaf it goes into the table, which spares the network the next visit.
        if node.entry.is_none() { self.leaf(node).map(Some) } else { Ok(Some(expected)) }
    }

    fn threat_margin(&self) -> i32 {
        let (board, them) = (self.board(), !self.board().to_move());
        params::threat_margins().iter().map(|&(threat, margin)| if board.has(them, threat) { margin } else { 0 }).sum()
    }

    fn score_win(&mut self, node_type: NodeType, ply: usize, win: Win) -> Score {
        if node_type == NodeType::Pv {
            self.stack[ply].line.push(win.cell);
        }
        Score::win_in(ply + win.plies)
    }
}
