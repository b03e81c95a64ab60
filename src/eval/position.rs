//! A board and the network's view of it.

use super::features::{contexts, nearness};
use super::layers::{HIDDEN, Totals, VIEW, Weights, appeal};
use super::{Network, Score, Simd};
use crate::board::{Board, Cell, CellSet};
use crate::game::{Color, Game, Size};

/// A board and its evaluation, owned together so that they cannot drift apart.
///
/// The evaluation catches up with the moves only when a score or a policy is asked for.
pub struct Position<'a> {
    board: Board,
    weights: &'a Weights,
    simd: Simd,
    /// One for each ply from the start, as far as they are up to date.
    totals: Vec<Totals>,
}

impl<'a> Position<'a> {
    /// The position of `game`.
    pub fn new(game: &Game, network: &'a Network) -> Self {
        Self::with_simd(game, network, Simd::best())
    }

    /// The same, with a choice of instructions.
    pub fn with_simd(game: &Game, network: &'a Network, simd: Simd) -> Self {
        let (board, weights) = (Board::new(game), network.weights());
        let empty = Board::new(&Game::new(game.rule(), game.size()));
        let mut totals = Vec::with_capacity(Size::MAX * Size::MAX + 1);
        totals.push(Color::BOTH.map(|color| {
            let mut sum = [0; VIEW];
            for cell in empty.empty_cells().iter() {
                let (now, blank) =
                    (weights.view(simd, board.patterns(cell), color), weights.view(simd, empty.patterns(cell), color));
                (0..VIEW).for_each(|i| sum[i] += i32::from(now[i] - blank[i]));
            }
            sum
        }));
        Self { board, weights, simd, totals }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The bare board, for a caller that takes back every move it makes.
    pub fn scratch_board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// The instructions that it computes with.
    pub fn simd(&self) -> Simd {
        self.simd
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
        Score::estimate(self.simd.run(
            #[inline(always)]
            |simd| self.weights.head.value(simd, &self.hidden_layer(simd)),
        ))
    }

    /// Calls `visit` with each of `cells` and its policy: how promising a move there looks.
    #[inline(always)]
    pub fn rate_moves(&mut self, cells: &CellSet, mut visit: impl FnMut(Cell, i32)) {
        self.simd.run(
            #[inline(always)]
            |simd| {
                let (weights, head) = (self.weights, &*self.weights.head);
                let taste = head.taste(simd, &self.hidden_layer(simd));
                let (us, last, before) = (self.board.to_move(), self.board.earlier_move(1), self.board.earlier_move(2));
                for cell in cells.iter() {
                    let near = i32::from(head.nearness[0][nearness(cell, last)])
                        + i32::from(head.nearness[1][nearness(cell, before)]);
                    visit(cell, appeal(simd, taste, weights.view(simd, self.board.patterns(cell), us)) + near);
                }
            },
        );
    }

    #[inline(always)]
    fn hidden_layer(&mut self, simd: Simd) -> [i16; HIDDEN] {
        let ply = self.board.ply();
        for done in self.totals.len() - 1..ply {
            self.totals.push(self.totals[done]);
            self.weights.advance(simd, &mut self.totals[done + 1], self.board.changes(done));
        }
        self.weights.head.hidden_layer(simd, &self.totals[ply], self.board.to_move(), contexts(&self.board))
    }
}
