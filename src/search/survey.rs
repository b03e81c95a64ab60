//! One iteration over a shortlist: an exact score for each line, and a probe for each other move.
//!
//! The root itself is never stored, since the table would take a choice among some moves for the best of all.

use super::depth::{Depth, Window};
use super::meter::Stopped;
use super::node::{Kind, Searched};
use super::params;
use super::shortlist::{Candidate, Shortlist, sort};
use super::worker::Worker;
use crate::board::Cell;
use crate::eval::Score;

impl Worker<'_> {
    /// Calls `on_move` with each move that is about to get an exact score.
    pub(super) fn survey(&mut self, list: &mut Shortlist, on_move: &mut dyn FnMut(Cell)) -> Result<(), Stopped> {
        self.describe(Kind::Pv, 0, Window::full(), self.depth(), None);
        self.frames[0].faced_four = self.board().faces_four();
        // How long a lost move holds out matters only when there is no other kind.
        let all_lose = list.best().score.is_loss();
        for line in &mut list.candidates[..list.lines] {
            if !line.is_obvious && (all_lose || !line.choice.score.is_loss()) {
                on_move(line.cell());
                self.measure(line)?;
            }
            line.choice.depth = self.iteration;
        }
        sort(&mut list.candidates[..list.lines]);
        for index in list.lines..list.candidates.len() {
            let bar = list.candidates[list.lines - 1].choice.score;
            let challenger = &mut list.candidates[index];
            if self.challenge(challenger, bar, 2 + index - list.lines)? {
                on_move(challenger.cell());
                self.measure(challenger)?;
                list.promote(index);
            }
        }
        Ok(())
    }

    /// Whether a move outside the lines seems to score above `bar`. The later its `rank`, the less it is searched.
    fn challenge(&mut self, candidate: &mut Candidate, bar: Score, rank: usize) -> Result<bool, Stopped> {
        if candidate.choice.score.is_proven() {
            return Ok(candidate.choice.score > bar);
        }
        let (cell, window, depth) = (candidate.cell(), Window::above(bar), self.depth() - Depth::PLY);
        let reduction = params::late_move_reduction(self.depth(), rank) + params::policy_reduction(candidate.shortfall);
        let reduced = (depth - reduction).max(Depth::PLY).min(depth);
        let mut score = self.try_move(cell, Kind::Cut, window, reduced)?;
        if score > bar && reduced < depth && !score.is_win() {
            score = self.try_move(cell, Kind::Cut, window, depth)?;
        }
        // A bound on the wrong side of a proven score proves nothing.
        if !score.is_proven() || score.is_win() == (score > bar) {
            candidate.choice.score = score;
            candidate.choice.line.truncate(1);
        }
        Ok(score > bar)
    }

    /// Gives a move its exact score and its line. A proof yields only to a shorter one.
    fn measure(&mut self, candidate: &mut Candidate) -> Result<(), Stopped> {
        let (cell, before) = (candidate.cell(), candidate.choice.score);
        let mut window = match before {
            _ if before.is_win() => Window { alpha: before - 1, beta: Score::INFINITE },
            _ if before.is_loss() => Window { alpha: -Score::INFINITE, beta: before + 1 },
            _ => self.first_window(before),
        };
        let mut margin = params::ASPIRATION_MARGIN;
        loop {
            let score = self.try_move(cell, Kind::Pv, window, self.depth() - Depth::PLY)?;
            if !window.widen(score, &mut margin) {
                let line = std::iter::once(cell).chain(self.frames[1].line.iter().copied()).collect();
                (candidate.choice.line, candidate.choice.score) = (line, score);
            } else if !before.is_proven() {
                continue;
            }
            candidate.choice.depth = self.iteration;
            return Ok(());
        }
    }

    fn try_move(&mut self, cell: Cell, kind: Kind, window: Window, depth: Depth) -> Searched {
        self.make(cell);
        let score = -self.search(kind, -window, depth)?;
        self.position.unmake();
        Ok(score)
    }
}
