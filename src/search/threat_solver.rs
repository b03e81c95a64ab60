//! Threat-space search: proves a win by fours alone (VCF), or by fours and threes (VCT).
//!
//! It is a depth-first proof-number search. The attacker keeps making threats, and the defender
//! tries every defence, counter-fours included.

use ahash::{AHashMap, RandomState};

use super::counter::{NodeCounter, Stopped};
use super::dfpn::{self, Branch, Expansion, ProofNumbers, ProofTree};
use crate::board::{Board, Cell, CellSet, Key, Threat, Win};
use crate::game::Color;

/// Which threats the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Threats {
    /// A victory by continuous fours.
    #[cfg_attr(not(feature = "unstable"), expect(dead_code, reason = "play needs only the wider mode"))]
    Fours,
    /// A victory by continuous threats.
    FoursAndThrees,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThreatResult {
    /// The side to move wins.
    Win {
        /// The most plies that it takes against any defence. A shorter win may exist.
        plies: usize,
        /// One way that it goes, up to the five.
        line: Vec<Cell>,
    },
    /// These threats do not win.
    NoWin,
    /// The nodes or the memory ran out.
    Unknown,
}

/// What is known of a position.
#[derive(Clone, Copy)]
struct Known {
    /// For the side to move.
    numbers: ProofNumbers,
    /// Once the attacker's win is proven, the most plies that it takes.
    plies: u16,
    /// Then also the winning move, or the longest defence.
    best: Option<Cell>,
}

impl Known {
    fn open(numbers: ProofNumbers) -> Self {
        Self { numbers, plies: 0, best: None }
    }

    fn won(win: Win) -> Self {
        Self { numbers: ProofNumbers::PROVEN, plies: win.plies as u16, best: Some(win.cell) }
    }
}

/// The solver, with what it has learned so far. Its memory is fixed when it is made.
pub struct ThreatSolver {
    known: AHashMap<(Key, Color, Threats), Known>,
    /// Lists of moves for reuse, so that a node allocates nothing.
    spare: Vec<Vec<Branch<u16>>>,
}

impl ThreatSolver {
    /// Room that is kept free for the nodes of one path, which are stored as it unwinds.
    const PATH: usize = 512;

    /// A solver that remembers about this many positions, at some 40 bytes each.
    pub fn new(positions: usize) -> Self {
        let known = AHashMap::with_capacity_and_hasher(positions + Self::PATH, RandomState::with_seeds(1, 2, 3, 4));
        Self { known, spare: Vec::new() }
    }

    /// Looks for a win for the side to move, for about `nodes` nodes. A later call goes on from there.
    pub fn solve(
        &mut self,
        board: &mut Board,
        threats: Threats,
        nodes: u64,
        counter: &mut NodeCounter,
    ) -> Result<ThreatResult, Stopped> {
        let last_node = counter.nodes().saturating_add(nodes);
        let mut search = ThreatSearch { solver: self, attacker: board.to_move(), board, counter, threats, last_node };
        let mut root = search.recall(search.board.key());
        if !root.numbers.is_solved() && nodes > 0 {
            if search.solver.is_full() {
                search.solver.known.clear();
            }
            root = search.explore(ProofNumbers::UNLIMITED)?;
        }
        Ok(match root.numbers {
            ProofNumbers::PROVEN => ThreatResult::Win { plies: root.plies.into(), line: search.line() },
            ProofNumbers::DISPROVEN => ThreatResult::NoWin,
            _ => ThreatResult::Unknown,
        })
    }

    fn is_full(&self) -> bool {
        self.known.len() + Self::PATH >= self.known.capacity()
    }
}

/// One call of the solver.
struct ThreatSearch<'a, 'c> {
    solver: &'a mut ThreatSolver,
    board: &'a mut Board,
    counter: &'a mut NodeCounter<'c>,
    attacker: Color,
    threats: Threats,
    last_node: u64,
}

impl ProofTree for ThreatSearch<'_, '_> {
    /// [`Known::plies`].
    type Note = u16;
    type Error = Stopped;

    /// Weak proof numbers: the hardest move, plus one for each other. A sum would count the many transpositions again
    /// and again.
    fn disproof(open: impl Iterator<Item = u32>) -> u32 {
        let (hardest, count) = open.fold((0, 0), |(hardest, count), disproof| (disproof.max(hardest), count + 1));
        hardest + count - 1
    }

