//! The syntax of one game tree. Text is fed as it is decoded, since only the syntax tells where a game ends.

use std::mem;

use crate::format::error::{ReadError, Result, require};
use crate::format::property::{letter, unescape};
use crate::format::{Move, Node, NodeId, Property, Record};
use crate::{Color, Size};

/// A node takes far more memory than the few bytes that make one.
const MAX_NODES: usize = 10_000_000;

pub struct Parser<'a> {
    /// Its moves are all [`Move::Unreadable`], as the size may yet come.
    record: Record,
    current: NodeId,
    /// The node from which each open variation branches.
    open: Vec<NodeId>,
    /// A semicolon has promised a node, which is made once there is something to put in it.
    is_node_due: bool,
    /// The variation that was opened last has no node yet.
    is_variation_empty: bool,
    name: String,
    /// The property whose values are being read.
    property: Option<Property>,
    /// The value that is being read, and whether it ends in an escape.
    value: Option<(String, bool)>,
    /// The first thing that was wrong. The rest of the game is read only to find its end.
    error: Option<ReadError>,
    /// The nodes of the file so far.
    nodes: &'a mut usize,
}

impl<'a> Parser<'a> {
    pub fn new(nodes: &'a mut usize) -> Self {
        Self {
            record: Record::new(Size::STANDARD),
            current: Record::ROOT,
            open: Vec::new(),
            is_node_due: false,
            is_variation_empty: false,
            name: String::new(),
            property: None,
            value: None,
            error: None,
            nodes,
        }
    }

    /// Whether the game's last bracket has been fed. The first character fed is its first bracket.
    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub fn feed(&mut self, c: char) {
        match (&mut self.value, c) {
            (Some((value, false)), ']') => {
                let value = mem::take(value);
                self.value = None;
                match &mut self.property {
                    Some(property) => property.values.push(value),
                    None => self.fail("a value has no name"),
                }
            }
            (Some((value, is_escaped)), c) => {
                value.push(c);
                *is_escaped = c == '\\' && !*is_escaped;
            }
            (None, '[') => self.begin_value(),
            (None, '(' | ')' | ';') => self.punctuate(c),
            (None, c) if c.is_ascii_alphabetic() || c.is_ascii_digit() && !self.name.is_empty() => self.name.push(c),
            (None, c) if c.is_whitespace() => {}
            (None, c) => self.fail(format!("{c:?} stands outside any value")),
        }
    }

    pub fn finish(self) -> Result<Record> {
        require!(self.is_closed(), "the file ends before the game's closing bracket");
        self.error.map_or(Ok(self.record), Err)
    }

    fn fail(&mut self, cause: impl std::fmt::Display) {
        self.error.get_or_insert_with(|| ReadError::invalid(format!("not valid SGF: {cause}")));
    }

    fn begin_value(&mut self) {
        if !self.name.is_empty() {
            self.end_property();
            let mut name = mem::take(&mut self.name);
            // Old files write `SiZe` for `SZ`, so only a name with no capitals at all is raised.
            if name.contains(|c: char| c.is_ascii_uppercase()) {
                name.retain(|c| !c.is_ascii_lowercase());
            }
            let name = name.trim_start_matches(|c: char| c.is_ascii_digit()).to_ascii_uppercase();
            self.property = Some(Property { name, values: Vec::with_capacity(1) });
        }
        self.value = Some((String::new(), false));
    }

    fn punctuate(&mut self, mark: char) {
        self.end_property();
        if !mem::take(&mut self.name).is_empty() {
            self.fail("a property has no value");
        }
        // An empty node counts only where it ends the line that would otherwise go on in the next variation.
        if mark == ')' && self.is_variation_empty && self.is_node_due {
            self.add_node();
        }
        match mark {
            ';' => self.is_node_due = !self.is_at_root() || self.record[Record::ROOT] != Node::default(),
            '(' => {
                self.is_variation_empty = !self.open.is_empty();
                self.open.push(self.current);
                self.is_node_due = self.is_variation_empty;
            }
            _ => {
                self.current = self.open.pop().unwrap_or(Record::ROOT);
                (self.is_node_due, self.is_variation_empty) = (true, false);
            }
        }
    }

    fn is_at_root(&self) -> bool {
        self.current == Record::ROOT && self.open.len() == 1
    }

    fn add_node(&mut self) {
        *self.nodes += 1;
        if *self.nodes > MAX_NODES {
            self.error = Some(ReadError::invalid(format!("the file has more than the limit of {MAX_NODES} nodes")));
        } else {
            self.current = self.record.add(self.current, Node::default());
        }
        (self.is_node_due, self.is_variation_empty) = (false, false);
    }

    fn end_property(&mut self) {
        let Some(property) = self.property.take().filter(|_| self.error.is_none()) else { return };
        let mover = Color::BOTH.into_iter().find(|&color| letter(color) == property.name);
        // A move gets a node of its own, so that other moves can be set beside it.
        let node = &self.record[self.current];
        let sets_up = || ["AB", "AW", "AE"].iter().any(|name| node.property(name).is_some());
        if self.is_node_due || mover.is_some() && (self.current == Record::ROOT || node.play.is_some() || sets_up()) {
            self.add_node();
        }
        let node = &mut self.record[self.current];
        match mover {
            Some(color) => node.play = Some((color, Move::Unreadable(unescape(&property.values.join(" ")).into()))),
            None if property.name == "C" => {
                for text in property.texts().filter(|text| !text.is_empty()) {
                    node.comment.extend((!node.comment.is_empty()).then_some('\n'));
                    node.comment += &text;
                }
            }
            None => node.properties.push(property),
        }
    }
}
