//! Threat-space search: proves a win by fours alone (VCF), or by fours and threes (VCT).
//!
//! It is a depth-first proof-number search. The attacker keeps making threats, and the defender
//! tries every defence, counter-fours included.

use ahash::{AHashMap, RandomState};

use super::meter::{Meter, Stopped};
use crate::board::{Board, Cell, CellSet, Key, Threat, Win};
use crate::game::Color;

/// Which threats the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Fours.
    #[cfg_attr(not(feature = "unstable"), expect(dead_code, reason = "play needs only the wider mode"))]
    Vcf,
    /// Fours and open threes.
    Vct,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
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

const NEVER: u32 = u32::MAX / 2;

/// How much work it seems to take for the side to move to get its way, and to be denied it.
#[derive(Clone, Copy)]
struct Effort {
    to_succeed: u32,
    to_fail: u32,
    /// Once the attacker's win is proven, the most plies that it takes.
    plies: u16,
    /// Then also the winning move, or the longest defence.
    best: Option<Cell>,
}

impl Effort {
    fn new(to_succeed: u32, to_fail: u32) -> Self {
        Self { to_succeed, to_fail, plies: 0, best: None }
    }

    fn success(win: Win) -> Self {
        Self { plies: win.plies as u16, best: Some(win.cell), ..Self::new(0, NEVER) }
    }
}

/// The solver, with what it has learned so far. Its memory is fixed when it is made.
pub struct Solver {
    known: AHashMap<(Key, Color, Mode), Effort>,
    /// The moves of every node on the present path, each with the effort of the opponent after it.
    children: Vec<(Cell, Effort)>,
}

/// One call's question and means.
struct Attempt<'a, 'm> {
    board: &'a mut Board,
    meter: &'a mut Meter<'m>,
    attacker: Color,
    mode: Mode,
    last_node: u64,
}

impl Attempt<'_, '_> {
    fn is_attacking(&self) -> bool {
        self.board.to_move() == self.attacker
    }

    /// A double three is no win by fours.
    fn win_in_sight(&self) -> Option<Win> {
        let is_four = |win: &Win| self.board.patterns(win.cell).of(self.board.to_move()).threat() >= Threat::Four;
        self.board.win_in_sight().filter(|win| self.mode == Mode::Vct || is_four(win))
    }

    fn id(&self, key: Key) -> (Key, Color, Mode) {
        (key, self.attacker, self.mode)
    }
}

impl Solver {
    /// Room that is kept free for the nodes of one path, which are stored as it unwinds.
    const PATH: usize = 512;

    /// A solver that remembers about this many positions, at some 40 bytes each.
    pub fn new(positions: usize) -> Self {
        let known = AHashMap::with_capacity_and_hasher(positions + Self::PATH, RandomState::with_seeds(1, 2, 3, 4));
        Self { known, children: Vec::with_capacity(16 * Self::PATH) }
    }

    /// Looks for a win for the side to move, for about `nodes` nodes. A later call goes on from there.
    pub fn solve(&mut self, board: &mut Board, mode: Mode, nodes: u64, meter: &mut Meter) -> Result<Solution, Stopped> {
        let last_node = meter.nodes().saturating_add(nodes);
        let mut attempt = Attempt { attacker: board.to_move(), board, meter, mode, last_node };
        let mut effort = self.recall(&attempt, attempt.board.key());
        if effort.to_succeed != 0 && effort.to_fail != 0 && nodes > 0 {
            if self.is_full() {
                self.known.clear();
            }
            self.children.clear();
            effort = self.explore(&mut attempt, Effort::new(NEVER, NEVER))?;
        }
        Ok(match effort {
            Effort { to_succeed: 0, plies, .. } => Solution::Win { plies: plies.into(), line: self.line(&mut attempt) },
            Effort { to_fail: 0, .. } => Solution::NoWin,
            _ => Solution::Unknown,
        })
    }

    fn is_full(&self) -> bool {
        self.known.len() + Self::PATH >= self.known.capacity()
    }

    fn recall(&self, attempt: &Attempt, key: Key) -> Effort {
        self.known.get(&attempt.id(key)).copied().unwrap_or(Effort::new(1, 1))
    }

    /// Works on a position until one of its efforts reaches `limit`.
    fn explore(&mut self, attempt: &mut Attempt, limit: Effort) -> Result<Effort, Stopped> {
        attempt.meter.tick()?;
        let effort = match attempt.win_in_sight() {
            Some(win) => Effort::success(win),
            None => match moves(attempt) {
                Some((moves, plies)) => self.explore_moves(attempt, &moves, plies, limit)?,
                // The attack has run out of threats.
                None => Effort::new(0, NEVER),
            },
        };
        self.known.insert(attempt.id(attempt.board.key()), effort);
        Ok(effort)
    }

