//! A review for the terminal.

use std::io::{self, Write};

use super::reviewed::{Provenance, Reviewed};
use crate::cli::words::printable;
use pentad::format::Diagram;
use pentad::review::MoveReview;
use pentad::{Color, Evaluation};

pub fn write(out: &mut impl Write, Reviewed { source, review }: &Reviewed, is_first: bool) -> io::Result<()> {
    let (record, game) = (&review.replay.record, &review.replay.end);
    writeln!(out, "{}{}", if is_first { "" } else { "\n" }, printable(&title(source)))?;
    for color in Color::BOTH {
        let name = record.player(color);
        if !name.is_empty() {
            writeln!(out, "{color}: {}", printable(&name))?;
        }
    }
    let opening = [review.opening_rule.map(|rule| rule.to_string()), review.named_opening().map(|it| it.to_string())];
    let opening: String = opening.iter().flatten().map(|part| format!(", {part}")).collect();
    writeln!(out, "{}, {}{opening}\n\n{}\n", game.rule(), game.size(), Diagram::new(game))?;
    if !review.moves.is_empty() {
        writeln!(out, "     move       score  wins   alternative")?;
    }
    for (number, reviewed) in (1..).zip(&review.moves) {
        writeln!(out, "{}", row(number, reviewed).trim_end())?;
    }
    if let Some(illegal) = review.illegal_move() {
        writeln!(out, "{illegal}")?;
    }
    writeln!(out, "{}", review.summary())
}

fn row(number: usize, reviewed: &MoveReview) -> String {
    let cells = |label: String, evaluation: Evaluation| {
        format!("{label:4}{:>6} {:4.0}%", evaluation.to_string(), 100.0 * evaluation.win_rate())
    };
    let alternative = match &reviewed.alternative {
        Some(other) if !reviewed.is_forced() => cells(other.first_move.to_string(), other.evaluation),
        _ => "(forced)".into(),
    };
    let played = cells(reviewed.label(), reviewed.evaluation);
    format!("{number:3}. {} {played}   {alternative:16}   {}", reviewed.color, reviewed.remarks())
}

fn title(source: &Provenance) -> String {
    if source.is_alone { source.file.clone() } else { format!("{}, game {}", source.file, source.number) }
}
