//! Shares the time between the ways of finding a proof.

use std::time::Instant;

use super::guide::Guide;
use super::moves::{Budget, knob};
use super::proof::{Proof, Start};
use super::prover::{Failure, Prover, Way};
use super::{Mode, Solver, Verdict};
use crate::board::Cell;
use crate::search::{Control, Meter};
use crate::{Evaluation, Game, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Win,
    Loss,
}

/// One way of looking for a proof, which goes a little further on each of its turns.
#[derive(Debug)]
struct Strand {
    /// With none, the engine searches, and a proof is built once it announces a result.
    search: Option<(Goal, Mode)>,
    /// Its part of the nodes.
    share: u64,
    nodes: u64,
    budget: Budget,
    step: Budget,
}

impl Strand {
    const FIRST_TURN: u64 = 4_000;

    fn all(mode: Mode, game: &Game) -> Vec<Self> {
        let strand = |search, share| Self { search, share, nodes: 0, budget: 0, step: 16 };
        let win = |mode, share| strand(Some((Goal::Win, mode)), share);
        // Only a nearly full board can be searched to its end.
        let full = if game.moves_left() <= 30 { 16 } else { knob("SF", 10, 1) as u64 };
        match mode {
            Mode::Vcf => vec![win(Mode::Vcf, 1)],
            Mode::Vct => vec![win(Mode::Vcf, 1), win(Mode::Vct, 2)],
            Mode::Full => vec![
                win(Mode::Vcf, 8),
                win(Mode::Vct, knob("SV", 11, 16) as u64),
                strand(None, knob("SE", 12, 8) as u64),
                win(Mode::Full, full),
                strand(Some((Goal::Loss, Mode::Full)), full),
            ],
        }
    }

    /// Each search should cost about as much as all those before it.
    fn deepen(&mut self, nodes: u64) {
        self.step = if 3 * nodes < self.nodes + 100 { self.step.saturating_mul(2) } else { (self.step / 2).max(knob("STEP", 13, 16)) };
        self.budget = self.budget.saturating_add(self.step).min(1 << 24);
    }
}

struct Schedule<'a> {
    prover: Prover<'a>,
    game: &'a Game,
    first_move: Option<Point>,
}

pub fn run(solver: &Solver, game: &Game, control: &Control, deadline: Option<Instant>) -> Verdict {
    let guide = Guide::new(&solver.options, game, deadline, solver.nodes);
    let prover = Prover::new(game, solver.options.chosen_network(), Meter::new(control), guide);
    let mut schedule = Schedule { prover, game, first_move: solver.first_move };
    let mut strands = Strand::all(solver.mode, game);
    let mut verdict = Verdict::Unknown;
    while let Some(index) = (0..strands.len()).min_by_key(|&index| strands[index].nodes / strands[index].share) {
        match schedule.take_turn(&mut strands[index]) {
            Ok(proof) if proof.winner() == game.to_move() => return Verdict::Win(proof),
            Ok(proof) => return Verdict::Loss(proof),
            Err(Failure::Refuted) => {
                if strands.remove(index).search == Some((Goal::Win, solver.mode)) {
                    verdict = Verdict::NoWin;
                    strands.retain(|strand| !matches!(strand.search, Some((Goal::Win, _))));
                }
                // The engine alone would never end.
                if strands.iter().all(|strand| strand.search.is_none()) {
                    break;
                }
            }
            Err(Failure::Open) => {}
            Err(Failure::Stopped) => break,
        }
    }
    verdict
}

impl Schedule<'_> {
    fn take_turn(&mut self, strand: &mut Strand) -> Result<Proof, Failure> {
        let before = self.prover.meter.nodes();
        self.prover.last_node = before.saturating_add(Strand::FIRST_TURN + strand.nodes);
        let result = match strand.search {
            Some((goal, mode)) => self.prove(goal, Way::Search(mode, strand.budget)),
            None => self.prove_what_the_engine_finds(),
        };
        let nodes = self.prover.meter.nodes() - before;
        if knob("LOG", 14, 0) == 1 {
            eprintln!("{strand:?} +{nodes} {:?}", result.as_ref().err());
        }
        if result.as_ref().is_err_and(|&failure| failure == Failure::Open) {
            strand.deepen(nodes);
        }
        strand.nodes += nodes.max(1);
        match result {
            // Only the turn is over. On the next one, the caches lead back to where it ended.
            Err(Failure::Stopped) if !self.prover.is_full() && self.prover.meter.nodes() > self.prover.last_node => Err(Failure::Open),
            result => result,
        }
    }

    fn prove_what_the_engine_finds(&mut self) -> Result<Proof, Failure> {
        let report = match self.first_move.map(Cell::from) {
            Some(cell) => self.prover.after(cell, Prover::ask_guide)?,
            None => self.prover.ask_guide()?,
        };
        let goal = match (report.evaluation, self.first_move) {
            (Evaluation::WinIn(_), None) | (Evaluation::LossIn(_), Some(_)) => Goal::Win,
            (Evaluation::LossIn(_), None) | (Evaluation::WinIn(_), Some(_)) => Goal::Loss,
            (Evaluation::Estimate(_), _) => return Err(Failure::Open),
        };
        if knob("LOG", 14, 0) == 1 {
            eprintln!("engine {} at {}", report.evaluation, self.prover.meter.nodes());
        }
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
