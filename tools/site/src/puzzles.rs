//! The day's puzzles. The server keeps nothing: each request brings the moves so far.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use pentad::Point;
use pentad::puzzle::{Judgement, Series, Solving, today};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::position::Position;
use crate::refusal::{Refusal, Result, require};

#[derive(Deserialize)]
pub struct Attempt {
    /// Today in UTC, unless a page that was opened earlier gives its day.
    date: Option<String>,
    win_in: usize,
    /// From 0.
    index: usize,
    /// The solver's own.
    moves: Vec<Point>,
    help: Option<Help>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Help {
    Nudge,
    Hint,
}

#[derive(Serialize)]
pub struct Progress {
    date: String,
    /// After the right moves and their defences.
    position: Position,
    moves_left: usize,
    solved: bool,
    /// If the last move was wrong, the position after it and the reply that shows why.
    refutation: Option<Position>,
    nudge: Vec<Point>,
    hint: Option<Point>,
}

pub async fn answer(State(app): State<Arc<App>>, Json(attempt): Json<Attempt>) -> Result<Json<Progress>> {
    require((2..=4).contains(&attempt.win_in), "a puzzle is a win in 2, 3 or 4")?;
    require(attempt.index < Series::DAILY, "a day has five puzzles of each length")?;
    require(attempt.moves.len() <= attempt.win_in, "those are more moves than the puzzle has")?;
    app.pool.short.run(|| attempt.judge()).await.map(Json)
}

impl Attempt {
    fn judge(self) -> Result<Progress> {
        let date = self.date.map_or(Ok(today()), |date| date.parse()).map_err(Refusal::invalid)?;
        let puzzle = Series { win_in: self.win_in, ..Series::daily(date) }.puzzles().nth(self.index);
        let mut solving = Solving::new(puzzle.ok_or_else(|| Refusal::invalid("there is no such puzzle"))??);
        let mut refutation = None;
        for point in self.moves {
            if let Judgement::Wrong(reply) = solving.play(point)? {
                let tried = solving.game().after(point)?;
                refutation = Some(Position::new(&reply.and_then(|reply| tried.after(reply).ok()).unwrap_or(tried)));
                break;
            }
        }
        Ok(Progress {
            date: date.to_string(),
            position: Position::new(solving.game()),
            moves_left: solving.moves_left(),
            solved: solving.game().outcome().is_some(),
            refutation,
            nudge: if self.help.is_some() { solving.nudge() } else { Vec::new() },
            hint: (self.help == Some(Help::Hint)).then(|| solving.hint()).flatten(),
        })
    }
}
