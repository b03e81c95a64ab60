//! A database, or a part of it, as a game tree or as a table.

use std::collections::HashSet;
use std::io::{self, Write};

use super::error::Result;
use super::key::{Layout, PositionKey};
use super::notes::MARKS;
use super::positions::Database;
use crate::format::{self, Appraisal, Move, Node, NodeId, Record};
use crate::game::{Color, Game, Point, Rule, Size};

/// A tree that shows each position once. Where a line transposes into an earlier one, it stops.
struct Exporter<'a> {
    database: &'a Database,
    empty: Layout,
    record: Record,
    shown: HashSet<PositionKey>,
}

impl Database {
    /// All that it holds of one rule and size. A position that no stored line reaches gets a line that is made up.
    pub fn export(&self, rule: Rule, size: Size) -> Result<Record> {
        let mut exporter = Exporter::new(self, rule, size)?;
        exporter.add_line([])?;
        for key in self.entries.keys().filter(|key| key.league() == (rule, size)) {
            if !exporter.shown.contains(key) {
                let ([black, white], to_move) = key.stones();
                let turns = 2 * white.len().max(black.len().saturating_sub(to_move as usize)) + to_move as usize;
                exporter.add_line((0..turns).map(|ply| [&black, &white][ply % 2].get(ply / 2).copied()))?;
            }
        }
        Ok(exporter.record)
    }

    /// The line of `game` from the empty board, and all that follows it.
    pub fn export_below(&self, game: &Game) -> Result<Record> {
        let mut exporter = Exporter::new(self, game.rule(), game.size())?;
        exporter.add_line(game.moves().iter().copied().map(Some))?;
        Ok(exporter.record)
    }

    /// A row for each position of this rule and size, or of all.
    pub(crate) fn write_csv(&self, out: &mut dyn Write, league: Option<(Rule, Size)>) -> io::Result<()> {
        writeln!(out, "index,key,label,value,depth,bound,text")?;
        let entries = self.entries.iter().filter(|(key, _)| league.is_none_or(|league| key.league() == league));
        for (index, (key, entry)) in entries.enumerate() {
            let ((rule, size), (stones, to_move), appraisal) = (key.league(), key.stones(), entry.appraisal);
            let ([black, white], mover) = (stones.map(|stones| format::pos(&stones)), ["b", "w"][to_move as usize]);
            let name = format!("{rule:.1}-{}-{}-{black}-{white}-{mover}", size.width(), size.height());
            let label = match char::from(appraisal.label) {
                label @ ('"' | ',') => cell(&label.to_string()),
                label if label.is_ascii_graphic() => label.into(),
                _ => "(none)".into(),
            };
            let (value, depth) = (appraisal.value, appraisal.depth_and_bound >> 2);
            let bound = ["none", "upper", "lower", "exact"][appraisal.bound() as usize];
            let text = cell(&String::from_utf8_lossy(&entry.text).replace('\0', ""));
            writeln!(out, "{index},{name},{label},{value},{depth},{bound},{text}")?;
        }
        Ok(())
    }
}

/// On one line. A spreadsheet would take some texts for formulas, though not one that starts with marks.
fn cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t']) && !text.starts_with(MARKS) { "'" } else { "" };
    let text = text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\u{8}', r"\b");
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

impl<'a> Exporter<'a> {
    fn new(database: &'a Database, rule: Rule, size: Size) -> Result<Self> {
        let mut record = Record::new(size);
        record.set_rule(rule);
        Ok(Self { database, empty: Layout::empty(rule, size)?, record, shown: HashSet::new() })
    }

    /// Adds a line of moves and passes from the empty board, and all below it.
    fn add_line(&mut self, line: impl IntoIterator<Item = Option<Point>>) -> Result<()> {
        let (mut id, mut layout) = (Record::ROOT, self.empty.clone());
        for point in line {
            self.show(id, &layout);
            id = self.child(id, layout.to_move(), point);
            layout = point.map_or(Ok(layout.clone().with_to_move(!layout.to_move())), |point| layout.after(point))?;
        }
        let mut due = vec![(id, layout)];
        while let Some((id, layout)) = due.pop() {
            if !self.show(id, &layout) {
                continue;
            }
            let (mut unlike, first) = (HashSet::new(), due.len());
            // From the top right, which is how renju's openings are drawn.
            for point in self.database.moves(&layout).into_iter().rev().map(|known| known.point) {
                let key = layout.key_after(point);
                if self.database.entries.contains_key(&key) && unlike.insert(key) {
                    due.insert(first, (self.child(id, layout.to_move(), Some(point)), layout.after(point)?));
                }
            }
        }
        Ok(())
    }

    fn child(&mut self, parent: NodeId, color: Color, point: Option<Point>) -> NodeId {
        let play = (color, point.map_or(Move::Pass, Move::Stone));
        self.record.find(parent, &play).unwrap_or_else(|| self.record.add(parent, Node::playing(color, play.1)))
    }

    /// Puts what is stored of a position on its node. Returns whether this is its first showing.
    fn show(&mut self, id: NodeId, layout: &Layout) -> bool {
        let key = layout.key();
        if Appraisal::in_node(&self.record[id]).is_none() {
            self.database.appraisal(&key).unwrap_or_default().put_in(&mut self.record[id]);
        }
        if self.shown.contains(&key) {
            return false;
        }
        let (mut notes, orientations) = (self.database.notes(&key), layout.orientations());
        for point in Vec::from_iter(layout.size().points()).into_iter().rev() {
            if let Some(mark) = notes.mark(&orientations, point) {
                self.record.add_mark(id, point, mark);
                // Its mirror images need none of their own.
                notes.set_mark(&orientations, point, "");
            }
        }
        self.record[id].comment = notes.comment;
        self.shown.insert(key)
    }
}
