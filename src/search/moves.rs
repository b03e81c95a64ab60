//! The loop over a node's moves: which to try, and how deep.

use arrayvec::ArrayVec;

use super::candidate::{Candidate, Force};
use super::depth::{Depth, Window};
use super::meter::Stopped;
use super::node::{Kind, Node, Searched};
use super::params;
use super::picker::Picker;
use super::singular::Standing;
use super::table::{Bound, Entry};
use super::traffic::Traffic;
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

/// How far the loop has come.
struct Progress {
    alpha: Score,
    depth: Depth,
    /// Only the defences against a threat are being tried.
    defending: bool,
    tried: usize,
    best_score: Score,
    /// The best move, once one has beaten alpha.
    best: Option<Cell>,
    /// The first moves that did not.
    failed: ArrayVec<Cell, 16>,
}

impl<'a> Worker<'a> {
    pub(super) fn search_moves(&mut self, node: &Node) -> Searched {
        let danger = self.board().danger();
        let mut picker = Picker::new(node.entry.and_then(|entry| entry.best), danger.as_ref().map(|d| &d.defences));
        let mut progress = Progress {
            alpha: node.window.alpha,
            depth: node.depth,
            defending: danger.is_some(),
            tried: 0,
            // What the moves that are never tried lead to. With no danger those are the forbidden ones.
            best_score: Score::loss_in(node.ply + danger.as_ref().map_or(1, |danger| danger.plies)),
            best: None,
            failed: ArrayVec::new(),
        };
        let mut put_off = ArrayVec::<Candidate, 8>::new();
        while progress.best_score < node.window.beta
            && let Some(candidate) = self.next_candidate(node, &progress, &mut picker)
        {
            progress.tried += 1;
            if self.is_taken(node, candidate) && put_off.try_push(candidate).is_ok() {
                continue;
            }
            match self.standing(node, candidate.cell)? {
                Standing::Extend(extension) => self.search_move(node, &mut progress, candidate, extension)?,
                Standing::Cut(score) => return Ok(score),
            }
        }
        // By now the other thread has most likely left its result in the table.
        for &candidate in &put_off {
            if progress.best_score < node.window.beta {
                self.search_move(node, &mut progress, candidate, Depth::ZERO)?;
            }
        }
        progress.best_score = tempered(node, progress.best_score);
        if node.excluded.is_none() {
            self.remember(node, &progress);
        }
        Ok(progress.best_score)
    }

    /// The next legal move that is worth a search.
    fn next_candidate(&mut self, node: &Node, progress: &Progress, picker: &mut Picker) -> Option<Candidate> {
        // Moves are left out only below the root, and once one is known not to lose.
        let all_lose = progress.best_score.is_loss();
        let may_prune = node.ply > 0 && !all_lose;
        loop {
            let cell = picker.next(&mut self.position, self.history, all_lose)?;
            if Some(cell) == node.excluded || self.position.scratch_board().is_forbidden(cell) || self.is_banned(cell) {
                continue;
            }
            let force = Force::of(self.board(), cell);
            let candidate = Candidate { cell, number: progress.tried + 1, shortfall: picker.shortfall(), force };
            if may_prune && candidate.is_too_late(node) {
                return None;
            }
            if !(may_prune && candidate.is_futile(node, progress.alpha)) {
                return Some(candidate);
            }
        }
    }

