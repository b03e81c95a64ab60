//! The nodes and edges of the threat graph, as the network is shown them.
//!
//! The points where either colour would make a three or better are the nodes. Two are joined if they lie within
//! [`REACH`] on a line that is busy at both. What can be is worked out for many nodes at once, in loops that vectorise.

use std::hint::black_box;

use bytemuck::Zeroable;

use super::classes::ClassPair;
use crate::board::{Board, Cell, CellMap, CellSet, Classes, Direction};
use crate::game::Color;

/// How far along a line a window sees, and an edge runs.
pub const REACH: usize = 4;
/// What one side of a window can hold: up to [`REACH`] points before a wall, each empty, ours or theirs.
const SIDES: usize = (3_usize.pow(REACH as u32 + 1) - 1) / 2;
/// The numbers of windows are below this.
pub const WINDOWS: usize = SIDES * (SIDES + 1) / 2;
/// Above the points of any board. It is a power of two, so that an index needs no test.
pub const CAPACITY: usize = 512;

/// In the order of [`ClassPair::all`].
const DIRECTIONS: [Direction; 4] = [Direction::Row, Direction::Diagonal, Direction::Column, Direction::AntiDiagonal];
/// Nodes are worked on so many at once.
const LANES: usize = 16;
/// Whether a vector can shift each lane by its own amount, which finding edges for many nodes at once needs.
const SHIFTS_BY_LANE: bool = !cfg!(target_family = "wasm");

/// Each array has a place for each node, in the order of their cells. What lies past the last means nothing.
#[derive(Zeroable)]
pub struct Nodes {
    count: usize,
    cells: [Cell; CAPACITY],
    /// The place of the node on each cell.
    places: CellMap<u16>,
    /// The classes along each line, the mover's first.
    pub pairs: [[ClassPair; 4]; CAPACITY],
    /// For each line, a number for the stones on both sides, whichever way it is read.
    pub windows: [[u16; 4]; CAPACITY],
    /// A bit for each [`Edge`] to an earlier node.
    pub edges: [u16; CAPACITY],
    classes: [Classes; CAPACITY],
    stones: [[u32; 4]; CAPACITY],
    /// For each line: the node's own bit on it, if it is busy there, and later the bits of the nodes before it.
    marks: [[u32; CAPACITY]; 4],
}