    fn explore_moves(
        &mut self,
        attempt: &mut Attempt,
        moves: &CellSet,
        plies: usize,
        limit: Effort,
    ) -> Result<Effort, Stopped> {
        let first = self.children.len();
        for cell in moves.iter() {
            if !attempt.board.is_forbidden(cell) {
                self.children.push((cell, self.recall(attempt, attempt.board.key_after(cell))));
            }
        }
        loop {
            let (effort, easiest, runner_up) = combine(&self.children[first..], plies);
            let spent = attempt.meter.nodes() >= attempt.last_node || self.is_full();
            if effort.to_succeed >= limit.to_succeed || effort.to_fail >= limit.to_fail || spent {
                self.children.truncate(first);
                return Ok(effort);
            }
            // Staying a little past the runner-up saves switching back and forth between the two.
            let (cell, child) = self.children[first + easiest];
            let to_fail = limit.to_succeed.min(runner_up + runner_up / 4 + 1);
            let to_succeed = (limit.to_fail - effort.to_fail + child.to_succeed).min(NEVER);
            attempt.board.make(cell);
            self.children[first + easiest].1 = self.explore(attempt, Effort::new(to_succeed, to_fail))?;
            attempt.board.unmake();
        }
    }

    /// Plays out a proven win, with the longest defence known.
    fn line(&self, attempt: &mut Attempt) -> Vec<Cell> {
        let mut line = Vec::new();
        while let Some(cell) = self.next_in_line(attempt) {
            let wins = attempt.board.patterns(cell).of(attempt.board.to_move()).threat() == Threat::Five;
            attempt.board.make(cell);
            line.push(cell);
            if wins {
                break;
            }
        }
        line.iter().for_each(|_| attempt.board.unmake());
        line
    }

    fn next_in_line(&self, attempt: &mut Attempt) -> Option<Cell> {
        let known = self.recall(attempt, attempt.board.key()).best;
        if attempt.is_attacking() {
            attempt.win_in_sight().map(|win| win.cell).or(known)
        } else {
            known.or_else(|| attempt.board.last_resort())
        }
    }
}

/// The moves to try, and the plies within which a defender loses with any other.
/// `None` if the defender faces no threat.
fn moves(attempt: &mut Attempt) -> Option<(CellSet, usize)> {
    if attempt.board.faces_four() {
        return Some((attempt.board.blocks().into_iter().collect(), 2));
    }
    let board = &*attempt.board;
    if !attempt.is_attacking() {
        return board.danger().filter(|_| attempt.mode == Mode::Vct).map(|danger| (danger.defences, danger.plies));
    }
    let mut threats = CellSet::default();
    if board.moves_left() >= 3 {
        threats.extend(board.fours(attempt.attacker));
    }
    if board.moves_left() >= 5 && attempt.mode == Mode::Vct {
        let makes_three =
            |&cell: &Cell| board.classes(cell, attempt.attacker).iter().any(|class| class.is_open_three());
        threats.extend(board.near_cells().iter().filter(makes_three));
    }
    Some((threats, 0))
}

/// A node's effort from its children's, with the index of the easiest child and the effort of the
/// next easiest.
///
/// To fail takes the hardest child plus one for each other that is open. A sum would count the
/// many transpositions again and again.
fn combine(children: &[(Cell, Effort)], plies: usize) -> (Effort, usize, u32) {
    let easiest = (0..children.len()).min_by_key(|&i| (children[i].1.to_fail, children[i].1.plies)).unwrap_or(0);
    let others = children.iter().enumerate().filter(|&(i, _)| i != easiest);
    let runner_up = others.map(|(_, (_, child))| child.to_fail).min().unwrap_or(NEVER);
    let open = children.iter().map(|(_, child)| child.to_succeed).filter(|&to_succeed| to_succeed > 0);
    let effort = match (children.get(easiest), open.clone().max()) {
        (Some(&(cell, child)), _) if child.to_fail == 0 => {
            Effort::success(Win { cell, plies: usize::from(child.plies) + 1 })
        }
        (Some((_, child)), Some(hardest)) => Effort::new(child.to_fail, hardest + open.count() as u32 - 1),
        _ => {
            let longest = children.iter().max_by_key(|(_, child)| child.plies);
            let plies = longest.map_or(0, |(_, child)| child.plies + 1).max(plies as u16);
            Effort { plies, best: longest.map(|&(cell, _)| cell), ..Effort::new(NEVER, 0) }
        }
    };
    (effort, easiest, runner_up)
}
