//! One iteration of a MultiPV search: an exact score for each line, and a null window for each other move.
//!
//! The root itself is never stored, since the table would take a choice among some moves for the best of all.

use super::aspiration::Aspiration;
use super::counter::Stopped;
use super::depth::{Depth, Window};
use super::node::NodeResult;
use super::node_type::NodeType;
use super::params;
use super::root_moves::{RootMove, RootMoves, sort};
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

impl Worker<'_> {
    /// Calls `on_move` with each move that is about to get an exact score.
    pub(super) fn search_multipv(
        &mut self,
        root_moves: &mut RootMoves,
        on_move: &mut dyn FnMut(Cell),
    ) -> Result<(), Stopped> {
        if self.board().faces_four() {
            self.stack[0].faced_four = true;
        } else {
            self.evaluate_node(NodeType::Pv, 0, Window::full(), self.depth(), None);
        }
        // How long a lost move holds out matters only when there is no other kind.
        let all_lose = root_moves.best().score.is_loss();
        for line in &mut root_moves.moves[..root_moves.lines] {
            if !line.is_settled && (all_lose || !line.pv.score.is_loss()) {
                on_move(line.cell());
                self.score_exactly(line)?;
            }
            line.pv.depth = self.iteration;
        }
        sort(&mut root_moves.moves[..root_moves.lines]);
        for index in root_moves.lines..root_moves.moves.len() {
            let alpha = root_moves.moves[root_moves.lines - 1].pv.score;
            let other = &mut root_moves.moves[index];
            if self.beats(other, alpha, 2 + index - root_moves.lines)? {
                on_move(other.cell());
                self.score_exactly(other)?;
                root_moves.promote(index);
            }
        }
        Ok(())
    }

    /// Whether a move outside the lines seems to score above `alpha`. The later its `rank`, the less it is searched.
    fn beats(&mut self, root_move: &mut RootMove, alpha: Score, rank: usize) -> Result<bool, Stopped> {
        if root_move.pv.score.is_proven() {
            return Ok(root_move.pv.score > alpha);
        }
        let (cell, window, depth) = (root_move.cell(), Window::above(alpha), self.depth() - Depth::PLY);
        let reduced = params::reduced(depth, params::late_move_reduction(self.depth(), rank, root_move.policy_gap));
        let mut score = self.try_move(cell, NodeType::Cut, window, reduced)?;
        if score > alpha && reduced < depth && !score.is_win() {
            score = self.try_move(cell, NodeType::Cut, window, depth)?;
        }
        // A bound on the wrong side of a proven score proves nothing.
        if !score.is_proven() || score.is_win() == (score > alpha) {
            root_move.pv.score = score;
            root_move.pv.line.truncate(1);
        }
        Ok(score > alpha)
    }

    /// Gives a move its exact score and its line. A proof yields only to a shorter one.
    fn score_exactly(&mut self, root_move: &mut RootMove) -> Result<(), Stopped> {
        let (cell, before) = (root_move.cell(), root_move.pv.score);
        let mut aspiration = Aspiration::around(before, self.iteration);
        if before.is_win() {
            aspiration.window.alpha = before - 1;
        } else if before.is_loss() {
            aspiration.window.beta = before + 1;
        }
        loop {
            let score = self.try_move(cell, NodeType::Pv, aspiration.window, self.depth() - Depth::PLY)?;
            if !aspiration.widen(score) {
                let line = std::iter::once(cell).chain(self.stack[1].line.iter().copied()).collect();
                (root_move.pv.line, root_move.pv.score) = (line, score);
            } else if !before.is_proven() {
                continue;
            }
            root_move.pv.depth = self.iteration;
            return Ok(());
        }
    }

    fn try_move(&mut self, cell: Cell, node_type: NodeType, window: Window, depth: Depth) -> NodeResult {
        self.make(cell);
        let score = -self.search(node_type, -window, depth)?;
        self.position.unmake();
        Ok(score)
    }
}
