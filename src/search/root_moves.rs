//! The root's moves with a score for each, for a search that wants several lines or only some moves.

use super::counter::{NodeCounter, StopConditions};
use super::history::History;
use super::picker::{MovePicker, PickerStage};
use super::pv::{Moves, PrincipalVariation};
use super::vcf::QuickVcf;
use crate::board::{Board, Cell};
use crate::eval::{Position, Score};
use crate::game::Game;

/// One move at the root.
#[derive(Clone)]
pub struct RootMove {
    /// Outside the best lines, an estimate is only an upper bound.
    pub pv: PrincipalVariation,
    /// How far the move's rating lies below the best.
    pub policy_gap: i32,
    /// The result shows on the board, and no search can add to it.
    pub is_settled: bool,
}

impl RootMove {
    pub fn cell(&self) -> Cell {
        self.pv.line[0]
    }
}

/// Every move that may be played. The first few are the best lines.
#[derive(Clone)]
pub struct RootMoves {
    pub(super) moves: Vec<RootMove>,
    /// How many are to have an exact score.
    pub(super) lines: usize,
}

/// What a search has found.
pub struct RootResult {
    /// The best lines, best first. There is one at least.
    pub lines: Vec<PrincipalVariation>,
    /// Moves that are proven to lose, less those outside the lines that lose on sight.
    pub lost: Vec<Cell>,
}

impl From<PrincipalVariation> for RootResult {
    fn from(pv: PrincipalVariation) -> Self {
        Self { lines: vec![pv], lost: Vec::new() }
    }
}

impl RootMoves {
    /// The legal moves that are `allowed`, or all if none is, led by `first`. `None` if there is no
    /// legal move.
    pub fn new(
        position: &mut Position,
        first: Cell,
        lines: usize,
        allowed: impl Fn(&Board, Cell) -> bool,
    ) -> Option<Self> {
        let (mut picker, history) = (MovePicker::new(Some(first), None), History::default());
        let mut moves = Vec::new();
        while let Some(cell) = picker.next(position, &history, PickerStage::Remote) {
            if position.board().moves_left() > 0 && !position.scratch_board().is_forbidden(cell) {
                moves.push((cell, picker.policy_gap()));
            }
        }
        if moves.iter().any(|&(cell, _)| allowed(position.board(), cell)) {
            moves.retain(|&(cell, _)| allowed(position.board(), cell));
        }
        // Until they are searched, the moves keep the policy's order.
        let mut ceiling = position.evaluate();
        let rate = |(cell, policy_gap)| {
            let mut score = static_score(position, cell);
            if !score.is_proven() {
                ceiling = ceiling.min(score);
                score = ceiling;
            }
            RootMove { pv: PrincipalVariation::unsearched(cell, score), policy_gap, is_settled: score.is_proven() }
        };
        let mut moves: Vec<_> = moves.into_iter().map(rate).collect();
        sort(&mut moves);
        let lines = lines.max(1).min(moves.len());
        (lines > 0).then_some(Self { moves, lines })
    }

    /// Whether there is nothing to choose: a move wins on sight, or all but one lose on sight.
    pub fn is_forced(&self) -> bool {
        self.moves[0].is_settled || self.moves.get(1).is_none_or(|second| second.is_settled)
    }

    /// Whether every line has a proven score.
    pub(super) fn is_proven(&self) -> bool {
        self.moves[..self.lines].iter().all(|root_move| root_move.pv.score.is_proven())
    }

    pub(super) fn best(&self) -> &PrincipalVariation {
        &self.moves[0].pv
    }

    /// Takes in a win that was proven elsewhere, if its move is on the list.
    pub(super) fn record_win(&mut self, win: PrincipalVariation) {
        let is_improved = |old: &RootMove| old.cell() == win.line[0] && old.pv.score < win.score;
        if let Some(index) = self.moves.iter().position(is_improved) {
            self.moves[index].pv = win;
            self.promote(index);
        }
    }

    /// Gives a move with an exact score its place among the lines, if it has earned one.
    pub(super) fn promote(&mut self, index: usize) {
        let score = self.moves[index].pv.score;
        if let Some(place) = self.moves[..self.lines.min(index)].iter().position(|line| line.pv.score < score) {
            self.moves[place..=index].rotate_right(1);
        }
    }

    /// Sorts the lines. One that has turned out to lose gives way to any move that may not.
    pub(super) fn sort_lines(&mut self) {
        let loss = |root_move: &RootMove| Some(root_move.pv.score).filter(|score| score.is_loss());
        self.moves.sort_by_key(|root_move| loss(root_move).map(|score| -score));
        sort(&mut self.moves[..self.lines]);
    }

    pub(super) fn result(&self, game: &Game, deepest: usize) -> RootResult {
        let mut board = Board::new(game);
        let (lines, others) = self.moves.split_at(self.lines);
        let notable = lines.iter().chain(others.iter().filter(|root_move| !root_move.is_settled));
        let complete = |RootMove { pv, .. }: &RootMove| PrincipalVariation {
            line: if pv.score.is_proven() { extended_to_five(&mut board, pv) } else { pv.line.clone() },
            deepest,
            ..*pv
        };
        RootResult {
            lines: lines.iter().map(complete).collect(),
            lost: notable.filter(|root_move| root_move.pv.score.is_loss()).map(RootMove::cell).collect(),
        }
    }
}

pub(super) fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| -root_move.pv.score);
}

/// The score of a move with no search.
fn static_score(position: &mut Position, cell: Cell) -> Score {
    if position.board().makes_five(cell) {
        return Score::win_in(1);
    }
    if let Some(win) = position.board().win_in_sight().filter(|win| win.cell == cell) {
        return Score::win_in(win.plies);
    }
    position.make(cell);
    let score = match position.board().win_in_sight() {
        Some(win) => Score::loss_in(1 + win.plies),
        None => -position.evaluate(),
    };
    position.unmake();
    score
}

/// The line of a proven result, continued to the five where only plain threats are missing from it.
fn extended_to_five(board: &mut Board, pv: &PrincipalVariation) -> Moves {
    let winner = if pv.score.is_win() { board.to_move() } else { !board.to_move() };
    let (mut vcf, conditions) = (QuickVcf::default(), StopConditions::new(None, Some(2_000), Default::default()));
    let mut obvious_move = |board: &mut Board| match board.to_move() {
        _ if board.moves_left() == 0 => None,
        mover if mover != winner => board.last_resort(),
        _ => board
            .win_in_sight()
            .or_else(|| vcf.find(board, &mut NodeCounter::new(&conditions)).ok()?)
            .map(|win| win.cell),
    };
    let mut line = Moves::new();
    while line.len() < pv.score.plies().min(line.capacity())
        && let Some(cell) = pv.line.get(line.len()).copied().or_else(|| obvious_move(board))
    {
        line.push(cell);
        if board.makes_five(cell) {
            break;
        }
        board.make(cell);
    }
    while board.ply() > 0 {
        board.unmake();
    }
    line
}
