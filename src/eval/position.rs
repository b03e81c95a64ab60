//! A board and the network's view of it.

use super::features::{contexts, nearness};
use super::layers::{HIDDEN, Totals, VIEW, Weights, appeal};
use super::lines::LineSums;
use super::simd::Block;
use super::{Network, Score, Simd};
use crate::board::{Board, Cell, CellSet, Spot};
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
    lines: Option<LineSums<'a>>,
}

impl<'a> Position<'a> {
    /// The position of `game`.
    pub fn new(game: &Game, network: &'a Network) -> Self {
        Self::with_simd(game, network, Simd::best())
    }

    /// The same, with a choice of instructions.
    pub fn with_simd(game: &Game, network: &'a Network, simd: Simd) -> Self {
        let (board, weights) = (Board::new(game), network.weights(game.size()));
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
        Self { lines: LineSums::new(simd, weights, &board), board, weights, simd, totals }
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
        if let Some(lines) = &mut self.lines {
            lines.retreat_to(self.board.ply());
        }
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
    pub fn rate_moves(&mut self, cells: &CellSet, visit: impl FnMut(Cell, i32)) {
        self.simd.run(
            #[inline(always)]
            |simd| {
                let (weights, us) = (self.weights, self.board.to_move());
                let taste = weights.head.taste(simd, &self.hidden_layer(simd));
                match &self.lines {
                    Some(lines) => self.rate_views(simd, taste, cells, lines.informed_views(simd, us), visit),
                    None => self.rate_views(
                        simd,
                        taste,
                        cells,
                        #[inline(always)]
                        |_, spot| weights.view(simd, spot.patterns, us),
                        visit,
                    ),
                }
            },
        );
    }

    #[inline(always)]
    fn rate_views(
        &self,
        simd: Simd,
        taste: Block,
        cells: &CellSet,
        view: impl Fn(Cell, Spot) -> Block,
        mut visit: impl FnMut(Cell, i32),
    ) {
        let (head, last, before) = (&*self.weights.head, self.board.earlier_move(1), self.board.earlier_move(2));
        for cell in cells.iter() {
            let near =
                i32::from(head.nearness[0][nearness(cell, last)]) + i32::from(head.nearness[1][nearness(cell, before)]);
            visit(cell, appeal(simd, taste, view(cell, self.board.spot(cell))) + near);
        }
    }

    #[inline(always)]
    fn hidden_layer(&mut self, simd: Simd) -> [i16; HIDDEN] {
        let ply = self.board.ply();
        for done in self.totals.len() - 1..ply {
            self.totals.push(self.totals[done]);
            self.weights.advance(simd, &mut self.totals[done + 1], self.board.changes(done));
        }
        let from_lines = match &mut self.lines {
            Some(lines) => lines.catch_up(simd, &self.board),
            None => [0; HIDDEN],
        };
        self.weights.head.hidden_layer(simd, &self.totals[ply], from_lines, self.board.to_move(), contexts(&self.board))
    }
}
