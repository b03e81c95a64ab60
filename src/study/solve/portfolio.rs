//! Shares the time between the ways of finding a proof.

use super::memory::MemoryLimit;
use super::mode::Mode;
use super::moves::Cost;
use super::proof::{Proof, ProofRoot};
use super::prover::{MoveSource, NoProof, Prover};
use super::solution::Verdict;
use super::threats::{NO_BUDGET, ThreatCache};
use crate::game::{Game, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Win,
    Loss,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// The prover's search with a growing budget, which alone can show that there is no proof.
    Search(Goal, Mode),
    /// The proof-number search for long wins by threats.
    Dfpn,
    /// The engine searches, and a proof is built once it announces a result.
    Engine,
}

/// A method at work, which gets a little further on each of its turns.
struct Contender {
    method: Method,
    /// Its part of the nodes.
    share: u64,
    nodes: u64,
    budget: Cost,
    step: Cost,
}

impl Contender {
    const FIRST_TURN: u64 = 4_000;
    /// What a turn is charged at least, since the engine takes time to start.
    const CHEAPEST_TURN: u64 = 100;
    const SMALLEST_STEP: Cost = 8;
    /// Enough for every move of any line.
    const LARGEST_BUDGET: Cost = 1 << 20;

    fn all(mode: Mode, game: &Game) -> Vec<Self> {
        // Only a nearly full board can be searched to its end.
        let exhaustive = if game.moves_left() <= 30 { 64 } else { 1 };
        let shares = [
            (Method::Search(Goal::Win, Mode::Vcf), 16),
            (Method::Search(Goal::Win, Mode::Vct), 32),
            (Method::Dfpn, 32),
            (Method::Engine, 16),
            (Method::Search(Goal::Win, Mode::Full), exhaustive),
            (Method::Search(Goal::Loss, Mode::Full), exhaustive),
        ];
        let count = match mode {
            Mode::Vcf => 1,
            Mode::Vct => 3,
            Mode::Full => shares.len(),
        };
        let contender = |&(method, share)| Self { method, share, nodes: 0, budget: 0, step: Self::SMALLEST_STEP };
        shares[..count].iter().map(contender).collect()
    }

    /// Takes longer steps while a search of `nodes` is cheap beside those before it.
    fn deepen(&mut self, nodes: u64) {
        let step = if 4 * nodes < self.nodes { self.step * 2 } else { self.step / 2 };
        self.step = step.clamp(Self::SMALLEST_STEP, Self::SMALLEST_STEP + self.budget / 4);
        self.budget = (self.budget + self.step).min(Self::LARGEST_BUDGET);
    }
}

pub struct Portfolio<'a> {
    prover: Prover<'a>,
    threats: ThreatCache,
    game: &'a Game,
    first_move: Option<Point>,
}

impl<'a> Portfolio<'a> {
    pub fn new(prover: Prover<'a>, game: &'a Game, first_move: Option<Point>, memory: MemoryLimit) -> Self {
        Self { prover, threats: ThreatCache::new(memory), game, first_move }
    }

    /// Gives the next turn to the method that is furthest behind its share, until one has an answer. With
    /// `wins_only`, it does not go on to look for a loss once there is no win.
    pub fn run(mut self, mode: Mode, wins_only: bool, mut on_progress: impl FnMut(u64)) -> Verdict {
        let mut contenders = Contender::all(mode, self.game);
        let mut verdict = Verdict::Unknown;
        while let Some(index) =
            (0..contenders.len()).min_by_key(|&index| contenders[index].nodes / contenders[index].share)
        {
            let result = self.take_turn(&mut contenders[index]);
            on_progress(self.prover.counter.nodes());
            match result {
                Ok(proof) if proof.winner() == self.game.to_move() => return Verdict::Win(proof),
                Ok(proof) => return Verdict::Loss(proof),
                Err(NoProof::Open) => {}
                Err(NoProof::Stopped) => break,
                Err(NoProof::Refuted) => {
                    if contenders.remove(index).method == Method::Search(Goal::Win, mode) {
                        verdict = Verdict::NoWin;
                        contenders.retain(|contender| {
                            !wins_only && matches!(contender.method, Method::Search(Goal::Loss, _) | Method::Engine)
                        });
                    }
                    if contenders.iter().all(|contender| contender.method == Method::Engine) {
                        break;
                    }
                }
            }
        }
        verdict
    }

    fn take_turn(&mut self, contender: &mut Contender) -> Result<Proof, NoProof> {
        let before = self.prover.counter.nodes();
        self.prover.last_node = before + Contender::FIRST_TURN + contender.nodes / 2;
        let result = match contender.method {
            Method::Search(goal, mode) => self.prove(goal, MoveSource::Search(mode, contender.budget)),
            Method::Dfpn => self.prove_what_dfpn_finds(),
            Method::Engine => self.prove_what_the_engine_finds(),
        };
        let nodes = self.prover.counter.nodes() - before;
        if matches!(result, Err(NoProof::Open)) {
            contender.deepen(nodes);
        }
        contender.nodes += nodes.max(Contender::CHEAPEST_TURN);
        match result {
            // On the next turn, the caches lead back to where this one ended.
            Err(NoProof::Stopped) if self.prover.is_turn_over() => Err(NoProof::Open),
            result => result,
        }
    }

    fn prove_what_dfpn_finds(&mut self) -> Result<Proof, NoProof> {
        match self.first_move {
            Some(point) => self.prover.after(point.into(), |prover| self.threats.search(prover, false))?,
            None => self.threats.search(&mut self.prover, true)?,
        }
        // That search has finished, so another turn would add nothing.
        self.prove(Goal::Win, NO_BUDGET)
            .map_err(|failure| if failure == NoProof::Open { NoProof::Refuted } else { failure })
    }

    fn prove_what_the_engine_finds(&mut self) -> Result<Proof, NoProof> {
        let result = match self.first_move {
            Some(point) => self.prover.after(point.into(), Prover::ask_guide)?,
            None => self.prover.ask_guide()?,
        };
        let (winner, _) = result.ok_or(NoProof::Open)?;
        let goal = if winner == self.game.to_move() { Goal::Win } else { Goal::Loss };
        // The proof is now only a matter of time.
        self.prover.last_node = u64::MAX;
        self.prove(goal, MoveSource::Guided)
    }

    fn prove(&mut self, goal: Goal, source: MoveSource) -> Result<Proof, NoProof> {
        let (mut game, mut blunder) = (Box::new(self.game.clone()), None);
        let start = match (goal, self.first_move) {
            (Goal::Win, None) => ProofRoot::Winner(self.prover.attack(source, None)?.0),
            (Goal::Win, Some(point)) => ProofRoot::Winner(self.prover.attack_with(point.into(), source, None)?.0),
            (Goal::Loss, None) => ProofRoot::Loser(self.prover.defend(source, None)?.0),
            (Goal::Loss, Some(point)) => {
                game.play(point).map_err(|_| NoProof::Refuted)?;
                blunder = Some(point);
                ProofRoot::Winner(self.prover.after(point.into(), |prover| prover.attack(source, None))?.0)
            }
        };
        Ok(Proof { game, blunder, start })
    }
}
