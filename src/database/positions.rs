//! The entries of a database, and the changes to one of them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::error::Result;
use super::key::{Layout, PositionKey};
use super::notes::Notes;
use crate::format::Appraisal;
use crate::game::{Game, Point, Rule, Size};

/// Positions, each with an appraisal, a comment and marks. No moves are stored: they follow from the positions.
#[derive(Clone, Default)]
pub struct Database {
    pub(super) entries: BTreeMap<PositionKey, Entry>,
    /// Counts the changes, so that a file knows whether it needs saving.
    pub(super) revision: u64,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub appraisal: Appraisal,
    /// As it was read, until it is edited.
    pub text: Box<[u8]>,
}

/// The part of a database that has one rule and one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct League {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// Up to symmetry.
    pub positions: usize,
    /// Those with a result.
    pub results: usize,
    /// Those with a score and no result.
    pub scores: usize,
    /// Those with a comment or marks.
    pub annotated: usize,
}

impl Database {
    /// The number of positions, up to symmetry.
    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// What it holds of each rule and size.
    pub fn leagues(&self) -> Vec<League> {
        let mut leagues: Vec<League> = Vec::new();
        for (key, entry) in &self.entries {
            let (rule, size) = key.league();
            let known = leagues.pop_if(|last| (last.rule, last.size) == (rule, size));
            let mut league = known.unwrap_or(League { rule, size, positions: 0, results: 0, scores: 0, annotated: 0 });
            league.positions += 1;
            league.results += usize::from(entry.appraisal.result().is_some());
            league.scores += usize::from(entry.appraisal.score().is_some());
            league.annotated += usize::from(!entry.text.is_empty());
            leagues.push(league);
        }
        leagues
    }

    /// Stores the appraisal unless a better one is there, and the positions that `game` has passed through.
    pub fn appraise(&mut self, game: &Game, appraisal: Appraisal) -> Result<()> {
        let layout = self.add_line(game)?;
        self.edit_appraisal(layout.key(), |old| old.merged(appraisal));
        Ok(())
    }

    /// Replaces the position's comment.
    pub fn set_comment(&mut self, game: &Game, comment: &str) -> Result<()> {
        let layout = self.add_line(game)?;
        self.edit_notes(layout.key(), |notes| notes.comment = comment.into())
    }

    /// Replaces the mark on a move, or with no text removes it. Spaces in it become `_`.
    pub fn set_mark(&mut self, game: &Game, point: Point, text: &str) -> Result<()> {
        let layout = self.add_line(game)?;
        self.mark(&layout, point, text)
    }

    /// Adds all of `other`. Returns the number of positions whose texts were too long to join, and stay as they were.
    pub fn merge(&mut self, other: Self) -> usize {
        if self.entries.is_empty() {
            (self.entries, self.revision) = (other.entries, self.revision + 1);
            return 0;
        }
        let mut too_long = 0;
        for (key, Entry { appraisal, text }) in other.entries {
            if !text.is_empty() {
                too_long +=
                    usize::from(self.edit_notes(key.clone(), |notes| notes.unite(Notes::parse(&text))).is_err());
            }
            self.edit_appraisal(key, |old| old.merged(appraisal));
        }
        too_long
    }

    /// Stores the position and those before it, so that it can be reached.
    fn add_line(&mut self, game: &Game) -> Result<Layout> {
        let last = Layout::of(game)?;
        let mut layout = last.clone();
        for &point in game.moves().iter().rev() {
            layout.set(point, None);
            layout = layout.clone().with_to_move(!layout.to_move());
            self.add(&layout);
        }
        Ok(last)
    }

    pub(crate) fn add(&mut self, layout: &Layout) {
        if !layout.is_empty() {
            self.edit_appraisal(layout.key(), |old| old);
        }
    }

    pub(crate) fn appraisal(&self, key: &PositionKey) -> Option<Appraisal> {
        self.entries.get(key).map(|entry| entry.appraisal)
    }

    pub(crate) fn notes(&self, key: &PositionKey) -> Notes {
        self.entries.get(key).map(|entry| Notes::parse(&entry.text)).unwrap_or_default()
    }

    pub(crate) fn mark(&mut self, layout: &Layout, point: Point, text: &str) -> Result<()> {
        let child = layout.after(point)?;
        self.edit_notes(layout.key(), |notes| notes.set_mark(&layout.orientations(), point, text))?;
        if !text.trim().is_empty() {
            self.add(&child);
        }
        Ok(())
    }

    pub(crate) fn edit_appraisal(&mut self, key: PositionKey, edit: impl FnOnce(Appraisal) -> Appraisal) {
        let count = self.entries.len();
        let appraisal = &mut self.entries.entry(key).or_default().appraisal;
        let is_changed = std::mem::replace(appraisal, edit(*appraisal)) != *appraisal;
        self.revision += u64::from(is_changed || self.entries.len() != count);
    }

    pub(crate) fn edit_notes(&mut self, key: PositionKey, edit: impl FnOnce(&mut Notes)) -> Result<()> {
        let mut notes = self.notes(&key);
        edit(&mut notes);
        let text = notes.text()?;
        if self.entries.get(&key).is_none_or(|entry| entry.text != text) {
            self.entries.entry(key).or_default().text = text;
            self.revision += 1;
        }
        Ok(())
    }
}
