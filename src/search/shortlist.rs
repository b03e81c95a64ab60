//! The root's moves with a score for each, for a search that wants several lines or only some moves.

use super::history::History;
use super::meter::{Control, Meter};
use super::picker::Picker;
use super::vcf::QuickVcf;
use super::worker::{Choice, Line};
use crate::board::{Board, Cell, Threat};
use crate::eval::{Position, Score};
use crate::game::Game;

/// One move at the root.
#[derive(Clone)]
pub struct Candidate {
    /// Outside the best lines, an estimate is only an upper bound.
    pub choice: Choice,
    /// How far the move's rating lies below the best.
    pub shortfall: i32,
    /// The result shows on the board, and no search can add to it.
    pub is_obvious: bool,
}

impl Candidate {
    pub fn cell(&self) -> Cell {
        self.choice.line[0]
    }
}

/// Every move that may be played. The first few are the best lines.
#[derive(Clone)]
pub struct Shortlist {
    pub(super) candidates: Vec<Candidate>,
    /// How many are to have an exact score.
    pub(super) lines: usize,
}

/// What a search has found.
pub struct Findings {
    /// The best lines, best first. There is one at least.
    pub lines: Vec<Choice>,
    /// Moves that are proven to lose, less those outside the lines that lose on sight.
    pub lost: Vec<Cell>,
}

impl From<Choice> for Findings {
    fn from(choice: Choice) -> Self {
        Self { lines: vec![choice], lost: Vec::new() }
    }
}

impl Shortlist {
    /// The legal moves that are `allowed`, or all if none is, led by `first`. `None` if there is no
    /// legal move.
    pub fn new(
        position: &mut Position,
        first: Cell,
        lines: usize,
        allowed: impl Fn(&Board, Cell) -> bool,
    ) -> Option<Self> {
        let (mut picker, history) = (Picker::new(Some(first), None), History::default());
        let mut moves = Vec::new();
        while let Some(cell) = picker.next(position, &history, true) {
            if position.board().moves_left() > 0 && !position.scratch_board().is_forbidden(cell) {
                moves.push((cell, picker.shortfall()));
            }
        }
        if moves.iter().any(|&(cell, _)| allowed(position.board(), cell)) {
            moves.retain(|&(cell, _)| allowed(position.board(), cell));
        }
        // Until they are searched, the moves keep the policy's order.
        let mut ceiling = position.evaluate();
        let rate = |(cell, shortfall)| {
            let mut score = first_impression(position, cell);
            if !score.is_proven() {
                ceiling = ceiling.min(score);
                score = ceiling;
            }
            Candidate { choice: Choice::unsearched(cell, score), shortfall, is_obvious: score.is_proven() }
        };
        let mut candidates: Vec<_> = moves.into_iter().map(rate).collect();
        sort(&mut candidates);
        let lines = lines.max(1).min(candidates.len());
        (lines > 0).then_some(Self { candidates, lines })
    }

    /// Whether there is nothing to choose: a move wins on sight, or all but one lose on sight.
    pub fn is_forced(&self) -> bool {
        self.candidates[0].is_obvious || self.candidates.get(1).is_none_or(|second| second.is_obvious)
    }

    /// Whether every line has a proven score.
    pub(super) fn is_proven(&self) -> bool {
        self.candidates[..self.lines].iter().all(|candidate| candidate.choice.score.is_proven())
    }

    pub(super) fn best(&self) -> &Choice {
        &self.candidates[0].choice
    }

    /// Takes in a win that was proven elsewhere, if its move is on the list.
    pub(super) fn credit(&mut self, win: Choice) {
        let is_improved = |old: &Candidate| old.cell() == win.line[0] && old.choice.score < win.score;
        if let Some(index) = self.candidates.iter().position(is_improved) {
            self.candidates[index].choice = win;
            self.promote(index);
        }
    }

    /// Gives a move with an exact score its place among the lines, if it has earned one.
    pub(super) fn promote(&mut self, index: usize) {
        let score = self.candidates[index].choice.score;
        if let Some(place) = self.candidates[..self.lines.min(index)].iter().position(|line| line.choice.score < score)
        {
            self.candidates[place..=index].rotate_right(1);
        }
    }

    /// Sorts the lines. One that has turned out to lose gives way to any move that may not.
    pub(super) fn tidy(&mut self) {
        let loss = |candidate: &Candidate| Some(candidate.choice.score).filter(|score| score.is_loss());
        self.candidates.sort_by_key(|candidate| loss(candidate).map(|score| -score));
        sort(&mut self.candidates[..self.lines]);
    }

    pub(super) fn findings(&self, game: &Game, deepest: usize) -> Findings {
        let mut board = Board::new(game);
        let (lines, others) = self.candidates.split_at(self.lines);
        let notable = lines.iter().chain(others.iter().filter(|candidate| !candidate.is_obvious));
        let complete = |Candidate { choice, .. }: &Candidate| Choice {
            line: if choice.score.is_proven() { played_out(&mut board, choice) } else { choice.line.clone() },
            deepest,
            ..*choice
        };
        Findings {
            lines: lines.iter().map(complete).collect(),
            lost: notable.filter(|candidate| candidate.choice.score.is_loss()).map(Candidate::cell).collect(),
        }
    }
}

pub(super) fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|candidate| -candidate.choice.score);
}

fn makes_five(board: &Board, cell: Cell) -> bool {
    board.patterns(cell).of(board.to_move()).threat() == Threat::Five
}

/// The score of a move with no search.
fn first_impression(position: &mut Position, cell: Cell) -> Score {
    if makes_five(position.board(), cell) {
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
fn played_out(board: &mut Board, choice: &Choice) -> Line {
    let winner = if choice.score.is_win() { board.to_move() } else { !board.to_move() };
    let (mut vcf, control) = (QuickVcf::default(), Control::new(None, Some(2_000), Default::default()));
    let mut obvious_move = |board: &mut Board| match board.to_move() {
        _ if board.moves_left() == 0 => None,
        mover if mover != winner => board.last_resort(),
        _ => board.win_in_sight().or_else(|| vcf.find(board, &mut Meter::new(&control)).ok()?).map(|win| win.cell),
    };
    let mut line = Line::new();
    while line.len() < choice.score.plies().min(line.capacity())
        && let Some(cell) = choice.line.get(line.len()).copied().or_else(|| obvious_move(board))
    {
        line.push(cell);
        if makes_five(board, cell) {
            break;
        }
        board.make(cell);
    }
    while board.ply() > 0 {
        board.unmake();
    }
    line
}
