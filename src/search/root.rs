//! Iterative deepening with aspiration windows.

use std::time::Instant;

use super::clock::Budget;
use super::depth::Window;
use super::meter::Stopped;
use super::node::{Kind, Searched};
use super::params;
use super::solver::{Mode, Solution, Solver};
use super::table::{Bound, Entry};
use super::worker::{Choice, Line, Worker};
use crate::eval::Score;

/// What only the leading thread has: it reports, runs the solver, and decides when all stop.
pub struct Lead<'a> {
    pub start: Instant,
    pub budget: Option<Budget>,
    /// There is one legal move that does not lose at once.
    pub forced: bool,
    pub solver: &'a mut Solver,
    /// Called after each iteration with the choice and the nodes of all threads.
    pub report: &'a mut dyn FnMut(&Choice, u64),
}

impl Worker<'_> {
    /// Deepens until it is stopped.
    pub(super) fn help(&mut self, max_depth: i32) -> Result<(), Stopped> {
        (1..=max_depth).try_for_each(|depth| self.iterate(depth))
    }

    /// Deepens until more would be wasted.
    pub(super) fn lead(&mut self, max_depth: i32, lead: &mut Lead) -> Result<(), Stopped> {
        // A win that the last move's search proved must not be lost for want of time.
        self.recall_win();
        self.run_solver(lead.solver, 0)?;
        let (mut stable, mut proven, mut solved_at) = (0, 0, 0);
        for depth in 1..=max_depth {
            let before = self.choice.clone();
            self.iterate(depth)?;
            let share = (self.meter.nodes() - solved_at) / params::SOLVER_SHARE;
            if share >= params::SOLVER_MIN_NODES {
                self.run_solver(lead.solver, share)?;
                solved_at = self.meter.nodes();
            }
            stable = if self.choice.line[0] == before.line[0] { stable + 1 } else { 0 };
            proven += usize::from(self.choice.score.is_proven());
            let drop = before.score.points() - self.choice.score.points();
            let enough = proven > params::ITERATIONS_AFTER_PROOF
                || (lead.forced && self.meter.nodes() >= params::FORCED_MOVE_NODES)
                || lead.budget.is_some_and(|budget| budget.is_spent(lead.start.elapsed(), stable, drop));
            if enough || depth == max_depth {
                break;
            }
            (lead.report)(&self.choice, self.meter.total_nodes());
        }
        Ok(())
    }

    /// Searches one depth, widening the window until the score falls inside it.
    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        self.iteration = depth;
        let mut margin = params::ASPIRATION_MARGIN;
        let mut window = match self.choice.score {
            score if depth < params::ASPIRATION_DEPTH || score.is_proven() => Window::full(),
            score => Window { alpha: score - margin, beta: score + margin },
        };
        loop {
            let score = self.search_root(window)?;
            margin += margin / 2;
            if score <= window.alpha {
                window.alpha = if score.is_proven() { -Score::INFINITE } else { score - margin };
            } else if score >= window.beta {
                window.beta = if score.is_proven() { Score::INFINITE } else { score + margin };
            } else {
                if score.is_loss() {
                    // With no defence at all the line is empty, and the fallback stands.
                    let line = Some(&self.frames[0].line).filter(|line| !line.is_empty());
                    self.choose(line.unwrap_or(&self.choice.line).clone(), score);
                }
                self.choice.depth = depth;
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, window: Window) -> Searched {
        self.meter.tick()?;
        self.enter(Kind::Pv);
        if self.board().faces_four() {
            return self.answer_four(Kind::Pv, 0, window, self.depth());
        }
        let mut node = self.describe(Kind::Pv, 0, window, self.depth(), None);
        let (best, estimate) = (self.choice.line.first().copied(), node.estimate);
        node.entry = Some(Entry { best, score: estimate, estimate, depth: node.depth, bound: Bound::Exact });
        self.search_moves(&node)
    }

    fn recall_win(&mut self) {
        if let Some(Entry { best: Some(cell), score, bound, .. }) = self.table.probe(self.board().key(), 0)
            && score.is_win()
            && bound != Bound::Upper
        {
            self.choose(Line::from_iter([cell]), score);
        }
    }

    fn run_solver(&mut self, solver: &mut Solver, nodes: u64) -> Result<(), Stopped> {
        let nodes = if self.choice.score.is_proven() { 0 } else { nodes };
        let solution = solver.solve(self.position.scratch_board(), Mode::Vct, nodes, &mut self.meter)?;
        if let Solution::Win { plies, line } = solution
            && Score::win_in(plies) > self.choice.score
        {
            self.choose(line.into_iter().take(Line::new().capacity()).collect(), Score::win_in(plies));
        }
        Ok(())
    }
}
