//! Iterative deepening with aspiration windows.

use std::time::Instant;

use super::clock::Budget;
use super::depth::{Depth, Window};
use super::meter::Stopped;
use super::node::{Kind, Searched};
use super::params;
use super::shortlist::{Findings, Shortlist};
use super::solver::{Mode, Solution, Solver};
use super::table::{Bound, Entry};
use super::worker::{Choice, Line, Worker};
use crate::board::Cell;
use crate::eval::Score;

/// What only the leading thread has: it reports, runs the solver, and decides when all stop.
pub struct Lead<'a> {
    pub start: Instant,
    pub budget: Option<Budget>,
    /// There is one legal move that does not lose at once.
    pub forced: bool,
    pub solver: &'a mut Solver,
    pub report: &'a mut dyn FnMut(Step),
}

/// How far the leading thread has come.
pub enum Step {
    /// A move of a shortlist is about to get an exact score.
    Move(Cell),
    /// An iteration has ended, after this many nodes of all threads, and another follows.
    Iteration(Findings, u64),
}

impl Worker<'_> {
    /// Deepens until it is stopped.
    pub(super) fn help(&mut self, max_depth: i32) -> Result<(), Stopped> {
        (1..=max_depth).try_for_each(|depth| self.iterate(depth, &mut |_| {}))
    }

    /// Deepens until more would be wasted.
    pub(super) fn lead(&mut self, max_depth: i32, lead: &mut Lead) -> Result<(), Stopped> {
        // A win that the last move's search proved must not be lost for want of time.
        self.recall_win();
        self.run_solver(lead.solver, 0)?;
        let (mut stable, mut proven, mut solved_at) = (0, 0, 0);
        for depth in 1..=max_depth {
            let before = self.choice.clone();
            self.iterate(depth, &mut |cell| (lead.report)(Step::Move(cell)))?;
            let share = (self.meter.nodes() - solved_at) / params::SOLVER_SHARE;
            if share >= params::SOLVER_MIN_NODES {
                self.run_solver(lead.solver, share)?;
                solved_at = self.meter.nodes();
            }
            stable = if self.choice.line[0] == before.line[0] { stable + 1 } else { 0 };
            proven += usize::from(self.shortlist.as_ref().map_or(self.choice.score.is_proven(), Shortlist::is_proven));
            let drop = before.score.points() - self.choice.score.points();
            let enough = proven > params::ITERATIONS_AFTER_PROOF
                || (lead.forced && self.meter.nodes() >= params::FORCED_MOVE_NODES)
                || lead.budget.is_some_and(|budget| budget.is_spent(lead.start.elapsed(), stable, drop));
            if enough || depth == max_depth {
                break;
            }
            (lead.report)(Step::Iteration(self.findings(), self.meter.total_nodes()));
        }
        Ok(())
    }

    fn iterate(&mut self, depth: i32, on_move: &mut dyn FnMut(Cell)) -> Result<(), Stopped> {
        self.iteration = depth;
        let Some(mut list) = self.shortlist.take() else { return self.find_best() };
        let result = self.survey(&mut list, on_move);
        list.tidy();
        self.adopt(list);
        result
    }

    fn adopt(&mut self, list: Shortlist) {
        self.choose(list.best().line.clone(), list.best().score);
        self.shortlist = Some(list);
    }

    /// The aspiration window for a score that is expected.
    pub(super) fn first_window(&self, score: Score) -> Window {
        if self.iteration < params::ASPIRATION_DEPTH || score.is_proven() {
            return Window::full();
        }
        Window { alpha: score - params::ASPIRATION_MARGIN, beta: score + params::ASPIRATION_MARGIN }
    }

    /// Searches one depth, widening the window until the score falls inside it.
    fn find_best(&mut self) -> Result<(), Stopped> {
        let (mut window, mut margin) = (self.first_window(self.choice.score), params::ASPIRATION_MARGIN);
        let mut relief = 0;
        let score = loop {
            let score = self.search_root(window, Depth::plies((self.iteration - relief).max(1)))?;
            relief = if score >= window.beta { (relief + 1).min(params::FAIL_HIGH_RELIEF) } else { 0 };
            if !window.widen(score, &mut margin) {
                break score;
            }
        };
        if score.is_loss() {
            // With no defence at all the line is empty, and the fallback stands.
            let line = Some(&self.frames[0].line).filter(|line| !line.is_empty());
            self.choose(line.unwrap_or(&self.choice.line).clone(), score);
        }
        self.choice.depth = self.iteration;
        Ok(())
    }

    fn search_root(&mut self, window: Window, depth: Depth) -> Searched {
        self.meter.tick()?;
        self.enter(Kind::Pv);
        if self.board().faces_four() {
            return self.answer_four(Kind::Pv, 0, window, depth);
        }
        let mut node = self.describe(Kind::Pv, 0, window, depth, None);
        let (best, estimate) = (self.choice.line.first().copied(), node.estimate);
        node.entry = Some(Entry { best, score: estimate, estimate: None, depth: node.depth, bound: Bound::Exact });
        self.search_moves(&node)
    }

    fn recall_win(&mut self) {
        if let Some(Entry { best: Some(cell), score, bound, .. }) = self.probe()
            && score.is_win()
            && bound != Bound::Upper
        {
            self.accept_win(Line::from_iter([cell]), score);
        }
    }

    fn run_solver(&mut self, solver: &mut Solver, nodes: u64) -> Result<(), Stopped> {
        // The solver knows nothing of bans.
        if self.bans.is_some() {
            return Ok(());
        }
        let nodes = if self.choice.score.is_proven() { 0 } else { nodes };
        let solution = solver.solve(self.position.scratch_board(), Mode::Vct, nodes, &mut self.meter)?;
        if let Solution::Win { plies, line } = solution
            && Score::win_in(plies) > self.choice.score
        {
            self.accept_win(line.into_iter().take(Line::new().capacity()).collect(), Score::win_in(plies));
        }
        Ok(())
    }

    fn accept_win(&mut self, line: Line, score: Score) {
        let Some(mut list) = self.shortlist.take() else { return self.choose(line, score) };
        list.credit(Choice { line, score, depth: self.iteration.max(1), ..Choice::default() });
        self.adopt(list);
    }
}
