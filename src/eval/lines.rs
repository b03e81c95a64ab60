//! The sums of a network's line layer, which follow the moves on a board.

use bytemuck::{Pod, Zeroable};

use super::features::{LINES, lines_through};
use super::layers::{HIDDEN, LineLayer, LineTotals, VIEW, Weights, add_wide};
use super::simd::{Block, Half, Simd};
use crate::board::{Board, Cell, Change, ClassPair, Spot};
use crate::game::Color;

const ZERO: Block = [0; VIEW];

/// A line's sum, or what a point offers its lines: Black's channels, and then White's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line(Block);

/// The sums after one ply.
#[derive(Clone, Copy, Zeroable)]
struct Frame {
    totals: LineTotals,
    /// How much of the stack is in use.
    height: usize,
    /// Where each line's sum lies in the stack. Any byte is an index, which spares a test.
    places: [u16; 256],
}

pub struct LineSums<'a> {
    weights: &'a Weights,
    layer: &'a LineLayer,
    /// One for each ply from the start. Those after `ply` are kept for reuse.
    frames: Vec<Frame>,
    ply: usize,
    /// The sums of lines. A move pushes those that it changes, so taking it back costs nothing.
    stack: Vec<Line>,
    update: Box<Update>,
}

/// What each step of following a move leaves for the next. A link is one of the four lines of a changed point.
struct Update {
    /// What each changed point offered its lines, and what it offers now.
    offers: [[Line; 2]; 64],
    /// For each link: its line, and its classes before and after.
    lines: [[u8; 4]; 64],
    classes: [[[ClassPair; 4]; 64]; 2],
    /// The links that feed their line, or did.
    busy: [u8; 256],
    busy_count: u8,
    /// For each line that was pushed, its earlier place.
    origins: [u16; 256],
}

const _: () = assert!(Change::MOST < 64 && LINES < 256);

impl<'a> LineSums<'a> {
    /// `None` if the network has no line layer.
    pub fn new(simd: Simd, weights: &'a Weights, board: &Board) -> Option<Self> {
        let layer = weights.lines.as_deref()?;
        let mut stack = vec![Line(layer.bias); LINES];
        for cell in board.empty_cells().iter() {
            let Spot { classes, patterns } = board.spot(cell);
            for (line, pair) in lines_through(cell).into_iter().zip(classes.pairs(Color::Black)) {
                let Line(sum) = &mut stack[usize::from(line)];
                *sum = simd.exchange(*sum, simd.scale(weights.offer(simd, patterns), layer.feeds[pair.index()]), ZERO);
            }
        }
        let mut frame = Frame { places: std::array::from_fn(|line| line as u16), height: LINES, ..Frame::zeroed() };
        stack.iter().for_each(|&Line(sum)| add_wide(bytemuck::cast_mut(&mut frame.totals), simd.rectify(sum)));
        let (offers, classes) = (Zeroable::zeroed(), [[[ClassPair::default(); 4]; _]; 2]);
        let update = Update { offers, lines: [[0; 4]; _], classes, busy: [0; _], busy_count: 0, origins: [0; _] };
        Some(Self { weights, layer, frames: vec![frame], ply: 0, stack, update: Box::new(update) })
    }

    /// Forgets the moves after `ply`.
    pub fn retreat_to(&mut self, ply: usize) {
        self.ply = self.ply.min(ply);
    }

    /// Follows the moves that `board` has made since, and returns what the lines add to the hidden layer.
    #[inline(always)]
    pub fn catch_up(&mut self, simd: Simd, board: &Board) -> [i32; HIDDEN] {
        while self.ply < board.ply() {
            if self.ply + 1 == self.frames.len() {
                self.grow();
            }
            let (earlier, later) = self.frames.split_at_mut(self.ply + 1);
            let (last, frame) = (&earlier[self.ply], &mut later[0]);
            (frame.totals, frame.height) = (last.totals, last.height);
            frame.places[..LINES].copy_from_slice(&last.places[..LINES]);
            self.update.list_links(simd, self.weights, board.changes(self.ply));
            self.update.feed_lines(simd, self.layer, frame, &mut self.stack);
            self.update.total_lines(simd, &self.stack[..frame.height], last.height, &mut frame.totals);
            self.ply += 1;
        }
        self.layer.hidden_sums(simd, &self.frames[self.ply].totals, board.to_move())
    }

