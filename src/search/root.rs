//! Iterative deepening with aspiration windows.

use web_time::Instant;

use super::aspiration::Aspiration;
use super::counter::Stopped;
use super::depth::{Depth, Window};
use super::node::NodeResult;
use super::node_type::NodeType;
use super::params;
use super::pv::{Moves, PrincipalVariation};
use super::root_moves::{RootMoves, RootResult};
use super::table::{Bound, TableEntry};
use super::threat_solver::{ThreatResult, ThreatSolver, Threats};
use super::time::TimeBudget;
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

/// What only the main thread has: it reports, runs the solver, and decides when all stop.
pub struct MainThread<'a> {
    pub start: Instant,
    pub budget: Option<TimeBudget>,
    /// There is one legal move that does not lose at once.
    pub forced: bool,
    pub solver: &'a mut ThreatSolver,
    pub report: &'a mut dyn FnMut(RootEvent),
}

/// How far the main thread has come.
pub enum RootEvent {
    /// A root move of a MultiPV search is about to get an exact score.
    Move(Cell),
    /// An iteration has ended, after this many nodes of all threads, and another follows.
    Iteration(RootResult, u64),
}

impl Worker<'_> {
    /// Deepens until it is stopped.
    pub(super) fn run_helper(&mut self, max_depth: i32) -> Result<(), Stopped> {
        iterations(max_depth).try_for_each(|depth| self.iterate(depth, &mut |_| {}))
    }

    /// Deepens until more would be wasted.
    pub(super) fn run_main(&mut self, max_depth: i32, main_thread: &mut MainThread) -> Result<(), Stopped> {
        // A win that the last move's search proved must not be lost for want of time.
        self.recall_win();
        self.run_solver(main_thread.solver, 0)?;
        let (mut stable, mut proven, mut solved_at) = (0, 0, 0);
        for depth in iterations(max_depth) {
            let before = self.pv.clone();
            self.iterate(depth, &mut |cell| (main_thread.report)(RootEvent::Move(cell)))?;
            let share = (self.counter.nodes() - solved_at) / params::SOLVER_SHARE;
            if share >= params::SOLVER_MIN_NODES {
                self.run_solver(main_thread.solver, share)?;
                solved_at = self.counter.nodes();
            }
            stable = if self.pv.line[0] == before.line[0] { stable + depth.abs_diff(before.depth) } else { 0 };
            proven += usize::from(self.root_moves.as_ref().map_or(self.pv.score.is_proven(), RootMoves::is_proven));
            let drop = before.score.points() - self.pv.score.points();
            let soft = main_thread.budget.and_then(|budget| budget.soft(stable, drop));
            let enough = proven > params::ITERATIONS_AFTER_PROOF
                || (main_thread.forced && self.counter.nodes() >= params::FORCED_MOVE_NODES)
                || soft.is_some_and(|soft| main_thread.start.elapsed() >= soft);
            if enough || depth == max_depth {
                break;
            }
            // An iteration takes longer than all before it, so one that begins late is not waited for.
            self.counter
                .stop_at(soft.and_then(|soft| main_thread.start.checked_add(soft.checked_mul(params::OVERRUN)?)));
            (main_thread.report)(RootEvent::Iteration(self.result(), self.counter.total_nodes()));
        }
        Ok(())
    }

    fn iterate(&mut self, depth: i32, on_move: &mut dyn FnMut(Cell)) -> Result<(), Stopped> {
        self.iteration = depth;
        let Some(mut root_moves) = self.root_moves.take() else { return self.find_best() };
        let result = self.search_multipv(&mut root_moves, on_move);
        root_moves.sort_lines();
        self.adopt(root_moves);
        result
    }

    fn adopt(&mut self, root_moves: RootMoves) {
        self.set_pv(root_moves.best().line.clone(), root_moves.best().score);
        self.root_moves = Some(root_moves);
    }

    /// Searches one depth, widening the window until the score falls inside it.
    fn find_best(&mut self) -> Result<(), Stopped> {
        let (mut aspiration, mut reduction) = (Aspiration::around(self.pv.score, self.iteration), 0);
        let score = loop {
            let window = aspiration.window;
            let score = self.search_root(window, Depth::plies((self.iteration - reduction).max(1)))?;
            reduction = if score >= window.beta { (reduction + 1).min(params::MAX_FAIL_HIGH_REDUCTION) } else { 0 };
            if !aspiration.widen(score) {
                break score;
            }
        };
        if score.is_loss() {
            // With no defence at all the line is empty, and the fallback stands.
            let line = Some(&self.stack[0].line).filter(|line| !line.is_empty());
            self.set_pv(line.unwrap_or(&self.pv.line).clone(), score);
        }
        self.pv.depth = self.iteration;
        Ok(())
    }

    fn search_root(&mut self, window: Window, depth: Depth) -> NodeResult {
        self.counter.tick()?;
        self.enter(NodeType::Pv);
        if self.board().faces_four() {
            return self.answer_four(NodeType::Pv, 0, window, depth);
        }
        let mut node = self.evaluate_node(NodeType::Pv, 0, window, depth, None);
        let (best, static_eval) = (self.pv.line.first().copied(), node.static_eval);
        node.entry =
            Some(TableEntry { best, score: static_eval, raw_eval: None, depth: node.depth, bound: Bound::Exact });
        self.search_moves(&node)
    }

    fn recall_win(&mut self) {
        if let Some(TableEntry { best: Some(cell), score, .. }) = self.probe().filter(TableEntry::is_win) {
            self.accept_win(Moves::from_iter([cell]), score);
        }
    }

    fn run_solver(&mut self, solver: &mut ThreatSolver, nodes: u64) -> Result<(), Stopped> {
        // The solver knows nothing of bans.
        if self.bans.is_some() {
            return Ok(());
        }
        let nodes = if self.pv.score.is_proven() { 0 } else { nodes };
        let solution =
            solver.solve(self.position.scratch_board(), Threats::FoursAndThrees, nodes, &mut self.counter)?;
        if let ThreatResult::Win { plies, line } = solution
            && Score::win_in(plies) > self.pv.score
        {
            self.accept_win(line.into_iter().take(Moves::new().capacity()).collect(), Score::win_in(plies));
        }
        Ok(())
    }

    fn accept_win(&mut self, line: Moves, score: Score) {
        let Some(mut root_moves) = self.root_moves.take() else { return self.set_pv(line, score) };
        root_moves.record_win(PrincipalVariation {
            line,
            score,
            depth: self.iteration.max(1),
            ..PrincipalVariation::default()
        });
        self.adopt(root_moves);
    }
}

/// The depth of each iteration, up to `max_depth` itself.
fn iterations(max_depth: i32) -> impl Iterator<Item = i32> {
    std::iter::successors(Some(1), move |&depth| {
        (depth < max_depth).then(|| max_depth.min(depth + if depth < params::DOUBLE_STEP_DEPTH { 1 } else { 2 }))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_iteration_has_the_depth_that_was_asked_for() {
        let depths = |max_depth| super::iterations(max_depth).collect::<Vec<_>>();
        assert_eq!([depths(1), depths(7), depths(8)], [&[1][..], &[1, 2, 3, 5, 7], &[1, 2, 3, 5, 7, 8]]);
    }
}
