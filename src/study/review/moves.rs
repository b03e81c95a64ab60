//! What a review says of one move.

use std::fmt;

use serde::Serialize;

use super::ending::VoidRun;
use crate::engine::{Engine, Evaluation, Limits, SearchError, Twins, Variation};
use crate::format::Move;
use crate::game::{Color, Game, Point};

/// A fault in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// It gives away a fifth of the points or more.
    Mistake,
    /// Another move was proven to win, and this one is far from it.
    MissedWin,
    /// From here on its side is proven lost.
    LosingMove,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mistake => "mistake",
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
        })
    }
}

/// What a move is worth to the side that played it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// Who moved.
    pub color: Color,
    /// `None` for a pass.
    pub played: Option<Point>,
    /// It belongs to an opening that was dealt or placed under an opening rule, so it gets no mark.
    pub is_imposed: bool,
    /// What the game's opening rule makes of it.
    pub opening_remark: Option<String>,
    /// Of the search for the alternative.
    pub(super) depth: u32,
    /// Five or more in a row that it made, and that do not win.
    pub void_run: Option<VoidRun>,
    /// How the game stands with it.
    pub evaluation: Evaluation,
    /// The best of the other moves, if any is legal.
    pub alternative: Option<Variation>,
    /// What is wrong with it.
    pub marks: Vec<Mark>,
}

impl MoveReview {
    /// The alternative, if it is better than the move.
    pub fn better(&self) -> Option<&Variation> {
        self.alternative.as_ref().filter(|other| other.evaluation > self.evaluation)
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

    /// The move as a label, or `pass`.
    pub fn label(&self) -> String {
        label(self.played)
    }

    /// Its marks, and what else is to be said of it, in words.
    pub fn remarks(&self) -> String {
        let marks = self.marks.iter().map(Mark::to_string).chain(self.is_imposed.then(|| "opening".into()));
        marks.chain(self.note()).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn note(&self) -> Option<String> {
        self.void_run.map(|run| run.to_string()).or_else(|| self.opening_remark.clone())
    }

    pub(super) fn find_alternative(
        &mut self,
        before: &Game,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Result<(), SearchError> {
        // A mirror image of the move is no alternative.
        let same =
            Vec::from_iter(self.played.into_iter().flat_map(|point| Twins::new(before).of(point).chain([point])));
        let report = engine.search(before, &limits.clone().lines(1).barring(same.iter().copied()))?;
        self.depth = report.depth;
        // With no other legal move, the search ignores the bar.
        self.alternative = report.variations.into_iter().find(|other| !same.contains(&other.first_move));
        if let Some(other) = &mut self.alternative {
            let mut game = before.clone();
            other.line = other.line.iter().copied().take_while(|&point| game.play(point).is_ok()).collect();
        }
        Ok(())
    }

    /// Estimates from two searches can differ by their depth alone, so one search scores both moves.
    pub(super) fn compare(&mut self, before: &Game, engine: &mut Engine, limits: &Limits) -> Result<(), SearchError> {
        let (Some(played), Some(other)) = (self.played, &mut self.alternative) else { return Ok(()) };
        let report = engine.search(before, &limits.clone().lines(2).only([played, other.first_move]))?;
        for Variation { first_move, evaluation, .. } in report.variations {
            // A proof about one of two moves says nothing of the position, and must not be passed back.
            if !evaluation.is_proven() {
                *if first_move == played { &mut self.evaluation } else { &mut other.evaluation } = evaluation;
            }
        }
        Ok(())
    }
}

pub(super) fn label(played: Option<Point>) -> String {
    played.map_or(Move::Pass, Move::Stone).to_string()
}
