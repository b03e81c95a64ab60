//! Answers a solver's question. The shortest win and the list of first moves take several searches within its limits.

use std::collections::VecDeque;

use web_time::Instant;

use super::memory::MemoryLimit;
use super::portfolio::Portfolio;
use super::proof::{Proof, ProofRoot};
use super::prover::Prover;
use super::solution::{FirstMoves, Solution, Verdict, WinningMove};
use super::solver::Solver;
use crate::database::{Appraisal, Database, DatabaseError, MoveResult};
use crate::engine::Evaluation;
use crate::game::{Game, IllegalMove, Point};
use crate::search::StopConditions;

/// For each first move in the first round. Each later round has four times as many.
const FIRST_ROUND_NODES: u64 = 2_000;
/// So many positions of a proof are stored, the nearest first.
const STORED_POSITIONS: usize = 5_000;

/// The searches so far.
struct Problem<'a, P> {
    solver: &'a Solver,
    start: Instant,
    nodes: u64,
    on_progress: P,
}

impl<'a, P: FnMut(u64)> Problem<'a, P> {
    fn new(solver: &'a Solver, on_progress: P) -> Self {
        Self { solver, start: Instant::now(), nodes: 0, on_progress }
    }

    /// `likely` is a first move that somebody says wins. It gets half of the limits.
    fn solve(mut self, game: &Game, likely: Option<Point>) -> Result<Solution, IllegalMove> {
        let Solver { mode, first_move, .. } = *self.solver;
        if game.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        first_move.map_or(Ok(()), |point| game.after(point).map(drop))?;
        let half = Solver {
            time: self.solver.time.map(|time| time / 2),
            nodes: self.solver.nodes.map(|nodes| nodes / 2),
            ..self.solver.clone()
        };
        let hinted =
            likely.filter(|_| first_move.is_none()).map(|point| self.search(half.first_move(point), game, true));
        let mut verdict = hinted.filter(is_win).unwrap_or_else(|| self.search(self.solver.clone(), game, false));

        let (mut game, mut shortest) = (game.clone(), None);
        if self.solver.wants_shortest {
            shortest = Some(self.shorten(&mut verdict, &mut game));
        }
        let first_moves = self.solver.wants_all.then(|| self.first_moves(&verdict, &game));
        Ok(Solution {
            verdict,
            mode,
            verified: false,
            shortest,
            first_moves,
            nodes: self.nodes,
            elapsed: self.start.elapsed(),
        })
    }

    /// Draws `game` ever sooner, until the win no longer fits. Returns whether that was shown.
    fn shorten(&mut self, verdict: &mut Verdict, game: &mut Game) -> bool {
        let stones = game.stones().count();
        while let Verdict::Win(proof) = verdict {
            let plies = proof.plies().min(game.moves_left());
            game.set_max_moves(Some(stones + plies));
            if plies <= 2 {
                return true;
            }
            let mut shorter = game.clone();
            shorter.set_max_moves(Some(stones + plies - 2));
            match self.search(self.solver.clone(), &shorter, true) {
                Verdict::Unknown => return false,
                better @ Verdict::Win(_) => (*verdict, *game) = (better, shorter),
                Verdict::NoWin | Verdict::Loss(_) => return true,
            }
        }
        false
    }

    /// Gives all moves a little, and then more to those that are still open.
    fn first_moves(&mut self, verdict: &Verdict, game: &Game) -> FirstMoves {
        let mut found = FirstMoves { winning: Vec::new(), undecided: Vec::new() };
        if matches!(verdict, Verdict::Win(_) | Verdict::Unknown) {
            found.undecided = game.legal_points();
        }
        verdict.proof().filter(|_| is_win(verdict)).into_iter().for_each(|proof| found.add(proof));
        for round in 0..20 {
            let nodes = FIRST_ROUND_NODES << (2 * round);
            for point in found.undecided.clone() {
                if self.is_over() {
                    return found;
                }
                // Large stores take longer to set up than a small search does.
                let memory = if round < 4 { MemoryLimit::new(0) } else { self.solver.memory };
                let total = Some(self.solver.nodes.unwrap_or(u64::MAX).min(self.nodes.saturating_add(nodes)));
                match self.search(Solver { nodes: total, memory, ..self.solver.clone() }.first_move(point), game, false)
                {
                    Verdict::Win(proof) => found.add(&proof),
                    Verdict::NoWin | Verdict::Loss(_) => found.undecided.retain(|&other| other != point),
                    Verdict::Unknown => {}
                }
            }
        }
        found
    }

