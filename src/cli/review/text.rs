//! A review for the terminal, and the phrases that the other outputs share with it.

use std::io::{self, Write};

use super::{Reviewed, Source};
use crate::cli::diagram::Diagram;
use crate::study::review::{Review, Verdict};
use crate::{Evaluation, Outcome, Point};

pub fn write(out: &mut impl Write, Reviewed { source, review }: &Reviewed, is_first: bool) -> io::Result<()> {
    let record = &review.replay.record;
    writeln!(out, "{}{}", if is_first { "" } else { "\n" }, printable(&title(source)))?;
    for (color, name) in [("Black", &record.black), ("White", &record.white)] {
        if !name.is_empty() {
            writeln!(out, "{color}: {}", printable(name))?;
        }
    }
    writeln!(out, "{}, {}\n\n{}\n", record.game.rule(), record.game.size(), Diagram::new(&record.game))?;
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
    let cells = |point: Point, evaluation: Evaluation| {
        format!("{:3} {:>6} {:>5}", point.to_string(), evaluation.to_string(), percent(evaluation))
    };
    let alternative = match &verdict.alternative {
        Some(other) if !verdict.is_forced() => cells(other.first_move, other.evaluation),
        _ => "(forced)".into(),
    };
    let played = cells(verdict.played, verdict.evaluation);
    format!("{number:3}. {} {played}   {alternative:16}   {}", verdict.color, marks(verdict))
}

fn title(source: &Source) -> String {
    if source.is_alone { source.file.clone() } else { format!("{}, game {}", source.file, source.number) }
}

pub fn summary(review: &Review) -> String {
    match (&review.ending, review.replay.record.result) {
        (Some(ending), _) => ending.to_string(),
        (None, Some(Outcome::Win(winner))) => format!("Unfinished on the board; the file records a win for {winner}"),
        (None, Some(Outcome::Draw)) => "Unfinished on the board; the file records a draw".into(),
        (None, None) => "Unfinished".into(),
    }
}

pub fn illegal_move(review: &Review) -> Option<String> {
    review.replay.fault.as_ref().map(|fault| format!("Move {} is illegal: {fault}", review.verdicts.len() + 1))
}

pub fn marks(verdict: &Verdict) -> String {
    verdict.marks.iter().map(|mark| mark.name()).collect::<Vec<_>>().join(", ")
}

pub fn percent(evaluation: Evaluation) -> String {
    format!("{:.0}%", 100.0 * evaluation.win_rate())
}

/// Text from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
