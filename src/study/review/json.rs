//! The fields that a review is serialised as. `docs/review.md` describes them.

use serde::{Serialize, Serializer};

use super::game::Review;
use super::moves::{Mark, MoveReview, label};
use crate::engine::{Evaluation, Variation};
use crate::game::{Color, Outcome, Point, Rule, Stone, or_unfinished};
use crate::opening::OpeningRule;

#[derive(Serialize)]
struct GameFields<'a> {
    black: String,
    white: String,
    rule: Rule,
    width: usize,
    height: usize,
    opening_name: Option<String>,
    opening_rule: Option<OpeningRule>,
    set_up: SetUpFields,
    comment: Option<String>,
    moves: Vec<MoveFields<'a>>,
    illegal_move: Option<IllegalFields>,
    #[serde(serialize_with = "or_unfinished")]
    result: Option<Outcome>,
    recorded_result: Option<Outcome>,
    summary: String,
}

#[derive(Serialize)]
struct SetUpFields {
    black: Vec<Point>,
    white: Vec<Point>,
}

#[derive(Serialize)]
struct MoveFields<'a> {
    number: usize,
    color: Color,
    #[serde(rename = "move")]
    played: String,
    #[serde(flatten)]
    evaluation: Evaluation,
    best: String,
    alternative: Option<&'a Variation>,
    forced: bool,
    marks: &'a [Mark],
    opening: bool,
    note: Option<String>,
    comment: Option<String>,
}

#[derive(Serialize)]
struct IllegalFields {
    number: usize,
    reason: String,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (replay, record, start) = (&self.replay, &self.replay.record, &self.replay.start);
        let set_up =
            |color| start.stones().filter(|&(_, stone)| stone == Stone::Live(color)).map(|(at, _)| at).collect();
        let moves = (1..).zip(&self.moves).map(|(number, reviewed)| fields(number, reviewed, replay.comment(number)));
        let number = self.moves.len() + 1;
        GameFields {
            black: record.player(Color::Black),
            white: record.player(Color::White),
            rule: start.rule(),
            width: start.size().width(),
            height: start.size().height(),
            opening_name: self.named_opening().map(|named| named.to_string()),
            opening_rule: self.opening_rule,
            set_up: SetUpFields { black: set_up(Color::Black), white: set_up(Color::White) },
            comment: replay.comment(0),
            moves: moves.collect(),
            illegal_move: replay.bad_move.as_ref().map(|why| IllegalFields { number, reason: why.to_string() }),
            result: self.outcome(),
            recorded_result: record.result(),
            summary: self.summary(),
        }
        .serialize(serializer)
    }
}

fn fields(number: usize, reviewed: &MoveReview, comment: Option<String>) -> MoveFields<'_> {
    MoveFields {
        number,
        color: reviewed.color,
        played: reviewed.label(),
        evaluation: reviewed.evaluation,
        best: label(reviewed.better().map(|better| better.first_move).or(reviewed.played)),
        alternative: reviewed.alternative.as_ref(),
        forced: reviewed.is_forced(),
        marks: &reviewed.marks,
        opening: reviewed.is_imposed,
        note: reviewed.note(),
        comment,
    }
}
