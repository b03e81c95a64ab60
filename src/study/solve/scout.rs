//! A proof-number search for wins by threats that are too long for any budget.
//!
//! It follows whichever line leaves the defender the fewest moves, however deep that goes. It skips
//! far-fetched threats, so its failure proves nothing. The prover puts its wins together.

use super::Mode;
use super::cache::Cache;
use super::effort::{Effort, Move, NEVER};
use super::moves::{self, FAR_FETCHED, budget_for_fours};
use super::prover::{Failure, Prover, Way, tried};
use crate::board::{Cell, Key};

/// With no budget the prover finds only short runs of fours, and the wins that it already has.
pub const AT_A_GLANCE: Way = Way::Search(Mode::Vct, 0);

/// The scout starts with this many defences at most, and with no counter-four. The others mostly lose
/// to the same answers, so it takes one up only when the prover has tried those in vain.
const LIKELY_DEFENCES: usize = 16;

pub struct Scout {
    /// The moves that have not failed yet.
    open: Cache<Key, Box<[Move]>>,
    /// The attacker's moves on the present line, without its forced blocks.
    line: Vec<Cell>,
}

impl Scout {
    pub fn new() -> Self {
        Self { open: Cache::new(1 << 18), line: Vec::new() }
    }

    /// Leaves the prover with what it needs to prove the attacker's win [`AT_A_GLANCE`], if there is one to find.
    pub fn run(&mut self, prover: &mut Prover, attacking: bool) -> Result<(), Failure> {
        self.explore(prover, attacking, Effort { to_succeed: NEVER, to_fail: NEVER }).map(drop)
    }

    /// Works on a position until one of the efforts of the side to move reaches `limit`.
    fn explore(&mut self, prover: &mut Prover, attacking: bool, limit: Effort) -> Result<Effort, Failure> {
        if attacking && tried(prover.attack(AT_A_GLANCE, None))?.is_some() {
            return Ok(Effort::SUCCESS);
        }
        let key = prover.board().key();
        let mut moves = match self.open.get(&key) {
            Some(moves) => moves.to_vec(),
            None if attacking => threats(prover, &self.line),
            None => match tried(defences(prover))? {
                Some(defences) => defences,
                None => return Ok(Effort::SUCCESS),
            },
        };
        let effort = self.explore_moves(prover, attacking, &mut moves, limit);
        self.open.insert(key, moves.into());
        effort
    }

    fn explore_moves(
        &mut self,
        prover: &mut Prover,
        attacking: bool,
        moves: &mut Vec<Move>,
        limit: Effort,
    ) -> Result<Effort, Failure> {
        loop {
            moves.retain(|open| open.effort.to_fail > 0);
            if moves.is_empty() && !attacking && tried(prover.defend(AT_A_GLANCE, None))?.is_none() {
                let Some(cell) = overlooked_defence(prover) else { return Ok(Effort::SUCCESS) };
                moves.push(Move::defence(cell));
            }
            let Some(easiest) = (0..moves.len()).min_by_key(|&index| moves[index].effort.to_succeed) else {
                return Ok(Effort::FAILURE);
            };
            let Move { cell, effort: child, toll } = moves[easiest];
            if child.to_succeed == 0 {
                return if attacking { confirm(prover, cell) } else { Ok(Effort::SUCCESS) };
            }
            let to_fail = moves.iter().fold(0, |sum, open| (sum + open.effort.to_fail).min(NEVER - 1));
            if child.to_succeed >= limit.to_succeed || to_fail >= limit.to_fail {
                return Ok(Effort { to_succeed: child.to_succeed, to_fail });
            }
            let others = moves.iter().filter(|other| other.cell != cell);
            let runner_up = others.map(|other| other.effort.to_succeed).min().unwrap_or(NEVER);
            let limit = Effort {
                // Staying a little past the runner-up saves switching back and forth between the two.
                to_succeed: limit.to_succeed.min(runner_up + runner_up / 4 + 1) - u32::from(toll),
                to_fail: (limit.to_fail - to_fail + child.to_fail).min(NEVER),
            };
            moves[easiest].update(self.explore_after(prover, attacking, cell, limit)?);
        }
    }

    /// The opponent's effort, after work on a move that ends at the mover's `limit`.
    fn explore_after(
        &mut self,
        prover: &mut Prover,
        attacking: bool,
        cell: Cell,
        limit: Effort,
    ) -> Result<Effort, Failure> {
        let length = self.line.len();
        if attacking && !prover.board().faces_four() {
            self.line.push(cell);
        }
        let reply = prover.after(cell, |prover| self.explore(prover, !attacking, limit.for_opponent()));
        self.line.truncate(length);
        reply
    }
}

fn threats(prover: &mut Prover, earlier: &[Cell]) -> Vec<Move> {
    let attacks = moves::attacks(&mut prover.position, Mode::Vct).into_iter().filter(|&(cost, _)| cost < FAR_FETCHED);
    attacks.map(|(cost, cell)| Move::threat(prover.board(), cell, cost, earlier)).collect()
}

/// The likely defences. Fails if the last move was no threat, or if the defender wins by fours.
fn defences(prover: &mut Prover) -> Result<Vec<Move>, Failure> {
    prover.check_defender()?;
    let mut cells = prover.position.scratch_board().blocks().to_vec();
    if !prover.board().faces_four() {
        let pass = prover.answer_pass(AT_A_GLANCE, None)?;
        if tried(prover.attack(Way::Search(Mode::Vcf, budget_for_fours(0)), None))?.is_some() {
            return Err(Failure::Refuted);
        }
        let replies = prover.replies(pass.as_ref());
        cells = moves::defences(&mut prover.position, &replies);
        cells.retain(|&cell| !prover.position.scratch_board().is_forbidden(cell));
        cells.retain(|&cell| !moves::is_unforced_four(prover.board(), cell));
        cells.truncate(LIKELY_DEFENCES);
    }
    Ok(cells.into_iter().map(Move::defence).collect())
}

/// The defence that has just held against the prover, unless that is an old one which has lost since.
fn overlooked_defence(prover: &Prover) -> Option<Cell> {
    let board = prover.board();
    let is_open = |&cell: &Cell| prover.recall_win((board.key_after(cell), !board.to_move(), Mode::Vct)).is_none();
    prover.holds.get(&board.key()).copied().filter(is_open)
}

/// Has the prover join the wins against each defence. That fails only if it has forgotten one.
fn confirm(prover: &mut Prover, cell: Cell) -> Result<Effort, Failure> {
    let Some(win) = tried(prover.attack_with(cell, AT_A_GLANCE, None))? else { return Ok(Effort::FAILURE) };
    prover.note_win(prover.question(Mode::Vct), win);
    Ok(Effort::SUCCESS)
}
