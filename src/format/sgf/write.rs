//! Games and trees as SGF, written as they come.

use std::io::{self, Write};

use crate::format::Record;
use crate::{Color, Outcome, Point, Size, Stone};

/// Writes one game. Several may follow each other in a file.
pub fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    Tree::new(out, record)?.finish()
}

/// A game that goes on into variations. Moves are added depth first, the main line before the
/// others, and the colours alternate.
pub struct Tree<'a> {
    out: &'a mut dyn Write,
    size: Size,
    /// Who moves at ply 0, which is the first move after the record's own.
    first: Color,
    /// The ply of a move that would follow the last one.
    ply: usize,
    /// The ply on which each unfinished variation starts.
    open: Vec<usize>,
}

impl<'a> Tree<'a> {
    /// Writes the record, its moves included.
    pub fn new(out: &'a mut dyn Write, record: &Record) -> io::Result<Self> {
        let mut tree =
            Self { out, size: record.game.size(), first: record.start().to_move(), ply: 0, open: Vec::new() };
        let comment = |number| record.comments.get(&number).map_or("", String::as_str);
        tree.root(record)?;
        tree.comment(comment(0))?;
        for (number, &point) in (1..).zip(record.game.moves()) {
            tree.follow(point)?;
            tree.comment(comment(number))?;
        }
        Ok(Self { first: record.game.to_move(), ply: 0, ..tree })
    }

    /// Adds the only answer to the last move.
    pub fn follow(&mut self, point: Point) -> io::Result<()> {
        self.node("", point)
    }

    /// Adds one of the moves at `ply`, and ends the variations that were at that ply or deeper.
    /// If a move is added this way, so must its alternatives be. A move with none may be too.
    pub fn branch(&mut self, ply: usize, point: Point) -> io::Result<()> {
        self.close(ply)?;
        debug_assert_eq!(ply, self.ply);
        self.open.push(ply);
        self.node("(", point)
    }

    /// Gives the last move its one comment.
    pub fn comment(&mut self, text: &str) -> io::Result<()> {
        self.property("C", text)
    }

    /// Adds a property to the last node, unless `text` is empty.
    pub fn property(&mut self, name: &str, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        write!(self.out, "{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close(0)?;
        writeln!(self.out, ")")
    }

    fn root(&mut self, record: &Record) -> io::Result<()> {
        let (width, height) = (self.size.width(), self.size.height());
        write!(self.out, "(;FF[4]GM[4]CA[UTF-8]AP[Pentad:{}]", env!("CARGO_PKG_VERSION"))?;
        self.property("SZ", &if width == height { width.to_string() } else { format!("{width}:{height}") })?;
        self.property("RU", &record.game.rule().to_string())?;
        self.property("PB", &record.black)?;
        self.property("PW", &record.white)?;
        match record.result {
            Some(Outcome::Win(winner)) => write!(self.out, "RE[{}+]", letter(winner))?,
            Some(Outcome::Draw) => write!(self.out, "RE[0]")?,
            None => {}
        }
        let start = record.start();
        for color in Color::BOTH {
            let stones = start.stones().filter(|&(_, stone)| stone == Stone::Live(color));
            let values: String = stones.map(|(point, _)| self.value(point)).collect();
            if !values.is_empty() {
                write!(self.out, "A{}{values}", letter(color))?;
            }
        }
        if start.stones().next().is_some() || self.first == Color::White {
            write!(self.out, "PL[{}]", letter(self.first))?;
        }
        Ok(())
    }

    fn node(&mut self, opening: &str, point: Point) -> io::Result<()> {
        let color = if self.ply.is_multiple_of(2) { self.first } else { !self.first };
        self.ply += 1;
        write!(self.out, "\n{opening};{}{}", letter(color), self.value(point))
    }

    fn close(&mut self, ply: usize) -> io::Result<()> {
        while let Some(start) = self.open.pop_if(|start| *start >= ply) {
            self.ply = start;
            write!(self.out, ")")?;
        }
        Ok(())
    }

    fn value(&self, point: Point) -> String {
        let [column, row] = [point.x(), self.size.height() - 1 - point.y()].map(|index| char::from(b'a' + index as u8));
        format!("[{column}{row}]")
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}