    /// Where threads mark this move. Every thread needs the first move's score, and a small search is not worth sharing.
    fn traffic_for(&self, node: &Node, candidate: Candidate) -> Option<&'a Traffic> {
        self.traffic.filter(|_| candidate.number > 1 && node.depth >= params::SHARING_DEPTH)
    }

    /// Whether another thread is searching this move now.
    fn is_taken(&self, node: &Node, candidate: Candidate) -> bool {
        self.traffic_for(node, candidate).is_some_and(|traffic| traffic.is_busy(self.board().key_after(candidate.cell)))
    }

    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        progress: &mut Progress,
        candidate: Candidate,
        extension: Depth,
    ) -> Result<(), Stopped> {
        let window = Window { alpha: progress.alpha, beta: node.window.beta };
        let extend_defence =
            self.role.is_some() && progress.defending && extension <= Depth::ZERO && self.may_extend(node.ply);
        let depth = progress.depth - Depth::PLY + extension + params::TEAM_DEFENCE_EXTENSION.when(extend_defence);
        self.make(candidate.cell);
        let _visit = self.traffic_for(node, candidate).map(|traffic| traffic.visit(self.board().key()));
        let score = if candidate.number == 1 {
            -self.search(node.kind.first_child(), -window, depth)?
        } else {
            let usual = candidate.reduction(node);
            self.search_late_move(node, progress, depth, self.role.map_or(usual, |role| role.reduction(usual)))?
        };
        self.position.unmake();
        self.take_result(node, progress, candidate.cell, score);
        Ok(())
    }

    /// A late move gets a cheap look first, and a fuller one each time it beats alpha.
    fn search_late_move(&mut self, node: &Node, progress: &Progress, mut depth: Depth, reduction: Depth) -> Searched {
        let window = Window { alpha: progress.alpha, beta: node.window.beta };
        let probe = -Window::above(window.alpha);
        let reduced = (depth - reduction).max(Depth::PLY).min(depth);
        let expected = if reduced < depth || node.kind != Kind::Cut { Kind::Cut } else { Kind::All };
        let mut score = -self.search(expected, probe, reduced)?;
        if score > window.alpha && reduced < depth && !score.is_win() {
            depth += Depth::PLY.when(score > progress.best_score + params::DEEPER_MARGIN && self.may_extend(node.ply));
            depth -= Depth::PLY.when(score < progress.best_score + params::SHALLOWER_MARGIN);
            if reduced < depth {
                score = -self.search(if node.kind == Kind::Cut { Kind::All } else { Kind::Cut }, probe, depth)?;
            }
        }
        if score > window.alpha && node.kind == Kind::Pv {
            let exact = -self.search(Kind::Pv, -window, depth)?;
            // A second look may miss a proof, but cannot undo it.
            score = if score.is_win() { score.max(exact) } else { exact };
        }
        Ok(score)
    }

    fn take_result(&mut self, node: &Node, progress: &mut Progress, cell: Cell, score: Score) {
        progress.best_score = progress.best_score.max(score);
        if score > progress.alpha {
            (progress.alpha, progress.best) = (score, Some(cell));
            self.note_best(node.kind, node.ply, cell, score);
            // The rest are unlikely to do better still.
            progress.depth -= Depth::PLY.when(node.ply > 0 && progress.depth > Depth::plies(2) && !score.is_proven());
        } else {
            let _ = progress.failed.try_push(cell);
        }
    }

    fn remember(&mut self, node: &Node, progress: &Progress) {
        let &Progress { best, best_score: score, .. } = progress;
        let bound = match score {
            _ if score >= node.window.beta => Bound::Lower,
            _ if score > node.window.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        if let Some(best) = best {
            self.history.learn(self.position.board(), progress.defending, node.depth, best, &progress.failed);
        }
        let entry = Entry { best, score, estimate: Some(node.raw), depth: node.depth, bound };
        if entry.corrects(node.estimate) {
            self.corrections.learn(self.position.board(), node.depth, score.points() - node.estimate.points());
        }
        self.table.store(self.board().key(), node.ply, entry);
    }
}

/// A shallow search overstates its cutoff, so that is drawn back towards beta.
fn tempered(node: &Node, score: Score) -> Score {
    let beta = node.window.beta;
    if node.ply == 0 || score < beta || score.is_proven() || beta.is_proven() {
        return score;
    }
    let plies = node.depth.times(1).max(1);
    Score::estimate((score.points() * plies + beta.points()) / (plies + 1))
}
