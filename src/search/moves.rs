//! The loop over a node's moves: which to try, and how deep.

use arrayvec::ArrayVec;

use super::abdada::AbdadaTable;
use super::candidate::{Candidate, MoveKind};
use super::counter::Stopped;
use super::depth::{Depth, Window};
use super::node::{NodeResult, SearchNode};
use super::node_type::NodeType;
use super::params;
use super::picker::{MovePicker, PickerStage};
use super::policy_cache::TopMoves;
use super::simulation::SimulationResult;
use super::singular::SingularResult;
use super::table::{Bound, TableEntry};
use super::worker::Worker;
use crate::board::{Cell, Key};
use crate::eval::Score;

/// How far the loop has come.
struct MoveLoop {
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
    /// The position after the last move that was proven to lose.
    model: Option<Key>,
}

impl MoveLoop {
    /// Where the best moves all lose, the rest will not reach alpha. Only a search for a proof needs to try them all.
    fn give_up_if_hopeless(&mut self, node: &SearchNode) {
        let hopeless = Score::estimate(-params::HOPELESS_POINTS);
        if self.best_score.is_loss()
            && self.tried >= params::HOPELESS_MOVES
            && self.alpha > hopeless
            && !self.defending
            && node.ply > 0
        {
            self.best_score = hopeless;
        }
    }
}

impl<'a> Worker<'a> {
    pub(super) fn search_moves(&mut self, node: &SearchNode) -> NodeResult {
        let danger = self.board().danger();
        let mut picker = MovePicker::new(node.entry.and_then(|entry| entry.best), danger.as_ref().map(|d| &d.defences));
        picker.use_cache(&self.table.policies);
        let mut state = MoveLoop {
            alpha: node.window.alpha,
            depth: node.depth,
            defending: danger.is_some(),
            tried: 0,
            // What the moves that are never tried lead to. With no danger those are the forbidden ones.
            best_score: Score::loss_in(node.ply + danger.as_ref().map_or(1, |danger| danger.plies)),
            best: None,
            failed: ArrayVec::new(),
            model: None,
        };
        let mut deferred = ArrayVec::<Candidate, 8>::new();
        while state.best_score < node.window.beta
            && let Some(candidate) = self.next_candidate(node, &state, &mut picker)
        {
            state.tried += 1;
            if self.is_taken(node, candidate) && deferred.try_push(candidate).is_ok() {
                continue;
            }
            match self.singular_search(node, candidate.cell)? {
                SingularResult::Extend(extension) => self.search_move(node, &mut state, candidate, extension)?,
                SingularResult::Cut(score) => return Ok(score),
            }
            state.give_up_if_hopeless(node);
        }
        // By now the other thread has most likely left its result in the table.
        for &candidate in &deferred {
            if state.best_score < node.window.beta {
                self.search_move(node, &mut state, candidate, Depth::ZERO)?;
            }
        }
        state.best_score = smoothed(node, state.best_score);
        if node.excluded.is_none() {
            self.store_result(node, &state);
        }
        Ok(state.best_score)
    }

    /// The next legal move that is worth a search.
    fn next_candidate(&mut self, node: &SearchNode, state: &MoveLoop, picker: &mut MovePicker) -> Option<Candidate> {
        // Moves are left out only below the root, and once one is known not to lose.
        let all_lose = state.best_score.is_loss();
        let may_prune = node.ply > 0 && !all_lose;
        let last_stage = if all_lose {
            PickerStage::Remote
        } else if may_prune && params::move_limit(node.depth, node.improving) <= TopMoves::COUNT {
            PickerStage::Top
        } else {
            PickerStage::Likely
        };
        loop {
            let cell = picker.next(&mut self.position, self.history, last_stage)?;
            if Some(cell) == node.excluded || !self.may_play(cell) {
                continue;
            }
            let kind = MoveKind::of(self.board(), cell);
            let candidate = Candidate { cell, number: state.tried + 1, policy_gap: picker.policy_gap(), kind };
            if may_prune && candidate.is_too_late(node) {
                return None;
            }
            if !(may_prune && candidate.is_futile(node, state.alpha)) {
                return Some(candidate);
            }
        }
    }

