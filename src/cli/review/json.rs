//! Reviews as JSON, for `--json` and for the page.

use serde_json::{Value, json};

use super::{Reviewed, text};
use crate::cli::words::{color_key, labels, result_key, win_rate};
use crate::study::review::Verdict;
use crate::{Color, Stone, Variation};

pub fn games(games: &[Reviewed]) -> Value {
    games.iter().map(game).collect()
}

fn game(Reviewed { source, review }: &Reviewed) -> Value {
    let replay = &review.replay;
    let (record, start, size) = (&replay.record, &replay.start, replay.start.size());
    let set_up =
        |color| labels(&Vec::from_iter(size.points().filter(|&point| start.stone(point) == Some(Stone::Live(color)))));
    let moves = (1..).zip(&review.verdicts).map(|(number, verdict)| entry(number, verdict, replay.comment(number)));
    let illegal = |fault| json!({ "number": review.verdicts.len() + 1, "reason": format!("{fault}") });
    json!({
        "file": source.file,
        "game": source.number,
        "black": record.player(Color::Black),
        "white": record.player(Color::White),
        "rule": start.rule().to_string(),
        "width": size.width(),
        "height": size.height(),
        "set_up": { "black": set_up(Color::Black), "white": set_up(Color::White) },
        "comment": replay.comment(0),
        "moves": moves.collect::<Value>(),
        "illegal_move": replay.bad_move.as_ref().map(illegal),
        "result": result_key(review.outcome()),
        "recorded_result": record.result().map(|result| result_key(Some(result))),
        "summary": text::summary(review),
    })
}

fn entry(number: usize, verdict: &Verdict, comment: Option<String>) -> Value {
    json!({
        "number": number,
        "color": color_key(verdict.color),
        "move": text::label(verdict.played),
        "score": verdict.evaluation.to_string(),
        "win_rate": win_rate(verdict.evaluation),
        "best": text::label(verdict.better().map(|better| better.first_move).or(verdict.played)),
        "alternative": verdict.alternative.as_ref().map(alternative),
        "forced": verdict.is_forced(),
        "marks": verdict.marks.iter().map(|mark| mark.name().replace(' ', "_")).collect::<Value>(),
        "opening": verdict.is_imposed,
        "note": verdict.void_run.map(|run| run.to_string()),
        "comment": comment,
    })
}

fn alternative(other: &Variation) -> Value {
    json!({
        "move": other.first_move.to_string(),
        "score": other.evaluation.to_string(),
        "win_rate": win_rate(other.evaluation),
        "line": labels(&other.line),
    })
}
