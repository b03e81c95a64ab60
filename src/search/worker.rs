//! What one search thread owns.

use web_time::Instant;

use super::abdada::AbdadaTable;
use super::bans::Bans;
use super::correction::Corrections;
use super::counter::{NodeCounter, StopConditions, Stopped};
use super::depth::{Depth, MAX_PLY};
use super::history::History;
use super::node_type::NodeType;
use super::params;
use super::pv::{Moves, PrincipalVariation};
use super::root_moves::{RootMoves, RootResult};
use super::smp::{ThreadData, ThreadRole};
use super::table::{TableEntry, TranspositionTable};
use super::vcf::QuickVcf;
use crate::board::{Board, Cell, Win};
use crate::eval::{Estimate, Network, Position, Score};
use crate::game::Game;

/// What a node leaves for the nodes above and below it.
#[derive(Clone, Default)]
pub struct StackEntry {
    /// A node that faces a four has that of the node above, so such a root has none.
    pub static_eval: Option<Estimate>,
    pub faced_four: bool,
    /// The principal variation from here.
    pub line: Moves,
}

/// What all the threads of one search share.
pub struct SearchTask<'a> {
    pub game: &'a Game,
    pub network: &'a Network,
    /// The line of a thread that is stopped before it has one of its own.
    pub fallback: &'a PrincipalVariation,
    /// The root's moves, if several lines are wanted or some moves are not.
    pub root_moves: Option<&'a RootMoves>,
    pub bans: Option<&'a Bans>,
    pub table: &'a TranspositionTable,
    pub conditions: &'a StopConditions,
    pub max_depth: i32,
}

/// One thread of one search.
pub struct Worker<'a> {
    pub(super) position: Position<'a>,
    /// A thread alone has none.
    pub(super) role: Option<ThreadRole>,
    pub(super) table: &'a TranspositionTable,
    /// Where the other threads are, if there are any.
    pub(super) abdada: Option<&'a AbdadaTable>,
    pub(super) counter: NodeCounter<'a>,
    pub(super) history: &'a History,
    pub(super) corrections: &'a mut Corrections,
    vcf: &'a mut QuickVcf,
    pub(super) stack: Vec<StackEntry>,
    /// The depth of the iteration under way.
    pub(super) iteration: i32,
    pub(super) pv: PrincipalVariation,
    /// The root's moves, in a search that keeps a score for each.
    pub(super) root_moves: Option<RootMoves>,
    pub(super) game: &'a Game,
    pub(super) bans: Option<&'a Bans>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(task: &SearchTask<'a>, thread_data: &'a mut ThreadData, abdada: Option<&'a AbdadaTable>) -> Self {
        Self {
            position: Position::new(task.game, task.network),
            role: abdada.and(Some(thread_data.role)),
            table: task.table,
            abdada,
            counter: NodeCounter::new(task.conditions),
            history: &thread_data.history,
            corrections: &mut thread_data.corrections,
            vcf: &mut thread_data.vcf,
            stack: vec![StackEntry::default(); MAX_PLY + 1],
            iteration: 0,
            pv: task.root_moves.map_or(task.fallback, RootMoves::best).clone(),
            root_moves: task.root_moves.cloned(),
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
    pub(super) fn probe(&self) -> Option<TableEntry> {
        let board = self.board();
        self.table.probe(board.key(), board.ply()).filter(|entry| entry.best.is_none_or(|cell| board.is_empty(cell)))
    }

    /// Whether neither the rule nor the user bars this empty cell.
    pub(super) fn may_play(&mut self, cell: Cell) -> bool {
        !self.position.scratch_board().is_forbidden(cell) && self.bans.is_none_or(|bans| !bans.bar(self.board(), cell))
    }

    pub(super) fn win_by_fours(&mut self) -> Result<Option<Win>, Stopped> {
        self.vcf.find(self.position.scratch_board(), &mut self.counter)
    }

    pub(super) fn result(&self) -> RootResult {
        match &self.root_moves {
            Some(list) => list.result(self.game, self.pv.deepest),
            None => self.pv.clone().into(),
        }
    }

    pub(super) fn make(&mut self, cell: Cell) {
        self.table.prefetch(self.board().key_after(cell));
        self.position.make(cell);
    }

    /// Opens the present node's stack entry, and returns its ply.
    pub(super) fn enter(&mut self, node_type: NodeType) -> usize {
        let ply = self.board().ply();
        self.pv.deepest = self.pv.deepest.max(ply);
        if node_type == NodeType::Pv {
            self.stack[ply].line.clear();
        }
        ply
    }

    pub(super) fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < self.iteration * params::extension_reach() / 16
    }

    /// Records a move that beat alpha. At the root it counts even if the iteration is never finished.
    pub(super) fn update_pv(&mut self, node_type: NodeType, ply: usize, cell: Cell, score: Score) {
        if node_type != NodeType::Pv {
            return;
        }
        let rest = self.stack[ply + 1].line.iter().copied();
        self.stack[ply].line = std::iter::once(cell).chain(rest).collect();
        // A loss is proven only when all the moves are done, and a proven win yields only to a quicker one.
        if ply == 0 && !score.is_loss() && (!self.pv.score.is_win() || score >= self.pv.score) {
            // A move that fails high has no line of its own, so the one that it had is kept.
            let (old, new) = (&self.pv.line, &self.stack[0].line);
            self.set_pv(if old.starts_with(new) && !score.is_win() { old } else { new }.clone(), score);
        }
    }

    pub(super) fn set_pv(&mut self, line: Moves, score: Score) {
        self.pv = PrincipalVariation { line, score, depth: self.iteration, found: Some(Instant::now()), ..self.pv };
    }
}
