//! Depth-first proof-number search: the part that decides where to look next.
//!
//! A [`ProofTree`] supplies the moves and keeps the results. In play that is `threat_solver.rs`, which records the length
//! of a win and runs on the bare board. In `solve` it is `study/solve/threats.rs`, which records a whole proof.

use crate::board::Cell;

/// Stands for work that can never be done.
pub const INFINITE: u32 = u32::MAX / 2;

/// The work that it seems to take to prove that a side gets its way, and to disprove that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const PROVEN: Self = Self { proof: 0, disproof: INFINITE };
    pub const DISPROVEN: Self = Self { proof: INFINITE, disproof: 0 };
    /// Thresholds that only a result reaches.
    pub const UNLIMITED: Self = Self { proof: INFINITE, disproof: INFINITE };

    pub fn for_opponent(self) -> Self {
        Self { proof: self.disproof, disproof: self.proof }
    }

    pub fn is_solved(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }
}

/// A move, and what is known of it.
#[derive(Clone, Copy)]
pub struct Branch<Note> {
    pub cell: Cell,
    /// The mover's, with the penalty.
    pub numbers: ProofNumbers,
    /// Stays on the proof number however far the move is explored.
    pub penalty: u16,
    /// What the tree records of it. Of two moves with one proof number, the lesser is taken.
    pub note: Note,
}

/// What came of the work on a position, for the side to move.
pub enum Expansion {
    /// The move with this index gets its way.
    Proven(usize),
    /// No move does.
    Disproven,
    /// A threshold was reached, or the tree ran out of room.
    Open(ProofNumbers),
}

/// A position in a tree that is being searched.
pub trait ProofTree {
    type Note: Copy + Ord;
    type Error;

    /// The disproof number of a position, from those of its moves that are still open.
    fn disproof(open: impl Iterator<Item = u32>) -> u32;

    /// Works on the position after `cell` until one of the opponent's numbers reaches its threshold, and returns them.
    fn explore_after(
        &mut self,
        cell: Cell,
        thresholds: ProofNumbers,
    ) -> Result<(ProofNumbers, Self::Note), Self::Error>;

    /// Whether to unwind without a result.
    fn is_spent(&self) -> bool {
        false
    }
}

/// Works on the most promising of `branches`, again and again, until a number of their position reaches its threshold.
pub fn expand<Tree: ProofTree>(
    tree: &mut Tree,
    branches: &mut [Branch<Tree::Note>],
    thresholds: ProofNumbers,
) -> Result<Expansion, Tree::Error> {
    loop {
        let open = || branches.iter().enumerate().filter(|(_, branch)| branch.numbers.disproof > 0);
        let Some((index, &best)) = open().min_by_key(|(_, branch)| (branch.numbers.proof, branch.note)) else {
            return Ok(Expansion::Disproven);
        };
        if best.numbers.proof == 0 {
            return Ok(Expansion::Proven(index));
        }
        let disproof = Tree::disproof(open().map(|(_, branch)| branch.numbers.disproof));
        if best.numbers.proof >= thresholds.proof || disproof >= thresholds.disproof || tree.is_spent() {
            return Ok(Expansion::Open(ProofNumbers { proof: best.numbers.proof, disproof }));
        }
        let others = open().filter(|&(other, _)| other != index);
        let second = others.map(|(_, branch)| branch.numbers.proof).min().unwrap_or(INFINITE);
        let own = ProofNumbers {
            // The 1 + ε trick: staying a little past the second best saves switching back and forth between the two.
            proof: thresholds.proof.min(second + second / 4 + 1) - u32::from(best.penalty),
            disproof: (thresholds.disproof - disproof + best.numbers.disproof).min(INFINITE),
        };
        let (reply, note) = tree.explore_after(best.cell, own.for_opponent())?;
        let mut numbers = reply.for_opponent();
        if !numbers.is_solved() {
            numbers.proof = (numbers.proof + u32::from(best.penalty)).min(INFINITE - 1);
        }
        branches[index] = Branch { numbers, note, ..best };
    }
}
