//! A game as a file holds it.

use std::collections::BTreeMap;

use crate::{Game, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The rule, the size, the set-up stones and the moves.
    pub game: Game,
    /// Black's name, or nothing.
    pub black: String,
    /// White's name, or nothing.
    pub white: String,
    /// The result as the file states it. After a resignation or an agreed draw the board shows none.
    pub result: Option<Outcome>,
    /// Comments by the number of their move, from 1. That at 0 is on the game as a whole.
    pub comments: BTreeMap<usize, String>,
}

impl Record {
    /// With no names or comments, and the result that the board shows.
    pub fn new(game: Game) -> Self {
        Self { result: game.outcome(), game, black: String::new(), white: String::new(), comments: BTreeMap::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> Game {
        let mut start = self.game.clone();
        while start.undo().is_some() {}
        start
    }
}
