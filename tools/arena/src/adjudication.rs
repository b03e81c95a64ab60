//! Ending a game on which both engines' scores agree.

use anyhow::{Result, ensure};
use pentad::{Game, Outcome};
use serde::Serialize;

use crate::Thought;

/// When a game ends early. By default none does.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Adjudication {
    /// Both give one side at least this score.
    pub win: Option<Agreement>,
    /// Both are within this score of zero.
    pub draw: Option<Agreement>,
}

/// What both engines must report.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Agreement {
    /// The bound of the score.
    pub score: u32,
    /// For so many moves of each in a row.
    pub moves: u32,
    /// With at least so many stones on the board.
    pub stones: u32,
}

impl Adjudication {
    pub(crate) fn check(self) -> Result<()> {
        ensure!(self.win.iter().chain(&self.draw).all(|it| it.moves > 0), "adjudication needs at least one move");
        ensure!(self.win.is_none_or(|win| win.score > 0), "a win cannot be adjudicated at a score of 0");
        Ok(())
    }

    /// `thoughts` end with that of the last move of `game`.
    pub(crate) fn verdict(self, game: &Game, thoughts: &[Thought]) -> Option<Outcome> {
        // Whether `test` holds for each recent score, as the last mover sees it, and the bound.
        let agreed = |agreement: Option<Agreement>, test: fn(i64, i64) -> bool| {
            agreement.is_some_and(|Agreement { score, moves, stones }| {
                let leads = thoughts.iter().rev().zip([1, -1].iter().cycle()).map(|(it, sign)| Some(it.lead()? * sign));
                let run = leads.take_while(|lead| lead.is_some_and(|lead| test(lead, score.into()))).count();
                run / 2 >= moves as usize && game.moves().len() >= stones as usize
            })
        };
        let verdicts = [
            (agreed(self.win, |lead, bound| lead >= bound), Outcome::Win(!game.to_move())),
            (agreed(self.win, |lead, bound| lead <= -bound), Outcome::Win(game.to_move())),
            (agreed(self.draw, |lead, bound| lead.abs() <= bound), Outcome::Draw),
        ];
        verdicts.into_iter().find_map(|(is_agreed, outcome)| is_agreed.then_some(outcome))
    }
}
