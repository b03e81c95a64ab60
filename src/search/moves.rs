//! The loop over a node's moves: which to try, and how deep.

use arrayvec::ArrayVec;

use super::depth::{Depth, Window};
use super::node::{Kind, Node, Searched};
use super::params;
use super::picker::Picker;
use super::singular::Standing;
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::{Board, Cell, LineClass, Threat};
use crate::eval::Score;

/// How hard a move presses the opponent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    Quiet,
    OpenThree,
    Four,
}

impl Force {
    fn of(board: &Board, cell: Cell) -> Self {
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

/// How far the loop has come.
struct Progress {
    alpha: Score,
    depth: Depth,
    /// Only the defences against a threat are being tried.
    defending: bool,
    tried: usize,
    /// How far the present move's rating lies below the best.
    shortfall: i32,
    /// That of the present move.
    force: Force,
    best_score: Score,
    /// The best move, once one has beaten alpha.
    best: Option<Cell>,
    /// The first moves that did not.
    failed: ArrayVec<Cell, 16>,
}

impl Worker<'_> {
    pub(super) fn search_moves(&mut self, node: &Node) -> Searched {
        let danger = self.board().danger();
        let mut picker = Picker::new(node.entry.and_then(|entry| entry.best), danger.as_ref().map(|d| &d.defences));
        let mut progress = Progress {
            alpha: node.window.alpha,
            depth: node.depth,
            defending: danger.is_some(),
            tried: 0,
            shortfall: 0,
            force: Force::Quiet,
            // What the moves that are never tried lead to. With no danger those are the forbidden ones.
            best_score: Score::loss_in(node.ply + danger.as_ref().map_or(1, |danger| danger.plies)),
            best: None,
            failed: ArrayVec::new(),
        };
        while progress.best_score < node.window.beta {
            let Some(cell) = picker.next(&mut self.position, self.history, progress.best_score.is_loss()) else {
                break;
            };
            if Some(cell) == node.excluded || self.position.scratch_board().is_forbidden(cell) || self.is_banned(cell) {
                continue;
            }
            progress.shortfall = picker.shortfall();
            if has_tried_enough(node, &progress) {
                break;
            }
            progress.force = Force::of(self.board(), cell);
            if is_futile(node, &progress) {
                continue;
            }
            progress.tried += 1;
            let score = match self.standing(node, cell)? {
                Standing::Extend(extension) => self.search_move(node, &progress, cell, extension)?,
                Standing::Cut(score) => return Ok(score),
            };
            self.take_result(node, &mut progress, cell, score);
        }
        progress.best_score = tempered(node, progress.best_score);
        if node.excluded.is_none() {
            self.remember(node, &progress);
        }
        Ok(progress.best_score)
    }

    fn search_move(&mut self, node: &Node, progress: &Progress, cell: Cell, extension: Depth) -> Searched {
        let window = Window { alpha: progress.alpha, beta: node.window.beta };
        let depth = progress.depth - Depth::PLY + extension;
        self.make(cell);
        let score = if progress.tried == 1 {
            -self.search(node.kind.first_child(), -window, depth)?
        } else {
            self.search_late_move(node, progress, window, depth)?
        };
        self.position.unmake();
        Ok(score)
    }

    /// A late move gets a cheap look first, and a fuller one each time it beats alpha.
    fn search_late_move(&mut self, node: &Node, progress: &Progress, window: Window, mut depth: Depth) -> Searched {
        let probe = -Window::above(window.alpha);
        let reduced = (depth - reduction(node, progress)).max(Depth::PLY).min(depth);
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
        let entry = Entry { best, score, estimate: node.raw, depth: node.depth, bound };
        if entry.corrects(node.estimate) {
            self.corrections.learn(self.position.board(), node.depth, score.points() - node.estimate.points());
        }
        self.table.store(self.board().key(), node.ply, entry);
    }
}

/// Moves are left out only below the root, and once one is known not to lose.
fn may_prune(node: &Node, progress: &Progress) -> bool {
    node.ply > 0 && !progress.best_score.is_loss()
}

/// Pruning by the count of moves and by the policy.
fn has_tried_enough(node: &Node, progress: &Progress) -> bool {
    may_prune(node, progress)
        && (progress.tried >= params::move_limit(node.depth, node.improving)
            || progress.shortfall > params::shortfall_limit(node.depth))
}

/// Whether the present move is quiet, and too weak to lift the estimate to alpha.
fn is_futile(node: &Node, progress: &Progress) -> bool {
    may_prune(node, progress)
        && progress.force == Force::Quiet
        && node.depth < params::QUIET_FUTILITY_DEPTH
        && !progress.alpha.is_proven()
        && node.estimate + params::quiet_gain(node.depth, progress.shortfall) <= progress.alpha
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

fn reduction(node: &Node, progress: &Progress) -> Depth {
    params::late_move_reduction(node.depth, progress.tried)
        + params::policy_reduction(progress.shortfall)
        + params::NOT_IMPROVING_REDUCTION.when(!node.improving)
        + params::CUT_NODE_REDUCTION.when(node.kind == Kind::Cut)
        - params::THREE_RELIEF.when(progress.force == Force::OpenThree)
        - params::PV_RELIEF.when(node.kind == Kind::Pv)
}