    /// Where threads mark this move. Every thread needs the first move's score, and a small search is not worth sharing.
    fn abdada_for(&self, node: &SearchNode, candidate: Candidate) -> Option<&'a AbdadaTable> {
        self.abdada.filter(|_| candidate.number > 1 && node.depth >= params::SHARING_DEPTH)
    }

    /// Whether another thread is searching this move now.
    fn is_taken(&self, node: &SearchNode, candidate: Candidate) -> bool {
        self.abdada_for(node, candidate).is_some_and(|abdada| abdada.is_busy(self.board().key_after(candidate.cell)))
    }

    #[inline(always)]
    fn search_move(
        &mut self,
        node: &SearchNode,
        state: &mut MoveLoop,
        candidate: Candidate,
        extension: Depth,
    ) -> Result<(), Stopped> {
        let window = Window { alpha: state.alpha, beta: node.window.beta };
        let is_block = state.defending && candidate.kind != MoveKind::Four;
        let extend_block = is_block && extension <= Depth::ZERO && node.ply > 0 && self.may_extend(node.ply);
        let depth = state.depth - Depth::PLY + extension + params::block_extension().when(extend_block);
        self.make(candidate.cell);
        let _mark = self.abdada_for(node, candidate).map(|abdada| abdada.mark(self.board().key()));
        let score = if candidate.number == 1 {
            -self.search(node.node_type.first_child(), -window, depth)?
        } else if let Some(loss) = self.simulated_loss(state)? {
            loss
        } else {
            let usual = candidate.reduction(node);
            self.search_late_move(node, state, depth, self.role.map_or(usual, |role| role.reduction(usual)))?
        };
        if score.is_loss() {
            state.model = Some(self.board().key());
        }
        self.position.unmake();
        self.take_result(node, state, candidate.cell, score);
        Ok(())
    }

    /// The score of the move just made, if it loses as an earlier one did, and so fails low.
    fn simulated_loss(&mut self, state: &MoveLoop) -> SimulationResult {
        let seeks_proof = state.best_score.is_loss() && state.alpha < Score::estimate(-params::SIMULATION_POINTS);
        let Some(model) = state.model.filter(|_| seeks_proof) else { return Ok(None) };
        Ok(self.simulate_win(model)?.map(|win| -win).filter(|&loss| loss <= state.alpha))
    }

    /// A late move gets a cheap look first, and a fuller one each time it beats alpha.
    fn search_late_move(
        &mut self,
        node: &SearchNode,
        state: &MoveLoop,
        mut depth: Depth,
        reduction: Depth,
    ) -> NodeResult {
        let window = Window { alpha: state.alpha, beta: node.window.beta };
        let probe = -Window::above(window.alpha);
        let reduced = params::reduced(depth, reduction);
        let expected = if reduced < depth || node.node_type != NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let mut score = -self.search(expected, probe, reduced)?;
        if score > window.alpha && reduced < depth && !score.is_win() {
            depth += Depth::PLY.when(score > state.best_score + params::deeper_margin() && self.may_extend(node.ply));
            depth -= Depth::PLY.when(score < state.best_score + params::shallower_margin());
            // On the principal variation the full window comes next, and would only repeat this search.
            if reduced < depth && node.node_type != NodeType::Pv {
                score = -self.search(node.node_type.first_child(), probe, depth)?;
            }
        }
        if score > window.alpha && node.node_type == NodeType::Pv {
            let exact = -self.search(NodeType::Pv, -window, depth)?;
            // A second look may miss a proof, but cannot undo it.
            score = if score.is_win() { score.max(exact) } else { exact };
        }
        Ok(score)
    }

    fn take_result(&mut self, node: &SearchNode, state: &mut MoveLoop, cell: Cell, score: Score) {
        state.best_score = state.best_score.max(score);
        if score > state.alpha {
            (state.alpha, state.best) = (score, Some(cell));
            self.update_pv(node.node_type, node.ply, cell, score);
            // The rest are unlikely to do better still.
            state.depth -= Depth::PLY.when(node.ply > 0 && state.depth > Depth::plies(2) && !score.is_proven());
        } else {
            let _ = state.failed.try_push(cell);
        }
    }

    fn store_result(&mut self, node: &SearchNode, state: &MoveLoop) {
        let &MoveLoop { best, best_score: score, .. } = state;
        let bound = match score {
            _ if score >= node.window.beta => Bound::Lower,
            _ if score > node.window.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        if let Some(best) = best {
            self.history.learn(self.position.board(), state.defending, node.depth, best, &state.failed);
        }
        let entry = TableEntry { best, score, raw_eval: Some(node.raw_eval), depth: node.depth, bound };
        if entry.corrects(node.static_eval) {
            self.corrections.learn(self.position.board(), node.depth, score.points() - node.static_eval.points());
        }
        self.table.store(self.board().key(), node.ply, entry);
    }
}

/// A shallow search overstates how far outside the window a score lies, so that is drawn back towards it.
fn smoothed(node: &SearchNode, score: Score) -> Score {
    let bound = score.max(node.window.alpha).min(node.window.beta);
    if node.ply == 0 || score.is_proven() || bound.is_proven() {
        return score;
    }
    let plies = node.depth.times(1).max(1);
    Score::estimate((score.points() * plies + bound.points()) / (plies + 1))
}
