//! What the line layer is shown of a position: how its points lie on its lines.

use pentad::unstable::features::{LINES, lines_through};
use pentad::unstable::{Board, Cell, ClassPair};

/// How a point lies on a line.
#[derive(Clone, Copy)]
pub struct Link {
    pub line: u8,
    /// The mover's class is the own one.
    pub classes: ClassPair,
}

/// The links of one position. Its busy lines are numbered from 1, and all the others are [`IDLE_LINE`].
pub struct Links {
    /// The kind of each point that feeds a line, and how it does.
    pub feeds: Vec<(u16, Link)>,
    /// For each candidate, its four lines.
    pub reads: Vec<[Link; 4]>,
    pub busy_lines: usize,
}

const IDLE_LINE: u8 = 0;

impl Links {
    pub fn new(board: &Board, busy: &[(Cell, Link)], candidates: &[Cell], kind: impl Fn(Cell) -> u16) -> Self {
        let (mut numbers, mut busy_lines) = ([IDLE_LINE; LINES], 0);
        for (_, link) in busy {
            let number = &mut numbers[usize::from(link.line)];
            busy_lines += u8::from(*number == IDLE_LINE);
            *number = if *number == IDLE_LINE { busy_lines } else { *number };
        }
        let renumber = |link: Link| Link { line: numbers[usize::from(link.line)], ..link };
        Self {
            feeds: busy.iter().map(|&(cell, link)| (kind(cell), renumber(link))).collect(),
            reads: candidates.iter().map(|&cell| links_of(board, cell).map(renumber)).collect(),
            busy_lines: busy_lines.into(),
        }
    }
}

/// Those that feed a line, with the board's own numbers for the lines.
pub fn busy_links(board: &Board) -> Vec<(Cell, Link)> {
    let mut links = Vec::with_capacity(512);
    for cell in board.empty_cells().iter() {
        links.extend(links_of(board, cell).into_iter().filter(|link| link.classes.is_busy()).map(|link| (cell, link)));
    }
    links
}

fn links_of(board: &Board, cell: Cell) -> [Link; 4] {
    let (lines, pairs) = (lines_through(cell), board.spot(cell).classes.pairs(board.to_move()));
    std::array::from_fn(|i| Link { line: lines[i], classes: pairs[i] })
}
