//! A file's moves, played before the referee as far as they are legal.

use std::fmt;

use super::Record;
use crate::{Color, Game, IllegalMove, Outcome, Point, Rule, Size};

/// A game as far as it could be played.
pub struct Replay {
    pub record: Record,
    /// What stopped it at the move after the record's last.
    pub fault: Option<Fault>,
}

/// Why a move of a file cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{}", match .1 { IllegalMove::GameOver => format!("{} comes after the end", .0), why => why.to_string() })]
    Illegal(Point, IllegalMove),
    #[error("{0} is off the board")]
    OffBoard(String),
    #[error("{0:.40?} is not a move")]
    Unreadable(String),
    #[error("{0} moves out of turn")]
    OutOfTurn(Color),
    #[error("a pass cannot be reviewed")]
    Pass,
    #[error("stones are added or removed in mid-game")]
    SetUp,
}

impl Replay {
    /// Gomocup draws a game when this few points are left.
    const EMPTY_AT_DRAW: usize = 25;

    pub(super) fn new(rule: Rule, size: Size) -> Self {
        Self { record: Record::new(Game::new(rule, size)), fault: None }
    }

    /// The point in a column and a row that are counted from 0 at the top left. A file shows it as `written`.
    pub(super) fn point(&self, column: i64, row: i64, written: impl fmt::Display) -> Result<Point, Fault> {
        let size = self.record.game.size();
        let within = |index: i64, side: usize| usize::try_from(index).ok().filter(|&index| index < side);
        let (x, row) = Option::zip(within(column, size.width()), within(row, size.height()))
            .ok_or_else(|| Fault::OffBoard(written.to_string()))?;
        Ok(Point::at(x, size.height() - 1 - row))
    }

    /// Plays the next move, unless an earlier one was at fault.
    pub(super) fn play(&mut self, next: Result<Point, Fault>) {
        if self.fault.is_none() {
            let play = |point| self.record.game.play(point).map_err(|why| Fault::Illegal(point, why));
            self.fault = next.and_then(play).err();
        }
    }

    /// No format stores the limit on stones, so a game that stops exactly there is taken to have had it.
    pub(super) fn finish(mut self) -> Self {
        let game = &mut self.record.game;
        let is_at_limit = game.size().area() >= Size::USUAL.area() && game.moves_left() == Self::EMPTY_AT_DRAW;
        if is_at_limit && self.fault.is_none() && !matches!(self.record.result, Some(Outcome::Win(_))) {
            game.set_max_moves(Some(game.stones().count()));
        }
        self
    }
}
