//! The value of a position and the promise of each move.

mod score;
mod weights;

pub use score::Score;

use crate::board::{Board, Cell, Patterns};
use crate::game::{Color, Game, Size};
use weights::Weights;

/// The weights of all the empty points added up: with Black to move, and with White.
type Totals = [i32; 2];

/// A board and its evaluation, owned together so that they cannot drift apart.
///
/// The evaluation catches up with the moves only when a score is asked for.
pub struct Position {
    board: Board,
    weights: &'static Weights,
    /// One for each ply from the start, as far as they are up to date.
    totals: Vec<Totals>,
}

impl Position {
    /// The position of `game`.
    pub fn new(game: &Game) -> Self {
        let (board, weights) = (Board::new(game), Weights::get());
        let mut start = [0; 2];
        for cell in board.empty_cells().iter() {
            add(&mut start, weights, board.patterns(cell), 1);
        }
        let mut totals = Vec::with_capacity(Size::MAX * Size::MAX + 1);
        totals.push(start);
        Self { board, weights, totals }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The bare board, for a caller that takes back every move it makes.
    pub fn scratch_board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// Plays a move.
    pub fn make(&mut self, cell: Cell) {
        self.board.make(cell);
    }

    /// Takes back the last move.
    pub fn unmake(&mut self) {
        self.board.unmake();
        self.totals.truncate(self.board.ply() + 1);
    }

    /// An estimate for the side to move.
    pub fn evaluate(&mut self) -> Score {
        let (ply, us) = (self.board.ply(), self.board.to_move());
        for done in self.totals.len() - 1..ply {
            let mut totals = self.totals[done];
            for change in self.board.changes(done) {
                add(&mut totals, self.weights, change.before(), -1);
                add(&mut totals, self.weights, change.after, 1);
            }
            self.totals.push(totals);
        }
        // The score swings with the side to move, so it is averaged with the last ply's.
        let now = self.totals[ply][us as usize];
        let last = ply.checked_sub(1).map_or(now, |last| -self.totals[last][!us as usize]);
        Score::estimate((now + last) / 32)
    }

    /// How promising a move on `cell` looks.
    pub fn policy(&self, cell: Cell) -> i32 {
        let (patterns, us) = (self.board.patterns(cell), self.board.to_move());
        i32::from(self.weights.of(patterns.of(us)).attack + self.weights.of(patterns.of(!us)).defence)
    }
}

fn add(totals: &mut Totals, weights: &Weights, patterns: Patterns, sign: i32) {
    let [black, white] = Color::BOTH.map(|color| weights.of(patterns.of(color)));
    totals[0] += sign * i32::from(black.moving - white.waiting);
    totals[1] += sign * i32::from(white.moving - black.waiting);
}
