//! A proof-number search for wins by threats that are too long for any budget.
//!
//! It follows whichever line leaves the defender the fewest moves, however deep that goes. It skips
//! far-fetched threats, so its failure proves nothing. The prover puts its wins together.

use super::Mode;
use super::cache::Cache;
use super::moves::{self, FAR_FETCHED, budget_for_fours};
use super::prover::{Failure, Prover, Way, tried};
use crate::board::{Cell, Key};

/// With no budget the prover finds only short runs of fours, and the wins that it already has.
pub const AT_A_GLANCE: Way = Way::Search(Mode::Vct, 0);

const NEVER: u32 = u32::MAX / 2;
/// The effort of a position that has not been visited.
const UNIT: u32 = 8;

/// How much work it seems to take for a side to get its way, and to be denied it.
#[derive(Clone, Copy)]
struct Effort {
    to_succeed: u32,
    to_fail: u32,
}

impl Effort {
    const SUCCESS: Self = Self { to_succeed: 0, to_fail: NEVER };
    const FAILURE: Self = Self { to_succeed: NEVER, to_fail: 0 };

    fn for_opponent(self) -> Self {
        Self { to_succeed: self.to_fail, to_fail: self.to_succeed }
    }
}

/// The moves that have not failed yet, each with the mover's last known effort.
type Moves = Vec<(Cell, Effort)>;

pub struct Scout {
    open: Cache<Key, Box<[(Cell, Effort)]>>,
}

impl Scout {
    pub fn new() -> Self {
        Self { open: Cache::new(1 << 18) }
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
            None if attacking => threats(prover),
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
        moves: &mut Moves,
        limit: Effort,
    ) -> Result<Effort, Failure> {
        loop {
            moves.retain(|(_, effort)| effort.to_fail > 0);
            let Some(easiest) = (0..moves.len()).min_by_key(|&index| moves[index].1.to_succeed) else {
                return Ok(Effort::FAILURE);
            };
            let (cell, child) = moves[easiest];
            if child.to_succeed == 0 {
                return if attacking { confirm(prover, cell) } else { Ok(Effort::SUCCESS) };
            }
            let to_fail = moves.iter().fold(0, |sum, (_, effort)| (sum + effort.to_fail).min(NEVER - 1));
            if child.to_succeed >= limit.to_succeed || to_fail >= limit.to_fail {
                return Ok(Effort { to_succeed: child.to_succeed, to_fail });
            }
            let others = moves.iter().filter(|&&(other, _)| other != cell);
            let runner_up = others.map(|(_, effort)| effort.to_succeed).min().unwrap_or(NEVER);
            let limit = Effort {
                // Staying a little past the runner-up saves switching back and forth between the two.
                to_succeed: limit.to_succeed.min(runner_up + runner_up / 4 + 1),
                to_fail: (limit.to_fail - to_fail + child.to_fail).min(NEVER),
            };
            let reply = prover.after(cell, |prover| self.explore(prover, !attacking, limit.for_opponent()))?;
            moves[easiest].1 = reply.for_opponent();
        }
    }
}

fn threats(prover: &mut Prover) -> Moves {
    let attacks = moves::attacks(&mut prover.position, Mode::Vct).into_iter().filter(|&(cost, _)| cost < FAR_FETCHED);
    attacks.map(|(cost, cell)| (cell, Effort { to_succeed: UNIT - 2 + cost as u32 / 8, to_fail: UNIT })).collect()
}

/// Fails if the last move was no threat, or if the defender wins by fours.
fn defences(prover: &mut Prover) -> Result<Moves, Failure> {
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
    }
    Ok(cells.into_iter().map(|cell| (cell, Effort { to_succeed: UNIT, to_fail: UNIT })).collect())
}

/// Has the prover join the wins against each defence. That fails only if it has forgotten one.
fn confirm(prover: &mut Prover, cell: Cell) -> Result<Effort, Failure> {
    let Some(win) = tried(prover.attack_with(cell, AT_A_GLANCE, None))? else { return Ok(Effort::FAILURE) };
    prover.note_win(prover.question(Mode::Vct), win);
    Ok(Effort::SUCCESS)
}