    /// Within what is left of the limits of `solver`.
    fn search(&mut self, solver: Solver, game: &Game, wins_only: bool) -> Verdict {
        let (before, deadline) = (self.nodes, solver.time.and_then(|time| self.start.checked_add(time)));
        let nodes = solver.nodes.map(|nodes| nodes.saturating_sub(before));
        let conditions = StopConditions::new(deadline, nodes, solver.signal.clone());
        let prover = Prover::new(game, &solver.options, &conditions, solver.memory);
        let portfolio = Portfolio::new(prover, game, solver.first_move, solver.memory);
        let verdict = portfolio.run(solver.mode, wins_only, |nodes| (self.on_progress)(before + nodes));
        self.nodes += conditions.nodes();
        verdict
    }

    fn is_over(&self) -> bool {
        let Solver { time, nodes, signal, .. } = self.solver;
        signal.is_raised()
            || time.is_some_and(|time| self.start.elapsed() >= time)
            || nodes.is_some_and(|nodes| self.nodes >= nodes)
    }
}

fn is_win(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Win(_))
}

impl FirstMoves {
    fn add(&mut self, proof: &Proof) {
        let line = proof.line();
        self.undecided.retain(|point| Some(point) != line.first());
        self.winning.extend(line.first().map(|&first_move| WinningMove { first_move, line: line.clone() }));
    }
}

impl Solver {
    /// Solves a position. It fails if the game is over or the first move is illegal.
    pub fn solve(&self, game: &Game) -> Result<Solution, IllegalMove> {
        self.solve_with(game, |_| {})
    }

    /// As [`Solver::solve`], and now and then calls `on_progress` with the nodes so far.
    ///
    /// ```
    /// use pentad::solve::{Solver, Verdict};
    /// use pentad::{Game, Options, Rule, Size, StopSignal};
    ///
    /// let (game, signal) = (Game::new(Rule::Renju, Size::STANDARD), StopSignal::new());
    /// let solver = Solver::new(Options::new()).memory(64 << 20).stop_on(signal.clone());
    /// let solution = solver.solve_with(&game, |nodes| if nodes > 5_000 { signal.stop() })?;
    /// assert!(matches!(solution.verdict, Verdict::Unknown));
    /// # Ok::<(), pentad::IllegalMove>(())
    /// ```
    pub fn solve_with(&self, game: &Game, on_progress: impl FnMut(u64)) -> Result<Solution, IllegalMove> {
        Problem::new(self, on_progress).solve(game, None)
    }

    /// As [`Solver::solve`]. It first tries the move that the database says wins, and it stores what it proves.
    pub fn solve_in(&self, game: &Game, database: &mut Database) -> Result<Solution, DatabaseError> {
        let best = database.known(game)?.moves.into_iter().next();
        let likely = best.filter(|known| known.appraisal.result() == Some(MoveResult::Win)).map(|known| known.point);
        let solution = Problem::new(self, |_| {}).solve(game, likely)?;
        for WinningMove { first_move, line } in solution.first_moves.iter().flat_map(|moves| &moves.winning) {
            database.appraise(&game.after(*first_move)?, Appraisal::of(Evaluation::WinIn(line.len() as u32), 0))?;
        }
        solution.verdict.proof().map_or(Ok(()), |proof| store(proof, database))?;
        Ok(solution)
    }
}

fn store(proof: &Proof, database: &mut Database) -> Result<(), DatabaseError> {
    let (mut due, mut stored) = (VecDeque::from([(Game::clone(&proof.game), proof.start.clone())]), 0);
    while let Some((game, root)) = due.pop_front() {
        let evaluation = match &root {
            ProofRoot::Winner(attack) => Evaluation::WinIn(attack.plies() as u32),
            ProofRoot::Loser(plan) => Evaluation::LossIn(plan.plies as u32),
        };
        database.appraise(&game, Appraisal::of(evaluation.one_move_earlier(), 0))?;
        stored += 1;
        match root {
            _ if stored + due.len() >= STORED_POSITIONS || game.outcome().is_some() => {}
            ProofRoot::Winner(attack) => due.push_back((game.after(attack.point)?, ProofRoot::Loser(attack.plan))),
            ProofRoot::Loser(plan) => {
                for (reply, answer) in plan.variations(&game) {
                    due.push_back((game.after(reply)?, ProofRoot::Winner(answer.clone())));
                }
            }
        }
    }
    Ok(())
}
