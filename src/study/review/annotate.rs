//! A review as a game tree, for SGF.

use super::game::Review;
use super::moves::{Mark, MoveReview};
use crate::engine::Evaluation;
use crate::format::{Move, Node, NodeId, Property, Record};

/// Starts each line of ours, so that a second review replaces the first.
const SIGNATURE: &str = "Pentad: ";
const BETTER: &str = " is better, ";
/// "Bad move", which viewers draw.
const BAD_MOVE: &str = "BM";

impl Review {
    /// All that was read, with a comment on each move and the better line beside each marked one.
    pub fn annotated(&self) -> Record {
        let mut record = self.replay.record.clone();
        if record.info("RE").is_empty() {
            record.set_result(self.outcome());
        }
        let summary = self.illegal_move().map_or(String::new(), |illegal| illegal + ". ") + &self.summary();
        sign(&mut record[Record::ROOT], &summary);
        for (ply, (turn, reviewed)) in self.replay.turns.iter().zip(&self.moves).enumerate() {
            let parent = self.replay.node_after(ply);
            forget_earlier_review(&mut record, parent, turn.node);
            sign(&mut record[turn.node], &note(reviewed));
            let Some(better) = reviewed.better().filter(|_| !reviewed.marks.is_empty()) else { continue };
            if record[turn.node].property(BAD_MOVE).is_none() {
                let degree = if reviewed.marks == [Mark::Mistake] { "1" } else { "2" };
                record[turn.node].properties.push(Property::new(BAD_MOVE, degree));
            }
            let mut first = Node::playing(reviewed.color, Move::Stone(better.first_move));
            if first.play.as_ref().is_some_and(|play| record.find(parent, play).is_none()) {
                sign(&mut first, &format!("{}{BETTER}{}", better.first_move, better.evaluation));
                let first = record.add(parent, first);
                record.add_line(first, !reviewed.color, better.line.iter().skip(1).copied().map(Move::Stone));
            }
        }
        record
    }
}

/// Makes `note` our one line in the node's comment.
fn sign(node: &mut Node, note: &str) {
    let note = format!("{SIGNATURE}{note}");
    let others = node.comment.lines().filter(|line| !line.starts_with(SIGNATURE));
    node.comment = others.chain([note.as_str()]).collect::<Vec<_>>().join("\n");
}

/// Takes out the mark on `played` and the better line beside it, if they are ours and nobody has added to them.
fn forget_earlier_review(record: &mut Record, parent: NodeId, played: NodeId) {
    let is_bare = |node: &Node| node.properties.is_empty() && node.children().len() <= 1;
    let is_ours = |&first: &NodeId| {
        let comment = &record[first].comment;
        comment.starts_with(SIGNATURE)
            && comment.contains(BETTER)
            && !comment.contains('\n')
            && record.line_from(first).all(|id| is_bare(&record[id]) && (id == first || record[id].comment.is_empty()))
    };
    if let Some(ours) = record[parent].children().iter().copied().filter(|&child| child != played).find(is_ours) {
        record.remove(parent, ours);
        record[played].properties.retain(|property| property.name != BAD_MOVE);
    }
}

fn note(reviewed: &MoveReview) -> String {
    let worth = |label: String, evaluation: Evaluation| {
        format!("{label} scores {evaluation} ({:.0}%)", 100.0 * evaluation.win_rate())
    };
    let other = reviewed.alternative.as_ref().filter(|_| !reviewed.is_forced());
    let other = other.map_or("it is forced".into(), |other| worth(other.first_move.to_string(), other.evaluation));
    let remarks =
        Some(reviewed.remarks()).filter(|remarks| !remarks.is_empty()).map_or(String::new(), |remarks| remarks + ": ");
    format!("{remarks}{}; {other}", worth(reviewed.label(), reviewed.evaluation))
}
