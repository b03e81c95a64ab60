//! A review for the terminal, and the phrases that the other outputs share with it.

use std::io::{self, Write};

use super::{Reviewed, Source};
use crate::cli::diagram::Diagram;
use crate::cli::words::printable;
use crate::study::review::{Review, Verdict};
use crate::{Color, Evaluation, Outcome, Point};

pub fn write(out: &mut impl Write, Reviewed { source, review }: &Reviewed, is_first: bool) -> io::Result<()> {
    let (record, game) = (&review.replay.record, &review.replay.end);
    writeln!(out, "{}{}", if is_first { "" } else { "\n" }, printable(&title(source)))?;
    for color in Color::BOTH {
        let name = record.player(color);
        if !name.is_empty() {
            writeln!(out, "{color}: {}", printable(&name))?;
        }
    }
    writeln!(out, "{}, {}\n\n{}\n", game.rule(), game.size(), Diagram::new(game))?;
    if !review.verdicts.is_empty() {
        writeln!(out, "     move       score  wins   alternative")?;
    }
    for (number, verdict) in (1..).zip(&review.verdicts) {
        writeln!(out, "{}", row(number, verdict).trim_end())?;
    }
    if let Some(illegal) = illegal_move(review) {
        writeln!(out, "{illegal}")?;
    }
    writeln!(out, "{}", summary(review))
}

fn row(number: usize, verdict: &Verdict) -> String {
    let cells = |point: Option<Point>, evaluation: Evaluation| {
        format!("{:4}{:>6} {:>5}", label(point), evaluation.to_string(), percent(evaluation))
    };
    let alternative = match &verdict.alternative {
        Some(other) if !verdict.is_forced() => cells(Some(other.first_move), other.evaluation),
        _ => "(forced)".into(),
    };
    let played = cells(verdict.played, verdict.evaluation);
    format!("{number:3}. {} {played}   {alternative:16}   {}", verdict.color, remarks(verdict))
}

fn title(source: &Source) -> String {
    if source.is_alone { source.file.clone() } else { format!("{}, game {}", source.file, source.number) }
}

pub fn summary(review: &Review) -> String {
    match (&review.ending, review.replay.record.result()) {
        (Some(ending), _) => ending.to_string(),
        (None, Some(Outcome::Win(winner))) => format!("Unfinished on the board; the file records a win for {winner}"),
        (None, Some(Outcome::Draw)) => "Unfinished on the board; the file records a draw".into(),
        (None, None) => review
            .about_to_win()
            .map_or("Unfinished".into(), |mover| format!("Unfinished, with {mover} one move from five")),
    }
}

pub fn illegal_move(review: &Review) -> Option<String> {
    review
        .replay
        .bad_move
        .as_ref()
        .map(|why| printable(&format!("Move {} is illegal: {why}", review.verdicts.len() + 1)))
}

pub fn label(played: Option<Point>) -> String {
    played.map_or("pass".into(), |point| point.to_string())
}

/// The marks of a move, and what else is to be said of it.
pub fn remarks(verdict: &Verdict) -> String {
    let marks = verdict.marks.iter().map(|mark| mark.name()).chain(verdict.is_imposed.then_some("opening"));
    marks.map(String::from).chain(verdict.void_run.map(|run| run.to_string())).collect::<Vec<_>>().join(", ")
}

pub fn percent(evaluation: Evaluation) -> String {
    format!("{:.0}%", 100.0 * evaluation.win_rate())
}