    fn explore_after(&mut self, cell: Cell, thresholds: ProofNumbers) -> Result<(ProofNumbers, u16), Stopped> {
        self.board.make(cell);
        let known = self.explore(thresholds)?;
        self.board.unmake();
        Ok((known.numbers, known.plies))
    }

    fn is_spent(&self) -> bool {
        self.counter.nodes() >= self.last_node || self.solver.is_full()
    }
}

impl ThreatSearch<'_, '_> {
    fn explore(&mut self, thresholds: ProofNumbers) -> Result<Known, Stopped> {
        self.counter.tick()?;
        let known = match self.win_in_sight() {
            Some(win) => Known::won(win),
            None => match self.moves() {
                Some((moves, plies)) => self.explore_moves(&moves, plies, thresholds)?,
                // The attack has run out of threats.
                None => Known::open(ProofNumbers::PROVEN),
            },
        };
        self.solver.known.insert((self.board.key(), self.attacker, self.threats), known);
        Ok(known)
    }

    fn explore_moves(&mut self, moves: &CellSet, plies: usize, thresholds: ProofNumbers) -> Result<Known, Stopped> {
        let mut branches = self.solver.spare.pop().unwrap_or_default();
        for cell in moves.iter() {
            if !self.board.is_forbidden(cell) {
                let reply = self.recall(self.board.key_after(cell));
                branches.push(Branch { cell, numbers: reply.numbers.for_opponent(), penalty: 0, note: reply.plies });
            }
        }
        let known = match dfpn::expand(self, &mut branches, thresholds)? {
            Expansion::Proven(index) => {
                Known::won(Win { cell: branches[index].cell, plies: usize::from(branches[index].note) + 1 })
            }
            Expansion::Disproven => {
                let longest = branches.iter().max_by_key(|branch| branch.note);
                let plies = longest.map_or(0, |branch| branch.note + 1).max(plies as u16);
                Known { numbers: ProofNumbers::DISPROVEN, plies, best: longest.map(|branch| branch.cell) }
            }
            Expansion::Open(numbers) => Known::open(numbers),
        };
        branches.clear();
        self.solver.spare.push(branches);
        Ok(known)
    }

    /// The moves to try, and the plies within which a defender loses with any other.
    /// `None` if the defender faces no threat.
    fn moves(&mut self) -> Option<(CellSet, usize)> {
        if self.board.faces_four() {
            return Some((self.board.blocks().into_iter().collect(), 2));
        }
        let (board, with_threes) = (&*self.board, self.threats == Threats::FoursAndThrees);
        if !self.is_attacking() {
            return board.danger().filter(|_| with_threes).map(|danger| (danger.defences, danger.plies));
        }
        let mut threats = CellSet::default();
        if board.moves_left() >= 3 {
            threats.extend(board.fours(self.attacker));
        }
        if board.moves_left() >= 5 && with_threes {
            let makes_three =
                |&cell: &Cell| board.classes(cell, self.attacker).iter().any(|class| class.is_open_three());
            threats.extend(board.near_cells().iter().filter(makes_three));
        }
        Some((threats, 0))
    }

    /// Plays out a proven win, with the longest defence known.
    fn line(&mut self) -> Vec<Cell> {
        let mut line = Vec::new();
        while let Some(cell) = self.next_in_line() {
            let wins = self.board.makes_five(cell);
            self.board.make(cell);
            line.push(cell);
            if wins {
                break;
            }
        }
        line.iter().for_each(|_| self.board.unmake());
        line
    }

    fn next_in_line(&mut self) -> Option<Cell> {
        let known = self.recall(self.board.key()).best;
        if self.is_attacking() {
            self.win_in_sight().map(|win| win.cell).or(known)
        } else {
            known.or_else(|| self.board.last_resort())
        }
    }

    fn recall(&self, key: Key) -> Known {
        let known = self.solver.known.get(&(key, self.attacker, self.threats));
        known.copied().unwrap_or(Known::open(ProofNumbers { proof: 1, disproof: 1 }))
    }

    fn is_attacking(&self) -> bool {
        self.board.to_move() == self.attacker
    }

    /// A double three is no win by fours.
    fn win_in_sight(&self) -> Option<Win> {
        let is_four = |win: &Win| self.board.patterns(win.cell).of(self.board.to_move()).threat() >= Threat::Four;
        self.board.win_in_sight().filter(|win| self.threats == Threats::FoursAndThrees || is_four(win))
    }
}