    /// Makes room for one more ply.
    #[cold]
    fn grow(&mut self) {
        self.frames.push(Frame::zeroed());
        self.stack.resize(self.frames.len() * LINES, Line(ZERO));
    }

    /// Tells how `color` sees a point once its four lines have had their say. The sums must have caught up.
    #[inline(always)]
    pub fn informed_views(&self, simd: Simd, color: Color) -> impl Fn(Cell, Spot) -> Block {
        let (places, stack) = (&self.frames[self.ply].places, &self.stack[..]);
        let (weights, reads) = (self.weights, &self.layer.reads[color as usize]);
        #[inline(always)]
        move |cell, spot| {
            let (lines, pairs, mut said) = (lines_through(cell), spot.classes.pairs(Color::Black), ZERO);
            for i in 0..4 {
                let Line(sum) = stack[usize::from(places[usize::from(lines[i])])];
                said = simd.exchange(said, simd.scale(simd.rectify(sum), reads[pairs[i].index()]), ZERO);
            }
            let [black, white]: [Half; 2] = bytemuck::cast(said);
            let ours_first = if color == Color::Black { said } else { simd.join(white, black) };
            simd.rectify(simd.exchange(weights.view(simd, spot.patterns, color), ours_first, ZERO))
        }
    }
}

impl Update {
    #[inline(always)]
    fn list_links(&mut self, simd: Simd, weights: &Weights, changes: &[Change]) {
        let mut count = 0_u8;
        for (nth, Change { cell, before, after }) in changes.iter().enumerate().take(Change::MOST) {
            self.offers[nth] = [Line(weights.offer(simd, before.patterns)), Line(weights.offer(simd, after.patterns))];
            let (was, is) = (before.classes.pairs(Color::Black), after.classes.pairs(Color::Black));
            (self.lines[nth], self.classes[0][nth], self.classes[1][nth]) = (lines_through(*cell), was, is);
            // A link is written whether it counts or not, as a branch here could not be foreseen.
            let either = before.classes.union_if_changed(after.classes).pairs(Color::Black);
            for (i, pair) in either.into_iter().enumerate() {
                self.busy[usize::from(count)] = (4 * nth + i) as u8;
                count += u8::from(pair.is_busy());
            }
        }
        self.busy_count = count;
    }

    /// Exchanges what each busy link fed its line for what it feeds it now. A line is pushed at its first change.
    #[inline(always)]
    fn feed_lines(&mut self, simd: Simd, layer: &LineLayer, frame: &mut Frame, stack: &mut [Line]) {
        let (floor, mut pushed) = (frame.height, 0_u8);
        for &link in &self.busy[..self.busy_count.into()] {
            let link = usize::from(link);
            let [Line(old), Line(new)] = self.offers[link / 4];
            let lost = simd.scale(old, layer.feeds[self.classes[0].as_flattened()[link].index()]);
            let gained = simd.scale(new, layer.feeds[self.classes[1].as_flattened()[link].index()]);

            let place = &mut frame.places[usize::from(self.lines.as_flattened()[link])];
            let (from, is_first) = (usize::from(*place), usize::from(*place) < floor);
            let to = std::hint::select_unpredictable(is_first, floor + usize::from(pushed), from);
            (self.origins[usize::from(pushed)], *place) = (from as u16, to as u16);
            pushed += u8::from(is_first);
            stack[to] = Line(simd.exchange(stack[from].0, gained, lost));
        }
        frame.height += usize::from(pushed);
    }

    /// Totals the lines that were pushed above `floor`.
    #[inline(always)]
    fn total_lines(&self, simd: Simd, stack: &[Line], floor: usize, totals: &mut LineTotals) {
        let mut gain = ZERO;
        for (&Line(new), &origin) in stack[floor..].iter().zip(&self.origins) {
            gain = simd.exchange(gain, simd.rectify(new), simd.rectify(stack[usize::from(origin)].0));
        }
        add_wide(bytemuck::cast_mut(totals), gain);
    }
}
