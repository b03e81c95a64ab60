//! What a database says of a position and its moves.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use super::error::Result;
use super::key::Layout;
use super::positions::Database;
use crate::format::{Appraisal, MoveResult};
use crate::game::{Game, Point};

/// What a database says of a position. It is serialised as `db show --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Known {
    /// On the position.
    pub comment: Option<String>,
    /// Those that lead to a stored position or have a mark, best first. Moves that mirror each other are all there.
    pub moves: Vec<KnownMove>,
}

/// What a database says of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownMove {
    /// The move.
    pub point: Point,
    /// The analyst's short text on its point.
    pub mark: Option<String>,
    /// Of the position after it.
    pub appraisal: Appraisal,
    /// Whether that position has a comment.
    pub has_comment: bool,
}

impl KnownMove {
    /// A number to compare moves by: a score, with the results beyond all scores and the quicker win first.
    pub(crate) fn worth(&self) -> Option<i32> {
        let decided = 20_000 - self.appraisal.plies().unwrap_or(1_000) as i32;
        match self.appraisal.result() {
            Some(MoveResult::Win) => Some(decided),
            Some(MoveResult::Loss) => Some(-decided),
            Some(MoveResult::Draw) => Some(0),
            None => self.appraisal.score().map(|score| score.clamp(-6_000, 6_000)),
        }
    }
}

impl Serialize for KnownMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(rename = "move")]
            point: Point,
            mark: Option<&'a str>,
            result: Option<MoveResult>,
            plies: Option<u32>,
            score: Option<String>,
            depth: Option<i16>,
            label: String,
            has_comment: bool,
        }
        let &Self { point, ref mark, appraisal, has_comment } = self;
        let (result, plies, depth) = (appraisal.result(), appraisal.plies(), appraisal.depth());
        let (score, label) = (appraisal.score().map(|score| score.to_string()), appraisal.to_string());
        Fields { point, mark: mark.as_deref(), result, plies, score, depth, label, has_comment }.serialize(serializer)
    }
}

impl Database {
    /// What is stored of a position. Forbidden moves are left out.
    pub fn known(&self, game: &Game) -> Result<Known> {
        let layout = Layout::of(game)?;
        let mut moves = self.moves(&layout);
        moves.retain(|known| !game.is_forbidden(known.point));
        // A move that nobody has judged may still be better than one that loses.
        moves.sort_by_key(|known| Reverse(known.worth().unwrap_or(-10_000)));
        Ok(Known { comment: Some(self.notes(&layout.key()).comment).filter(|comment| !comment.is_empty()), moves })
    }

    /// Row by row.
    pub(super) fn moves(&self, layout: &Layout) -> Vec<KnownMove> {
        let (notes, orientations) = (self.notes(&layout.key()), layout.orientations());
        let known = |point| {
            let (key, mark) = (layout.key_after(point), notes.mark(&orientations, point).map(String::from));
            let appraisal = self.appraisal(&key).or(mark.is_some().then(Appraisal::default))?;
            Some(KnownMove { point, mark, appraisal, has_comment: !self.notes(&key).comment.is_empty() })
        };
        layout.empty_points().filter_map(known).collect()
    }
}
