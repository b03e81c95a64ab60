//! A game tree into a database.

use super::error::{DatabaseError, Result};
use super::key::Layout;
use super::positions::Database;
use crate::format::{Appraisal, Move, NodeId, ReadError, Record, Replay, sgf};
use crate::game::{Rule, Stone};

impl Database {
    /// Adds every position of every variation, with its comment, marks and appraisal. `rule` is for a record that names
    /// none. Returns why each line or text that could not be stored was left out.
    pub fn import(&mut self, record: Record, rule: Option<Rule>) -> Result<Vec<DatabaseError>> {
        let Replay { record, start, .. } = Replay::new(record, rule)?;
        let (mut due, mut left_out) = (vec![(Record::ROOT, Layout::empty(start.rule(), start.size())?)], Vec::new());
        while let Some((id, before)) = due.pop() {
            match follow(&record, id, before) {
                Ok(layout) => {
                    left_out.extend(self.import_node(&record, id, &layout).err());
                    due.extend(record[id].children().iter().rev().map(|&child| (child, layout.clone())));
                }
                Err(why) => left_out.push(why),
            }
        }
        Ok(left_out)
    }

    fn import_node(&mut self, record: &Record, id: NodeId, layout: &Layout) -> Result<()> {
        let (node, marks) = (&record[id], record.marks(id));
        // The empty board is stored only if there is something to say of it.
        let appraisal = Appraisal::in_node(node).or((!layout.is_empty()).then(Appraisal::default));
        appraisal.into_iter().for_each(|new| self.edit_appraisal(layout.key(), |old| old.merged(new)));
        if marks.is_empty() && node.comment.is_empty() {
            return Ok(());
        }
        let orientations = layout.orientations();
        self.edit_notes(layout.key(), |notes| {
            notes.add_comment(&node.comment);
            for (point, mark) in marks {
                if notes.mark(&orientations, point).is_none() {
                    notes.set_mark(&orientations, point, &mark);
                }
            }
        })
    }
}

/// The position at a node.
fn follow(record: &Record, id: NodeId, mut layout: Layout) -> Result<Layout> {
    let node = &record[id];
    for edit in sgf::edits(record.size(), node) {
        let (point, stone) = edit?;
        layout.set(point, if let Some(Stone::Live(color)) = stone { Some(color) } else { None });
    }
    Ok(match node.play {
        Some((color, Move::Stone(point))) => layout.with_to_move(color).after(point)?,
        Some((color, Move::Pass)) => layout.with_to_move(!color),
        Some((_, ref other)) => return Err(ReadError::Invalid(format!("{other} is not a move on the board")).into()),
        None => {
            let next = node.children().first().and_then(|&child| Some(record[child].play.as_ref()?.0));
            let to_move = next.or_else(|| sgf::to_move(node)).unwrap_or(layout.to_move());
            layout.with_to_move(to_move)
        }
    })
}
