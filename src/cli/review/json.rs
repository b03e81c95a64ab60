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
    let record = &review.replay.record;
    let (start, size) = (record.start(), record.game.size());
    let set_up =
        |color| labels(&Vec::from_iter(size.points().filter(|&point| start.stone(point) == Some(Stone::Live(color)))));
    let moves =
        (1..).zip(&review.verdicts).map(|(number, verdict)| entry(number, verdict, record.comments.get(&number)));
    let illegal = |fault| json!({ "number": review.verdicts.len() + 1, "reason": format!("{fault}") });
    json!({
        "file": source.file,
        "game": source.number,
        "black": record.black,
        "white": record.white,
        "rule": record.game.rule().to_string(),
        "width": size.width(),
        "height": size.height(),
        "set_up": { "black": set_up(Color::Black), "white": set_up(Color::White) },
        "comment": record.comments.get(&0),
        "moves": moves.collect::<Value>(),
        "illegal_move": review.replay.fault.as_ref().map(illegal),
        "result": result_key(review.outcome()),
        "recorded_result": record.result.map(|result| result_key(Some(result))),
        "summary": text::summary(review),
    })
}

fn entry(number: usize, verdict: &Verdict, comment: Option<&String>) -> Value {
    json!({
        "number": number,
        "color": color_key(verdict.color),
        "move": verdict.played.to_string(),
        "score": verdict.evaluation.to_string(),
        "win_rate": win_rate(verdict.evaluation),
        "best": verdict.better().map_or(verdict.played, |better| better.first_move).to_string(),
        "alternative": verdict.alternative.as_ref().map(alternative),
        "forced": verdict.is_forced(),
        "marks": verdict.marks.iter().map(|mark| mark.name().replace(' ', "_")).collect::<Value>(),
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
