//! A proof-number search for wins by threats that are too long for any budget.
//!
//! It follows whichever line leaves the defender the fewest moves, however deep that goes. It skips
//! far-fetched threats, so its failure proves nothing. The prover puts its wins together.

use super::cache::Cache;
use super::memory::MemoryLimit;
use super::mode::Mode;
use super::moves::{self, Cost, IDLE_COST, budget_for_fours};
use super::prover::{MoveSource, NoProof, Prover, tried};
use crate::board::{Board, Cell, Key};
use crate::search::dfpn::{self, Branch, Expansion, INFINITE, ProofNumbers, ProofTree};

/// With no budget the prover finds only short runs of fours, and the wins that it already has.
pub const NO_BUDGET: MoveSource = MoveSource::Search(Mode::Vct, 0);

/// The search starts with this many defences at most, and with no counter-four. The others mostly lose
/// to the same answers, so it takes one up only when the prover has tried those in vain.
const LIKELY_DEFENCES: usize = 16;
/// Both numbers of a move that has not been visited.
const UNIT: u32 = 8;
/// A four leaves one defence, and so looks like progress even when it is none.
const FOUR_PENALTY: u16 = 16;
/// For a threat that starts something new in the middle of an attack.
const UNRELATED_PENALTY: u16 = 18;

/// For each position, the moves that have not failed yet.
pub struct ThreatCache(Cache<Key, Box<[Branch<()>]>>);

impl ThreatCache {
    pub fn new(memory: MemoryLimit) -> Self {
        Self(Cache::new(memory.buckets(1 << 18)))
    }

    /// Leaves the prover with what it needs to prove the attacker's win with [`NO_BUDGET`], if there is one to find.
    pub fn search(&mut self, prover: &mut Prover, attacking: bool) -> Result<(), NoProof> {
        ThreatTree { cache: self, prover, attacking, line: Vec::new() }.explore(ProofNumbers::UNLIMITED).map(drop)
    }
}

struct ThreatTree<'a, 'p> {
    cache: &'a mut ThreatCache,
    prover: &'a mut Prover<'p>,
    /// Whether the attacker is to move.
    attacking: bool,
    /// The attacker's moves on the present line, without its forced blocks.
    line: Vec<Cell>,
}

impl ProofTree for ThreatTree<'_, '_> {
    /// The prover keeps the proofs.
    type Note = ();
    type Error = NoProof;

    fn disproof(open: impl Iterator<Item = u32>) -> u32 {
        open.fold(0, |sum, disproof| (sum + disproof).min(INFINITE - 1))
    }

    fn explore_after(&mut self, cell: Cell, thresholds: ProofNumbers) -> Result<(ProofNumbers, ()), NoProof> {
        let length = self.line.len();
        if self.attacking && !self.prover.board().faces_four() {
            self.line.push(cell);
        }
        self.prover.make(cell);
        self.attacking = !self.attacking;
        let reply = self.explore(thresholds);
        self.attacking = !self.attacking;
        self.prover.unmake(cell);
        self.line.truncate(length);
        Ok((reply?, ()))
    }
}

impl ThreatTree<'_, '_> {
    fn explore(&mut self, thresholds: ProofNumbers) -> Result<ProofNumbers, NoProof> {
        if self.attacking && tried(self.prover.attack(NO_BUDGET, None))?.is_some() {
            return Ok(ProofNumbers::PROVEN);
        }
        let key = self.prover.board().key();
        let mut moves = match self.cache.0.get(&key) {
            Some(moves) => moves.to_vec(),
            None if self.attacking => threats(self.prover, &self.line),
            None => match tried(defences(self.prover))? {
                Some(defences) => defences,
                None => return Ok(ProofNumbers::PROVEN),
            },
        };
        let numbers = self.explore_moves(&mut moves, thresholds);
        moves.retain(|branch| branch.numbers.disproof > 0);
        self.cache.0.insert(key, moves.into());
        numbers
    }

