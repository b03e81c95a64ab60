//! A verdict on each move of a game.
//!
//! The game is walked from its end. Each position is searched with the played move barred, which
//! gives the alternative. A move is worth what the better of the two leaves in the next position, so
//! a proof found late in the game reaches back as far as it holds.

mod ending;
mod marks;

pub use ending::{Ending, VoidRun};
pub use marks::Mark;

use crate::engine::Twins;
use crate::format::{Replay, Turn};
use crate::{Color, Engine, Evaluation, Game, Limits, Outcome, Point, SearchError, Variation};

/// How long to search.
pub struct Effort {
    pub first_look: Limits,
    /// For a move that is about to be marked.
    pub second_look: Limits,
    /// For the seeming losing move, where the position may have been lost already.
    pub last_look: Limits,
}

pub struct Review {
    pub replay: Replay,
    pub ending: Option<Ending>,
    pub verdicts: Vec<Verdict>,
}

/// What a move is worth to the side that played it.
pub struct Verdict {
    pub color: Color,
    /// `None` for a pass.
    pub played: Option<Point>,
    /// It belongs to an opening that was dealt or placed under an opening rule, so it gets no mark.
    pub is_imposed: bool,
    pub void_run: Option<VoidRun>,
    pub evaluation: Evaluation,
    /// The best of the other moves, if any is legal.
    pub alternative: Option<Variation>,
    pub marks: Vec<Mark>,
}

impl Review {
    /// Calls `on_move` as each move is done. What `engine` searched before makes no difference.
    pub fn new(replay: Replay, engine: &mut Engine, effort: &Effort, on_move: impl Fn()) -> Result<Self, SearchError> {
        engine.clear();
        let (positions, imposed) = (Vec::from_iter(replay.positions()), replay.record.imposed_moves());
        let mut verdicts: Vec<Verdict> = Vec::new();
        let mut evaluation = last_move(&replay, engine, effort)?;
        for (ply, (&Turn { color, point, .. }, game)) in replay.turns.iter().zip(&positions).enumerate().rev() {
            let mut verdict = Verdict {
                color,
                played: point,
                is_imposed: ply < imposed,
                void_run: point.and_then(|point| VoidRun::made_by(game, point)),
                evaluation,
                alternative: None,
                marks: Vec::new(),
            };
            verdict.weigh(game, engine, &effort.first_look)?;
            if verdict.is_in_doubt() {
                verdict.weigh(game, engine, &effort.second_look)?;
            }
            if verdict.may_have_been_lost() && verdicts.iter().all(|later| !is_estimate(later.best())) {
                verdict.weigh(game, engine, &effort.last_look)?;
            }
            if verdict.is_in_doubt() && is_estimate(verdict.evaluation) {
                verdict.compare(game, engine, &effort.second_look)?;
            }
            evaluation = one_move_earlier(verdict.best());
            verdicts.push(verdict);
            on_move();
        }
        verdicts.reverse();
        let ending = Ending::of(&replay);
        marks::mark(&mut verdicts, ending.as_ref().map(Ending::outcome));
        Ok(Self { replay, ending, verdicts })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.as_ref().map(Ending::outcome)
    }

    /// The side to move, if the game stops where it could make five.
    pub fn about_to_win(&self) -> Option<Color> {
        let mover = self.replay.end.to_move();
        (!ending::winning_points(&self.replay.end, mover).is_empty()).then_some(mover)
    }
}

impl Verdict {
    /// The alternative, if it is better than the move.
    pub fn better(&self) -> Option<&Variation> {
        self.alternative.as_ref().filter(|other| rank(other.evaluation) > rank(self.evaluation))
    }

    /// What the position before the move is worth.
    pub fn best(&self) -> Evaluation {
        self.better().map_or(self.evaluation, |better| better.evaluation)
    }

    /// Whether any other move would lose at once, and this one does not.
    pub fn is_forced(&self) -> bool {
        let loses_at_once = |evaluation| matches!(evaluation, Evaluation::LossIn(..=2));
        !loses_at_once(self.evaluation) && self.alternative.as_ref().is_none_or(|other| loses_at_once(other.evaluation))
    }

    fn weigh(&mut self, before: &Game, engine: &mut Engine, limits: &Limits) -> Result<(), SearchError> {
        // A mirror image of the move is no alternative.
        let same =
            Vec::from_iter(self.played.into_iter().flat_map(|point| Twins::new(before).of(point).chain([point])));
        let report = engine.search(before, &limits.clone().lines(1).barring(same.iter().copied()))?;
        // With no other legal move, the search ignores the bar.
        self.alternative = report.variations.into_iter().find(|other| !same.contains(&other.first_move));
        if let Some(other) = &mut self.alternative {
            let mut game = before.clone();
            other.line = other.line.iter().copied().take_while(|&point| game.play(point).is_ok()).collect();
        }
        Ok(())
    }

    /// Estimates from two searches can differ by their depth alone, so one search scores both moves.
    fn compare(&mut self, before: &Game, engine: &mut Engine, limits: &Limits) -> Result<(), SearchError> {
        let (Some(played), Some(other)) = (self.played, &mut self.alternative) else { return Ok(()) };
        let report = engine.search(before, &limits.clone().lines(2).only([played, other.first_move]))?;
        for Variation { first_move, evaluation, .. } in report.variations {
            // A proof about one of two moves says nothing of the position, and must not be passed back.
            if is_estimate(evaluation) {
                *if first_move == played { &mut self.evaluation } else { &mut other.evaluation } = evaluation;
            }
        }
        Ok(())
    }
}

/// What the last move of the game is worth to the side that played it.
fn last_move(replay: &Replay, engine: &mut Engine, effort: &Effort) -> Result<Evaluation, SearchError> {
    let game = &replay.end;
    Ok(match game.outcome() {
        Some(Outcome::Win(_)) => Evaluation::WinIn(1),
        None if !replay.turns.is_empty() => {
            one_move_earlier(engine.search(game, &effort.second_look.clone().lines(1))?.evaluation)
        }
        _ => Evaluation::Estimate(0),
    })
}

/// A position's worth, for the side whose move led to it.
fn one_move_earlier(evaluation: Evaluation) -> Evaluation {
    match evaluation {
        Evaluation::Estimate(points) => Evaluation::Estimate(-points),
        Evaluation::WinIn(plies) => Evaluation::LossIn(plies + 1),
        Evaluation::LossIn(plies) => Evaluation::WinIn(plies + 1),
    }
}

fn is_estimate(evaluation: Evaluation) -> bool {
    matches!(evaluation, Evaluation::Estimate(_))
}

/// Higher is better: a quicker win, or a slower loss.
fn rank(evaluation: Evaluation) -> (i8, i64) {
    match evaluation {
        Evaluation::LossIn(plies) => (-1, plies.into()),
        Evaluation::Estimate(points) => (0, points.into()),
        Evaluation::WinIn(plies) => (1, -i64::from(plies)),
    }
}
