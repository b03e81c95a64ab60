//! One node of the principal variation search, up to its moves.
//!
//! A proven score is a claim. So a step that guesses returns only estimates, and a node is called
//! lost only when every move has lost.

use super::depth::{Depth, MAX_PLY, Window};
use super::meter::Stopped;
use super::params;
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::{Cell, Win};
use crate::eval::Score;

pub type Searched = Result<Score, Stopped>;

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// On the principal variation, where the exact score matters.
    Pv,
    /// One move should refute the last.
    Cut,
    /// Every move should fail.
    All,
}

impl Kind {
    /// What to expect after this node's first move.
    pub fn first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub ply: usize,
    pub window: Window,
    pub depth: Depth,
    pub entry: Option<Entry>,
    /// What the network says. The table keeps this, as corrections go stale.
    pub raw: Score,
    /// That, corrected.
    pub estimate: Score,
    /// The estimate is better than on our last turn.
    pub improving: bool,
    /// A move to leave out, to learn how the others fare.
    pub excluded: Option<Cell>,
}

impl Worker<'_> {
    pub(super) fn search(&mut self, kind: Kind, window: Window, depth: Depth) -> Searched {
        self.meter.tick()?;
        let ply = self.enter(kind);
        if let Some(score) = self.settle_on_sight(kind, ply, window) {
            return Ok(score);
        }
        if self.board().faces_four() {
            return self.answer_four(kind, ply, window, depth);
        }
        let entry = self.probe();
        if let Some(entry) = entry.filter(|entry| kind != Kind::Pv && entry.settles(window, depth)) {
            return Ok(entry.score);
        }
        let mut node = self.describe(kind, ply, window, depth, entry);
        if depth <= Depth::ZERO {
            return self.leaf(&node);
        }
        if let Some(score) = self.prune(&node)? {
            return Ok(score);
        }
        node.depth -= Depth::PLY.when(is_unfamiliar(&node));
        self.search_moves(&node)
    }

    /// The score of a node that needs no search.
    fn settle_on_sight(&mut self, kind: Kind, ply: usize, window: Window) -> Option<Score> {
        if let Some(win) = self.board().win_in_sight() {
            return Some(self.claim(kind, ply, win));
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

    /// A block is forced, so it needs no estimate, no table and no depth.
    pub(super) fn answer_four(&mut self, kind: Kind, ply: usize, mut window: Window, depth: Depth) -> Searched {
        self.frames[ply].estimate = ply.checked_sub(1).map_or(Score::DRAW, |last| -self.frames[last].estimate);
        self.frames[ply].faced_four = true;
        let extension = if self.may_extend(ply) { params::FOUR_REPLY_EXTENSION } else { Depth::PLY };
        let depth = depth - Depth::PLY + extension;
        let mut best = Score::loss_in(ply + 2);
        for block in self.position.scratch_board().blocks() {
            self.make(block);
            let score = -self.search(kind.first_child(), -window, depth)?;
            self.position.unmake();
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.note_best(kind, ply, block, score);
            }
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    pub(super) fn describe(
        &mut self,
        kind: Kind,
        ply: usize,
        window: Window,
        depth: Depth,
        entry: Option<Entry>,
    ) -> Node {
        let raw = entry.and_then(|entry| entry.estimate).unwrap_or_else(|| self.position.evaluate());
        let estimate = self.corrections.apply(self.position.board(), raw);
        self.frames[ply].estimate = estimate;
        self.frames[ply].faced_four = false;
        let improving = ply < 2 || estimate > self.frames[ply - 2].estimate;
        Node { kind, ply, window, depth, entry, raw, estimate, improving, excluded: None }
    }

    /// The estimate stands, unless a run of fours wins.
    fn leaf(&mut self, node: &Node) -> Searched {
        let (score, best, bound) = if node.estimate >= node.window.beta {
            (node.estimate, None, Bound::Lower)
        } else if let Some(win) = self.vcf.find(self.position.scratch_board(), &mut self.meter)? {
            (self.claim(node.kind, node.ply, win), Some(win.cell), Bound::Lower)
        } else {
            (node.estimate, None, Bound::Exact)
        };
        if node.entry.is_none() || best.is_some() {
            let entry = Entry { best, score, estimate: Some(node.raw), depth: Depth::ZERO, bound };
            self.table.store(self.board().key(), node.ply, entry);
        }
        Ok(score)
    }

    /// Razoring and reverse futility: a score far outside the window is taken on trust.
    fn prune(&mut self, node: &Node) -> Result<Option<Score>, Stopped> {
        let Window { alpha, beta } = node.window;
        if node.kind == Kind::Pv || alpha.is_proven() {
            return Ok(None);
        }
        let expected = expected_score(node);
        if node.depth < params::RAZOR_DEPTH && expected + params::razor_margin(node.depth) <= alpha {
            let score = self.leaf(node)?;
            return Ok(Some(if score.is_win() { score } else { expected }));
        }
        // Straight after a four of ours the estimate flatters us: the four is spent.
        let spent_a_four = self.frames[node.ply - 1].faced_four;
        let margin = params::futility_margin(node.depth, node.improving) + self.threat_margin();
        if spent_a_four || expected - margin < beta {
            return Ok(None);
        }
        // As a leaf it goes into the table, which spares the network the next visit.
        if node.entry.is_none() { self.leaf(node).map(Some) } else { Ok(Some(expected)) }
    }

    fn threat_margin(&self) -> i32 {
        let (board, them) = (self.board(), !self.board().to_move());
        params::THREAT_MARGINS.iter().map(|&(threat, margin)| if board.has(them, threat) { margin } else { 0 }).sum()
    }

    fn claim(&mut self, kind: Kind, ply: usize, win: Win) -> Score {
        if kind == Kind::Pv {
            self.frames[ply].line.push(win.cell);
        }
        Score::win_in(ply + win.plies)
    }
}

/// The estimate, corrected by what an earlier search found.
fn expected_score(node: &Node) -> Score {
    node.entry.filter(|entry| entry.corrects(node.estimate)).map_or(node.estimate, |entry| entry.score)
}

/// Whether an important node has no move from the table, which would make it slow to search.
fn is_unfamiliar(node: &Node) -> bool {
    let shallow = |entry: Entry| node.kind == Kind::Pv && entry.depth + params::UNFAMILIAR_DEPTH <= node.depth;
    node.kind != Kind::All
        && node.depth >= params::UNFAMILIAR_DEPTH
        && node.entry.is_none_or(|entry| entry.best.is_none() || shallow(entry))
}