    fn explore_moves(
        &mut self,
        moves: &mut Vec<Branch<()>>,
        thresholds: ProofNumbers,
    ) -> Result<ProofNumbers, NoProof> {
        loop {
            match dfpn::expand(self, moves, thresholds)? {
                Expansion::Open(numbers) => return Ok(numbers),
                Expansion::Proven(index) if self.attacking => return confirm(self.prover, moves[index].cell),
                Expansion::Proven(_) => return Ok(ProofNumbers::PROVEN),
                Expansion::Disproven if self.attacking || tried(self.prover.defend(NO_BUDGET, None))?.is_some() => {
                    return Ok(ProofNumbers::DISPROVEN);
                }
                Expansion::Disproven => match overlooked_defence(self.prover) {
                    Some(cell) => *moves = vec![defence(cell)],
                    None => return Ok(ProofNumbers::PROVEN),
                },
            }
        }
    }
}

fn threats(prover: &mut Prover, earlier: &[Cell]) -> Vec<Branch<()>> {
    let attacks = moves::attacks(&mut prover.position, Mode::Vct).into_iter().filter(|&(cost, _)| cost < IDLE_COST);
    attacks.map(|(cost, cell)| threat(prover.board(), cell, cost, earlier)).collect()
}

/// A move that may be a threat, after the `earlier` ones of its line.
///
/// A needless forcing move changes little else, so with no penalty every line would be searched again after each of them.
fn threat(board: &Board, cell: Cell, cost: Cost, earlier: &[Cell]) -> Branch<()> {
    // Most threats build on one of the last two.
    let unrelated = earlier.iter().rev().take(3).take_while(|threat| !threat.is_in_line_with(cell)).count();
    let aside = UNRELATED_PENALTY * unrelated.saturating_sub(1) as u16;
    let four = if moves::is_unforced_four(board, cell) { FOUR_PENALTY } else { 0 };
    let penalty = if board.faces_four() { 0 } else { cost as u16 / 8 + aside + four };
    let proof = UNIT - 2 + cost as u32 * 3 / 8 + u32::from(penalty);
    Branch { cell, numbers: ProofNumbers { proof, disproof: UNIT }, penalty, note: () }
}

fn defence(cell: Cell) -> Branch<()> {
    Branch { cell, numbers: ProofNumbers { proof: UNIT, disproof: UNIT }, penalty: 0, note: () }
}

/// The likely defences. Fails if the last move was no threat, or if the defender wins by fours.
fn defences(prover: &mut Prover) -> Result<Vec<Branch<()>>, NoProof> {
    prover.check_defender()?;
    let mut cells = prover.position.scratch_board().blocks().to_vec();
    if !prover.board().faces_four() {
        let pass = prover.answer_pass(NO_BUDGET, None)?;
        if tried(prover.attack(MoveSource::Search(Mode::Vcf, budget_for_fours(0)), None))?.is_some() {
            return Err(NoProof::Refuted);
        }
        let replies = prover.replies(pass.as_ref());
        cells = moves::defences(&mut prover.position, &replies);
        cells.retain(|&cell| !prover.position.scratch_board().is_forbidden(cell));
        cells.retain(|&cell| !moves::is_unforced_four(prover.board(), cell));
        cells.truncate(LIKELY_DEFENCES);
    }
    Ok(cells.into_iter().map(defence).collect())
}

/// The defence that has just held against the prover, unless that is an old one which has lost since.
fn overlooked_defence(prover: &Prover) -> Option<Cell> {
    let board = prover.board();
    let is_open = |&cell: &Cell| prover.recall_win((board.key_after(cell), !board.to_move(), Mode::Vct)).is_none();
    prover.refutations.get(&board.key()).copied().filter(is_open)
}

/// Has the prover join the wins against each defence. That fails only if it has forgotten one.
fn confirm(prover: &mut Prover, cell: Cell) -> Result<ProofNumbers, NoProof> {
    let Some(win) = tried(prover.attack_with(cell, NO_BUDGET, None))? else { return Ok(ProofNumbers::DISPROVEN) };
    prover.note_win(prover.cache_key(Mode::Vct), win);
    Ok(ProofNumbers::PROVEN)
}
