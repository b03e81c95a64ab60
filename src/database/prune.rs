//! Taking positions out of a database.

use std::collections::HashSet;
use std::str::FromStr;

use super::error::Result;
use super::key::Layout;
use super::positions::Database;
use crate::format::{Appraisal, MoveResult};
use crate::game::Point;

/// Which moves to delete, in Yixin-Board's words. The default is all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// The results that it names, and whether it wants all the others instead.
    results: Option<(&'static [MoveResult], bool)>,
    /// The most plies to the five, or within that `None` for no known distance.
    plies: Option<Option<u32>>,
    /// It goes on below the moves that stay.
    is_recursive: bool,
}

impl FromStr for Filter {
    type Err = ();

    fn from_str(text: &str) -> std::result::Result<Self, ()> {
        use MoveResult::*;
        let text = text.to_lowercase();
        let (word, number) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        let name = word.strip_suffix("recursive").unwrap_or(word);
        let (results, plies): (&[_], _) = match name.strip_prefix("non").unwrap_or(name) {
            "" if word.is_empty() => return Ok(Self::default()),
            "w" => (&[Win], None),
            "l" => (&[Loss], None),
            "wl" => (&[Win, Loss], None),
            "wld" => (&[Win, Loss, Draw], None),
            "wlnostep" => (&[Win, Loss], Some(None)),
            "wlinstep" => (&[Win, Loss], Some(Some(number.trim().parse().map_err(drop)?))),
            _ => return Err(()),
        };
        Ok(Self { results: Some((results, name.starts_with("non"))), plies, is_recursive: name != word })
    }
}

impl Filter {
    fn matches(&self, appraisal: Appraisal) -> bool {
        let has = |results: &[_]| appraisal.result().is_some_and(|result| results.contains(&result));
        let is_near = |most: Option<u32>| {
            appraisal.plies().zip(most).map_or(appraisal.plies() == most, |(own, most)| own <= most)
        };
        self.results.is_none_or(|(results, is_inverted)| has(results) != is_inverted) && self.plies.is_none_or(is_near)
    }
}

impl Database {
    /// Removes a position, and the marks that point to it.
    pub(crate) fn delete(&mut self, layout: &Layout) -> Result<()> {
        self.revision += u64::from(self.entries.remove(&layout.key()).is_some());
        for (parent, point) in layout.parents() {
            if self.entries.contains_key(&parent.key()) {
                self.mark(&parent, point, "")?;
            }
        }
        Ok(())
    }

    /// Removes the moves that the filter names, with their marks and all below them, but for what another line reaches.
    pub(crate) fn delete_below(&mut self, root: &Layout, filter: &Filter) -> Result<()> {
        let (mut due, mut seen) = (vec![root.clone()], HashSet::new());
        while let Some(layout) = due.pop() {
            for known in self.moves(&layout) {
                if filter.matches(known.appraisal) {
                    self.cut(&layout, known.point)?;
                } else if filter.is_recursive && seen.insert(layout.key_after(known.point)) {
                    due.push(layout.after(known.point)?);
                }
            }
        }
        if *filter == Filter::default() && self.entries.contains_key(&root.key()) {
            self.edit_notes(root.key(), |notes| notes.clear_marks())?;
        }
        Ok(())
    }

    fn cut(&mut self, from: &Layout, point: Point) -> Result<()> {
        let (root, mut due) = (from.key(), vec![from.after(point)?]);
        if self.entries.contains_key(&root) {
            self.mark(from, point, "")?;
        }
        // A position with two parents comes up under each, and goes with the second.
        while let Some(layout) = due.pop() {
            let is_reached = layout
                .parents()
                .map(|(parent, _)| parent.key())
                .any(|key| key != root && self.entries.contains_key(&key));
            if !is_reached && self.entries.remove(&layout.key()).is_some() {
                self.revision += 1;
                due.extend(self.moves(&layout).into_iter().filter_map(|known| layout.after(known.point).ok()));
            }
        }
        Ok(())
    }
}
