//! What one search thread owns.

use std::time::Instant;

use arrayvec::ArrayVec;

use super::Task;
use super::bans::Bans;
use super::correction::Corrections;
use super::depth::{Depth, MAX_PLY};
use super::history::History;
use super::meter::Meter;
use super::node::Kind;
use super::shortlist::{Findings, Shortlist};
use super::table::{Entry, Table};
use super::team::{Memory, Role};
use super::traffic::Traffic;
use super::vcf::QuickVcf;
use crate::board::{Board, Cell};
use crate::eval::{Position, Score};
use crate::game::Game;

/// A sequence of moves.
pub type Line = ArrayVec<Cell, { MAX_PLY + 1 }>;

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Default)]
pub struct Frame {
    pub estimate: Score,
    pub faced_four: bool,
    /// The principal variation from here.
    pub line: Line,
}

/// The best that a thread has found at the root.
#[derive(Clone, Default)]
pub struct Choice {
    /// The move to play, and what should follow.
    pub line: Line,
    /// Its score.
    pub score: Score,
    /// The iteration that found it.
    pub depth: i32,
    /// The deepest ply reached.
    pub deepest: usize,
    /// When a search last took it up or scored it.
    pub found: Option<Instant>,
}

impl Choice {
    pub(super) fn unsearched(cell: Cell, score: Score) -> Self {
        Self { line: Line::from_iter([cell]), score, depth: 1, deepest: 1, found: None }
    }
}

/// One thread of one search.
pub struct Worker<'a> {
    pub(super) position: Position<'a>,
    /// A thread alone has none.
    pub(super) role: Option<Role>,
    pub(super) table: &'a Table,
    /// Where the other threads are, if there are any.
    pub(super) traffic: Option<&'a Traffic>,
    pub(super) meter: Meter<'a>,
    pub(super) history: &'a History,
    pub(super) corrections: &'a mut Corrections,
    pub(super) vcf: &'a mut QuickVcf,
    pub(super) frames: Vec<Frame>,
    /// The depth of the iteration under way.
    pub(super) iteration: i32,
    pub(super) choice: Choice,
    /// The root's moves, in a search that keeps a score for each.
    pub(super) shortlist: Option<Shortlist>,
    pub(super) game: &'a Game,
    pub(super) bans: Option<&'a Bans>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(task: &Task<'a>, memory: &'a mut Memory, traffic: Option<&'a Traffic>) -> Self {
        Self {
            position: Position::new(task.game, task.network),
            role: traffic.and(Some(memory.role)),
            table: task.table,
            traffic,
            meter: Meter::new(task.control),
            history: &memory.history,
            corrections: &mut memory.corrections,
            vcf: &mut memory.vcf,
            frames: vec![Frame::default(); MAX_PLY + 1],
            iteration: 0,
            choice: task.shortlist.map_or(task.fallback, Shortlist::best).clone(),
            shortlist: task.shortlist.cloned(),
            game: task.game,
            bans: task.bans,
        }
    }

    pub(super) fn board(&self) -> &Board {
        self.position.board()
    }

    pub(super) fn depth(&self) -> Depth {
        Depth::plies(self.iteration)
    }

    /// The table's entry for the present position. A table from a file may hold any move.
    #[inline(always)]
    pub(super) fn probe(&self) -> Option<Entry> {
        let board = self.board();
        self.table.probe(board.key(), board.ply()).filter(|entry| entry.best.is_none_or(|cell| board.is_empty(cell)))
    }

    pub(super) fn is_banned(&self, cell: Cell) -> bool {
        self.bans.is_some_and(|bans| bans.bar(self.board(), cell))
    }

    pub(super) fn findings(&self) -> Findings {
        match &self.shortlist {
            Some(list) => list.findings(self.game, self.choice.deepest),
            None => self.choice.clone().into(),
        }
    }

    pub(super) fn make(&mut self, cell: Cell) {
        self.table.prefetch(self.board().key_after(cell));
        self.position.make(cell);
    }

    /// Opens the present node's frame, and returns its ply.
    pub(super) fn enter(&mut self, kind: Kind) -> usize {
        let ply = self.board().ply();
        self.choice.deepest = self.choice.deepest.max(ply);
        if kind == Kind::Pv {
            self.frames[ply].line.clear();
        }
        ply
    }

    /// Extensions end at twice the iteration's depth, so that no line runs away.
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        ply < 2 * self.iteration as usize
    }

    /// Records a move that beat alpha. At the root it counts even if the iteration is never finished.
    pub(super) fn note_best(&mut self, kind: Kind, ply: usize, cell: Cell, score: Score) {
        if kind != Kind::Pv {
            return;
        }
        let rest = self.frames[ply + 1].line.iter().copied();
        self.frames[ply].line = std::iter::once(cell).chain(rest).collect();
        // A loss is proven only when all the moves are done, and a proven win yields only to a quicker one.
        if ply == 0 && !score.is_loss() && (!self.choice.score.is_win() || score >= self.choice.score) {
            // A move that fails high has no line of its own, so the one that it had is kept.
            let (old, new) = (&self.choice.line, &self.frames[0].line);
            self.choose(if old.starts_with(new) && !score.is_win() { old } else { new }.clone(), score);
        }
    }

    pub(super) fn choose(&mut self, line: Line, score: Score) {
        self.choice = Choice { line, score, depth: self.iteration, found: Some(Instant::now()), ..self.choice };
    }
}
