//! Shares the time between the ways of finding a proof.

use std::time::Instant;

use super::guide::Guide;
use super::moves::Budget;
use super::proof::{Proof, Start};
use super::prover::{Failure, Prover, Way};
use super::scout::{AT_A_GLANCE, Scout};
use super::{Mode, Solver, Verdict};
use crate::search::{Control, Meter};
use crate::{Game, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Win,
    Loss,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// The prover's search with a growing budget, which alone can show that there is no proof.
    Search(Goal, Mode),
    Scout,
    /// The engine searches, and a proof is built once it announces a result.
    Engine,
}

/// A method at work, which gets a little further on each of its turns.
struct Strand {
    method: Method,
    /// Its part of the nodes.
    share: u64,
    nodes: u64,
    budget: Budget,
    step: Budget,
}

impl Strand {
    const FIRST_TURN: u64 = 4_000;
    /// What a turn is charged at least, since the engine takes time to start.
    const CHEAPEST_TURN: u64 = 100;
    const SMALLEST_STEP: Budget = 8;
    /// Enough for every move of any line.
    const LARGEST_BUDGET: Budget = 1 << 20;

    fn all(mode: Mode, game: &Game) -> Vec<Self> {
        // Only a nearly full board can be searched to its end.
        let exhaustive = if game.moves_left() <= 30 { 64 } else { 1 };
        let shares = [
            (Method::Search(Goal::Win, Mode::Vcf), 16),
            (Method::Search(Goal::Win, Mode::Vct), 32),
            (Method::Scout, 32),
            (Method::Engine, 16),
            (Method::Search(Goal::Win, Mode::Full), exhaustive),
            (Method::Search(Goal::Loss, Mode::Full), exhaustive),
        ];
        let count = match mode {
            Mode::Vcf => 1,
            Mode::Vct => 3,
            Mode::Full => shares.len(),
        };
        let strand = |&(method, share)| Self { method, share, nodes: 0, budget: 0, step: Self::SMALLEST_STEP };
        shares[..count].iter().map(strand).collect()
    }

    /// Takes longer steps while a search of `nodes` is cheap beside those before it.
    fn deepen(&mut self, nodes: u64) {
        let step = if 4 * nodes < self.nodes { self.step * 2 } else { self.step / 2 };
        self.step = step.clamp(Self::SMALLEST_STEP, Self::SMALLEST_STEP + self.budget / 4);
        self.budget = (self.budget + self.step).min(Self::LARGEST_BUDGET);
    }
}

struct Schedule<'a> {
    prover: Prover<'a>,
    scout: Scout,
    game: &'a Game,
    first_move: Option<Point>,
}

pub fn run(solver: &Solver, game: &Game, control: &Control, deadline: Option<Instant>) -> Verdict {
    let guide = Guide::new(&solver.options, game, deadline, solver.nodes);
    let prover = Prover::new(game, &solver.options.network, Meter::new(control), guide);
    let mut schedule = Schedule { prover, scout: Scout::new(), game, first_move: solver.first_move };
    let mut strands = Strand::all(solver.mode, game);
    let mut verdict = Verdict::Unknown;
    while let Some(index) = (0..strands.len()).min_by_key(|&index| strands[index].nodes / strands[index].share) {
        match schedule.take_turn(&mut strands[index]) {
            Ok(proof) if proof.winner() == game.to_move() => return Verdict::Win(proof),
            Ok(proof) => return Verdict::Loss(proof),
            Err(Failure::Open) => {}
            Err(Failure::Stopped) => break,
            Err(Failure::Refuted) => {
                if strands.remove(index).method == Method::Search(Goal::Win, solver.mode) {
                    verdict = Verdict::NoWin;
                    strands.retain(|strand| matches!(strand.method, Method::Search(Goal::Loss, _) | Method::Engine));
                }
                if strands.iter().all(|strand| strand.method == Method::Engine) {
                    break;
                }
            }
        }
    }
    verdict
}

impl Schedule<'_> {
    fn take_turn(&mut self, strand: &mut Strand) -> Result<Proof, Failure> {
        let before = self.prover.meter.nodes();
        self.prover.last_node = before + Strand::FIRST_TURN + strand.nodes / 2;
        let result = match strand.method {
            Method::Search(goal, mode) => self.prove(goal, Way::Search(mode, strand.budget)),
            Method::Scout => self.prove_what_the_scout_finds(),
            Method::Engine => self.prove_what_the_engine_finds(),
        };
        let nodes = self.prover.meter.nodes() - before;
        if matches!(result, Err(Failure::Open)) {
            strand.deepen(nodes);
        }
        strand.nodes += nodes.max(Strand::CHEAPEST_TURN);
        match result {
            // On the next turn, the caches lead back to where this one ended.
            Err(Failure::Stopped) if self.prover.is_turn_over() => Err(Failure::Open),
            result => result,
        }
    }

    fn prove_what_the_scout_finds(&mut self) -> Result<Proof, Failure> {
        match self.first_move {
            Some(point) => self.prover.after(point.into(), |prover| self.scout.run(prover, false))?,
            None => self.scout.run(&mut self.prover, true)?,
        }
        // The scout has finished, so another turn would add nothing.
        self.prove(Goal::Win, AT_A_GLANCE)
            .map_err(|failure| if failure == Failure::Open { Failure::Refuted } else { failure })
    }

    fn prove_what_the_engine_finds(&mut self) -> Result<Proof, Failure> {
        let result = match self.first_move {
            Some(point) => self.prover.after(point.into(), Prover::ask_guide)?,
            None => self.prover.ask_guide()?,
        };
        let (winner, _) = result.ok_or(Failure::Open)?;
        let goal = if winner == self.game.to_move() { Goal::Win } else { Goal::Loss };
        // The proof is now only a matter of time.
        self.prover.last_node = u64::MAX;
        self.prove(goal, Way::Guided)
    }

    fn prove(&mut self, goal: Goal, way: Way) -> Result<Proof, Failure> {
        let (mut game, mut blunder) = (Box::new(self.game.clone()), None);
        let start = match (goal, self.first_move) {
            (Goal::Win, None) => Start::Winner(self.prover.attack(way, None)?.0),
            (Goal::Win, Some(point)) => Start::Winner(self.prover.attack_with(point.into(), way, None)?.0),
            (Goal::Loss, None) => Start::Loser(self.prover.defend(way, None)?.0),
            (Goal::Loss, Some(point)) => {
                game.play(point).map_err(|_| Failure::Refuted)?;
                blunder = Some(point);
                Start::Winner(self.prover.after(point.into(), |prover| prover.attack(way, None))?.0)
            }
        };
        Ok(Proof { game, blunder, start })
    }
}
