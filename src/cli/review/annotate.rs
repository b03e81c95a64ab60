//! A review as SGF: a comment on each move, and the better line beside each marked one.

use std::io::{self, Write};

use super::text;
use crate::format::Record;
use crate::format::sgf::Tree;
use crate::study::review::{Ending, Mark, Review, Verdict};

/// Starts each line of ours, so that a second review replaces the first.
const SIGNATURE: &str = "Pentad: ";

pub fn write(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    let record = &review.replay.record;
    let comment = |number: usize, note: String| {
        let earlier = record.comments.get(&number).into_iter().flat_map(|comment| comment.lines());
        let note = format!("{SIGNATURE}{note}");
        earlier.filter(|line| !line.starts_with(SIGNATURE)).chain([note.as_str()]).collect::<Vec<_>>().join("\n")
    };
    let summary = text::illegal_move(review).map_or(String::new(), |illegal| illegal + ". ") + &text::summary(review);
    let root = Record {
        game: record.start(),
        result: review.outcome().or(record.result),
        comments: [(0, comment(0, summary))].into(),
        ..record.clone()
    };

    let mut tree = Tree::new(out, &root)?;
    let mut variations = Vec::new();
    for (ply, verdict) in review.verdicts.iter().enumerate() {
        if let Some(better) = verdict.better().filter(|_| !verdict.marks.is_empty()) {
            variations.push((ply, better));
            tree.branch(ply, verdict.played)?;
            // "Bad move", which viewers draw, and 2 for a very bad one.
            tree.property("BM", if verdict.marks == [Mark::Mistake] { "1" } else { "2" })?;
        } else {
            tree.follow(verdict.played)?;
        }
        tree.comment(&comment(ply + 1, note(verdict)))?;
    }
    if let Some(Ending::ForbiddenMove(point)) = review.ending {
        tree.follow(point)?;
    }
    for (ply, better) in variations.into_iter().rev() {
        tree.branch(ply, better.first_move)?;
        tree.comment(&format!("{SIGNATURE}{} is better, {}", better.first_move, better.evaluation))?;
        better.line.iter().skip(1).try_for_each(|&point| tree.follow(point))?;
    }
    tree.finish()
}

fn note(verdict: &Verdict) -> String {
    let worth = |point, evaluation| format!("{point} scores {evaluation} ({})", text::percent(evaluation));
    let other = verdict.alternative.as_ref().filter(|_| !verdict.is_forced());
    let other = other.map_or("it is forced".into(), |other| worth(other.first_move, other.evaluation));
    let marks = if verdict.marks.is_empty() { String::new() } else { text::marks(verdict) + ": " };
    format!("{marks}{}; {other}", worth(verdict.played, verdict.evaluation))
}