impl Nodes {
    /// Their cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.count]
    }

    /// The place of the earlier end of an edge of the node at `place`.
    #[inline(always)]
    pub fn start(&self, place: usize, edge: Edge) -> usize {
        const LENGTHS: [u8; 16] = [4, 3, 2, 1, 132, 99, 66, 33, 128, 96, 64, 32, 124, 93, 62, 31];
        const _: () = assert!(Cell::STRIDE == 32 && REACH == 4);
        let cell = Cell::from_index(self.cells[place].index().wrapping_sub(LENGTHS[edge.0 % 16].into()));
        usize::from(self.places[cell]) % CAPACITY
    }

    /// Describes `cells`, which are those of `board` whose classes have a three.
    #[inline(always)]
    pub fn describe(&mut self, board: &Board, cells: &CellSet) {
        let mut count = 0;
        for cell in cells.iter() {
            let place = count % CAPACITY;
            (self.cells[place], self.places[cell], self.classes[place]) =
                (cell, place as u16, board.spot(cell).classes);
            for (stones, direction) in self.stones[place].iter_mut().zip(DIRECTIONS) {
                *stones = board.window(cell, direction).bits();
            }
            count += 1;
        }
        self.count = count;
        // The compiler is kept from vectorising across the chunks, which would take gathers.
        let chunks = (0..count.div_ceil(LANES)).map(|chunk| black_box(chunk) % (CAPACITY / LANES));
        for chunk in chunks.clone() {
            self.number_windows(chunk, board.to_move());
            self.mark_lines(chunk, board.to_move());
        }
        if !SHIFTS_BY_LANE {
            return self.find_edges_one_by_one();
        }
        self.collect_marks();
        for chunk in chunks {
            self.read_edges(chunk);
        }
    }

    /// Each step has a loop of its own, so that its lanes are no wider than its numbers.
    #[inline(always)]
    fn number_windows(&mut self, chunk: usize, us: Color) {
        let (mut before, mut after) = ([0; 4 * LANES], [0; 4 * LANES]);
        for (nth, &stones) in lanes(&mut self.stones, chunk).as_flattened().iter().enumerate() {
            (before[nth], after[nth]) = ((stones >> 2) as u8, (stones >> 12) as u8);
        }
        let (mut low, mut high) = ([0; 4 * LANES], [0; 4 * LANES]);
        for nth in 0..4 * LANES {
            let (a, b) = (side_number(before[nth], [0, 2, 4, 6], us), side_number(after[nth], [6, 4, 2, 0], us));
            (low[nth], high[nth]) = (a.min(b), a.max(b));
        }
        for (nth, number) in lanes(&mut self.windows, chunk).as_flattened_mut().iter_mut().enumerate() {
            *number = u16::from(high[nth]) * (u16::from(high[nth]) + 1) / 2 + u16::from(low[nth]);
        }
    }

    #[inline(always)]
    fn mark_lines(&mut self, chunk: usize, us: Color) {
        let (classes, cells) = (*lanes(&mut self.classes, chunk), *lanes(&mut self.cells, chunk));
        let (mut pairs, mut edges, mut marks) = ([[ClassPair::default(); 4]; LANES], [0; LANES], [[0; LANES]; 4]);
        for lane in 0..LANES {
            pairs[lane] = ClassPair::all(classes[lane], us);
            edges[lane] = ClassPair::busy_lines(pairs[lane]);
            for (nth, (_, along)) in lines_through(cells[lane]).into_iter().enumerate() {
                marks[nth][lane] = (u32::from(edges[lane]) >> (REACH * nth) & 1) << REACH << along;
            }
        }
        (*lanes(&mut self.pairs, chunk), *lanes(&mut self.edges, chunk)) = (pairs, edges);
        if SHIFTS_BY_LANE {
            (0..4).for_each(|nth| *lanes(&mut self.marks[nth], chunk) = marks[nth]);
        }
    }

    #[inline(always)]
    fn find_edges_one_by_one(&mut self) {
        let (mut seen, count) = ([[0; 2 * Cell::STRIDE]; 4], self.count.min(CAPACITY));
        for place in 0..count {
            let (busy, mut near) = (u32::from(self.edges[place]), 0);
            for (nth, (line, along)) in lines_through(self.cells[place]).into_iter().enumerate() {
                near |= (seen[nth][line] >> along & 15) << (REACH * nth);
                seen[nth][line] |= (busy >> (REACH * nth) & 1) << REACH << along;
            }
            self.edges[place] &= near as u16;
        }
        (count..count.next_multiple_of(LANES)).for_each(|place| self.edges[place % CAPACITY] = 0);
    }

    #[inline(always)]
    fn collect_marks(&mut self) {
        let mut seen = [[0; 2 * Cell::STRIDE]; 4];
        for place in 0..self.count.min(CAPACITY) {
            for (nth, (line, _)) in lines_through(self.cells[place]).into_iter().enumerate() {
                seen[nth][line] |= self.marks[nth][place];
                self.marks[nth][place] = seen[nth][line];
            }
        }
    }

    #[inline(always)]
    fn read_edges(&mut self, chunk: usize) {
        let (cells, mut edges) = (*lanes(&mut self.cells, chunk), *lanes(&mut self.edges, chunk));
        let (marks, left) = (self.marks.each_mut().map(|marks| *lanes(marks, chunk)), self.count - chunk * LANES);
        for lane in 0..LANES {
            let mut near = 0;
            for (nth, (_, along)) in lines_through(cells[lane]).into_iter().enumerate() {
                near |= (marks[nth][lane] >> along & 15) << (REACH * nth);
            }
            edges[lane] &= if (lane as u16) < left as u16 { near as u16 } else { 0 };
        }
        *lanes(&mut self.edges, chunk) = edges;
    }
}

/// One chunk of an array. Work on copies of these vectorises with no test for overlap.
#[inline(always)]
fn lanes<T>(array: &mut [T; CAPACITY], chunk: usize) -> &mut [T; LANES] {
    &mut array.as_chunks_mut().0[chunk]
}

/// For each of the [`DIRECTIONS`], the line that holds `cell`, and how far along it lies.
#[inline(always)]
fn lines_through(cell: Cell) -> [(usize, u32); 4] {
    let (x, y) = (cell.x(), cell.y());
    [(y, x as u32), (x + Cell::STRIDE - 1 - y, y as u32), (x, y as u32), (x + y, y as u32)]
}

/// The number of four points of a line, which `shifts` lists from the furthest. Its digits in bijective base 3 are 1 for
/// empty, 2 for ours and 3 for theirs, with the nearest the lowest. What lies behind a wall does not count.
#[inline(always)]
fn side_number(stones: u8, shifts: [u32; REACH], us: Color) -> u8 {
    const WALL: u8 = 3;
    let ours_low = if us == Color::Black { stones } else { (stones & 0x55) << 1 | stones >> 1 & 0x55 };
    let mut number = 0;
    for shift in shifts {
        let content = ours_low >> shift & 3;
        number = if content == WALL { 0 } else { 3 * number + content + 1 };
    }
    number
}

/// The number of a bit of [`Nodes::edges`].
#[derive(Clone, Copy)]
pub struct Edge(pub usize);

impl Edge {
    /// Which of a node's lines it runs along.
    #[inline(always)]
    pub fn line(self) -> usize {
        self.0 / REACH % 4
    }

    /// The points between its ends.
    #[inline(always)]
    pub fn gap(self) -> usize {
        REACH - 1 - self.0 % REACH
    }
}
