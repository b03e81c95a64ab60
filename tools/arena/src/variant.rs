//! The game that a match plays.

use anyhow::{Context, Result, bail, ensure};
use pentad::{Game, Point, Rule, Size};
use serde::Serialize;

/// The game that is played.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Variant {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The game is drawn at this many stones, the opening's included.
    pub draw_at: Option<usize>,
}

impl Variant {
    /// The position after `opening`, which must be legal and leave the game unfinished.
    pub fn set_up(self, opening: &[Point]) -> Result<Game> {
        let mut game = self.empty_board();
        for (number, &point) in (1..).zip(opening) {
            game.play(point).with_context(|| format!("move {number}"))?;
        }
        ensure!(game.outcome().is_none(), "the opening ends the game");
        Ok(game)
    }

    pub(crate) fn empty_board(self) -> Game {
        let mut game = Game::new(self.rule, self.size);
        game.set_max_moves(self.draw_at);
        game
    }

    /// The value of `INFO rule`.
    pub(crate) fn rule_code(self) -> Result<u8> {
        Ok(match self.rule {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro6 => 8,
            Rule::Caro5 => 9,
            other => bail!("the protocol has no code for the rule {other}"),
        })
    }
}
