//! Games as SGF, written as they come.

use std::io::{self, Write};

use super::values::move_value;
use crate::Size;
use crate::format::property::{escape, letter};
use crate::format::{Node, NodeId, Property, Record};

/// What a file is written as. It says so in `AP`, by which a later run knows what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// A game, which cannot be made again.
    Game,
    /// A game with its review.
    Review,
    /// A solver's proof.
    Proof,
    /// The games of a match, one to a line.
    Match,
}

impl Purpose {
    fn signature(self) -> &'static str {
        match self {
            Self::Game => "]CA[UTF-8]AP[Pentad:",
            Self::Review => "]CA[UTF-8]AP[Pentad review:",
            Self::Proof => "]CA[UTF-8]AP[Pentad proof:",
            Self::Match => "]CA[UTF-8]AP[Pentad match:",
        }
    }
}

const START: &str = "(;FF[4]GM[";

/// Whether a file that starts like this was written for `purpose`. An editor that saves it writes a start of its own.
pub fn is_signed(start: &str, purpose: Purpose) -> bool {
    start.strip_prefix(START).is_some_and(|rest| rest.trim_start_matches(|c| c != ']').starts_with(purpose.signature()))
}

/// Writes one game with all its variations. Several may follow each other in a file.
pub fn write(out: &mut dyn Write, record: &Record, purpose: Purpose) -> io::Result<()> {
    Writer::new(out, record, purpose)?.finish()
}

/// Writes a tree that is too large to hold. Nodes are added depth first, the main line before the others.
pub struct Writer<'a> {
    out: &'a mut dyn Write,
    size: Size,
    between_nodes: &'static str,
    /// The depth of a node that would follow the last one.
    depth: usize,
    /// The depth at which each unfinished variation starts.
    open: Vec<usize>,
}

impl<'a> Writer<'a> {
    /// Writes `record`. If that has no variations, more nodes may follow it.
    pub fn new(out: &'a mut dyn Write, record: &Record, purpose: Purpose) -> io::Result<Self> {
        let between_nodes = if purpose == Purpose::Match { "" } else { "\n" };
        let mut writer = Self { out, size: record.size(), between_nodes, depth: 0, open: Vec::new() };
        writer.root(&record[Record::ROOT], purpose)?;
        let children = |id: NodeId, depth: usize| {
            let children = record[id].children();
            children.iter().rev().map(move |&child| (child, depth, children.len() > 1))
        };
        let mut due: Vec<_> = children(Record::ROOT, 0).collect();
        while let Some((id, depth, has_siblings)) = due.pop() {
            if has_siblings { writer.branch(depth, &record[id]) } else { writer.follow(&record[id]) }?;
            due.extend(children(id, depth + 1));
        }
        Ok(writer)
    }

    /// The depth of a node that would follow the last one.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Adds the only child of the last node.
    pub fn follow(&mut self, node: &Node) -> io::Result<()> {
        self.node("", node)
    }

    /// Adds one of several nodes at `depth`, and ends the variations that were at that depth or deeper.
    pub fn branch(&mut self, depth: usize, node: &Node) -> io::Result<()> {
        self.close(depth)?;
        debug_assert_eq!(depth, self.depth);
        self.open.push(depth);
        self.node("(", node)
    }

    /// Ends the game.
    pub fn finish(mut self) -> io::Result<()> {
        self.close(0)?;
        writeln!(self.out, ")")
    }

    fn root(&mut self, root: &Node, purpose: Purpose) -> io::Result<()> {
        // Programs disagree on the game's number, and those made for Go open only their own.
        let game = root.property("GM").and_then(|game| game.texts().next()?.trim().parse().ok()).unwrap_or(4_u8);
        write!(self.out, "{START}{game}{}{}]", purpose.signature(), env!("CARGO_PKG_VERSION"))?;
        match (self.size.width(), self.size.height()) {
            (width, height) if width == height => write!(self.out, "SZ[{width}]")?,
            (width, height) => write!(self.out, "SZ[{width}:{height}]")?,
        }
        self.notes(root.properties.iter().filter(|property| property.name != "GM"), &root.comment)
    }

    fn node(&mut self, opening: &str, node: &Node) -> io::Result<()> {
        self.depth += 1;
        write!(self.out, "{}{opening};", self.between_nodes)?;
        if let Some((color, next)) = &node.play {
            write!(self.out, "{}[{}]", letter(*color), move_value(self.size, next))?;
        }
        self.notes(node.properties.iter(), &node.comment)
    }

    fn notes<'p>(&mut self, properties: impl Iterator<Item = &'p Property>, comment: &str) -> io::Result<()> {
        for Property { name, values } in properties {
            write!(self.out, "{name}[{}]", values.join("]["))?;
        }
        if comment.is_empty() { Ok(()) } else { write!(self.out, "C[{}]", escape(comment)) }
    }

    fn close(&mut self, depth: usize) -> io::Result<()> {
        while let Some(start) = self.open.pop_if(|start| *start >= depth) {
            self.depth = start;
            write!(self.out, ")")?;
        }
        Ok(())
    }
}
