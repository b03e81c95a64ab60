//! The line layer in floats, forwards and backwards.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use pentad::Color;
use pentad::unstable::layers::{HIDDEN, LINE_VIEW, POOL_DIVISOR, VIEW};
use pentad::unstable::{ClassPair, LineClass};
use rand::{Rng, RngExt};

use crate::links::{Link, Links};
use crate::pass::Row;
use crate::vector::{add_product, add_scaled, keep_unclipped, set_clipped_sum};

/// A line's share of the totals.
const SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// The mover's channels of a line, and then the opponent's.
type Line = [f32; VIEW];

/// The engine's `LineLayer`, with what both colours share kept once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LineLayer {
    feeds: [[f32; LINE_VIEW]; ClassPair::COUNT],
    reads: [Line; ClassPair::COUNT],
    pub hidden: [Line; HIDDEN],
    pub bias: [f32; LINE_VIEW],
}

impl LineLayer {
    pub fn randomise(&mut self, random: &mut impl Rng) {
        self.feeds = random_gates(LineClass::Two, random);
        self.reads = random_gates(LineClass::Dead, random);
        self.hidden.as_flattened_mut().fill_with(|| random.random_range(-0.2..0.2));
    }

    /// Holds the gates to what the engine's integers can say, and keeps idle lines silent.
    pub fn restrain(&mut self) {
        for gates in [self.feeds.as_flattened_mut(), self.reads.as_flattened_mut()] {
            gates.iter_mut().for_each(|gate| *gate = gate.clamp(-1.0, 1.0));
        }
        self.bias = self.bias.map(|bias| bias.min(0.0));
    }

    /// As the engine has them: with Black's class and channels first.
    pub fn feed(&self, pair: ClassPair) -> Line {
        bytemuck::cast([pair, pair.swapped()].map(|pair| self.feeds[pair.index()]))
    }

    /// Likewise.
    pub fn read(&self, pair: ClassPair, mover: Color) -> Line {
        match mover {
            Color::Black => self.reads[pair.index()],
            Color::White => std::array::from_fn(|i| self.reads[pair.swapped().index()][(i + LINE_VIEW) % VIEW]),
        }
    }
}

/// A gate starts as a part for each of its classes from `weakest` up, so that rare pairs begin near common ones.
fn random_gates<const N: usize>(weakest: LineClass, random: &mut impl Rng) -> [[f32; N]; ClassPair::COUNT] {
    let mut parts = [[[0.0; N]; 16]; 2];
    for part in &mut parts {
        part[weakest as usize..].as_flattened_mut().fill_with(|| random.random_range(-0.3..0.4));
    }
    std::array::from_fn(|pair| std::array::from_fn(|i| parts[0][pair % 16][i] + parts[1][pair / 16][i]))
}

/// The lines of the last sample.
#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    d_lines: Vec<Line>,
    pub pooled: Line,
}

/// For each colour: its channels in a point's row, those in a line, and its gate.
#[inline(always)]
fn halves(link: Link) -> [(Range<usize>, Range<usize>, usize); 2] {
    [
        (0..LINE_VIEW, 0..LINE_VIEW, link.classes.index()),
        (VIEW..VIEW + LINE_VIEW, LINE_VIEW..VIEW, link.classes.swapped().index()),
    ]
}

impl Lines {
    pub fn forward(&mut self, layer: &LineLayer, links: &Links, points: &[Row]) {
        for lines in [&mut self.lines, &mut self.d_lines] {
            lines.clear();
            lines.resize(1 + links.busy_lines, [0.0; VIEW]);
        }
        for &(kind, link) in &links.feeds {
            let (point, line) = (&points[usize::from(kind)], &mut self.lines[usize::from(link.line)]);
            for (from, to, gate) in halves(link) {
                add_product(&mut line[to], &point[from], &layer.feeds[gate]);
            }
        }
        self.pooled = [0.0; VIEW];
        for line in &mut self.lines {
            let sum = *line;
            set_clipped_sum(line, &sum, [layer.bias; 2].as_flattened(), f32::MAX);
            add_scaled(&mut self.pooled, line, SHARE);
        }
    }

    /// The mover's view of a candidate, once its lines have had their say.
    #[inline(always)]
    pub fn inform(&self, layer: &LineLayer, reads: &[Link; 4], point: &Row) -> [f32; VIEW] {
        let (mut said, mut view) = ([0.0; VIEW], [0.0; VIEW]);
        for link in reads {
            add_product(&mut said, &self.lines[usize::from(link.line)], &layer.reads[link.classes.index()]);
        }
        set_clipped_sum(&mut view, &point[..VIEW], &said, f32::MAX);
        view
    }

    #[inline(always)]
    pub fn inform_backward(&mut self, layer: &LineLayer, reads: &[Link; 4], d_view: &Line, to: &mut LineLayer) {
        for link in reads {
            let (line, gate) = (usize::from(link.line), link.classes.index());
            add_product(&mut to.reads[gate], d_view, &self.lines[line]);
            add_product(&mut self.d_lines[line], d_view, &layer.reads[gate]);
        }
    }

    /// Passes the gradient of the totals, and what the policy has left, on to the weights and the points.
    pub fn backward(
        &mut self,
        layer: &LineLayer,
        links: &Links,
        points: &[Row],
        d_pooled: &Line,
        to: &mut LineLayer,
        d_points: &mut [Row],
    ) {
        for (d_line, line) in self.d_lines.iter_mut().zip(&self.lines) {
            add_scaled(d_line, d_pooled, SHARE);
            keep_unclipped(d_line, line, f32::MAX);
            d_line.chunks(LINE_VIEW).for_each(|half| add_scaled(&mut to.bias, half, 1.0));
        }
        for &(kind, link) in &links.feeds {
            let (point, d_point) = (&points[usize::from(kind)], &mut d_points[usize::from(kind)]);
            for (source, half, gate) in halves(link) {
                let d_line = &self.d_lines[usize::from(link.line)][half];
                add_product(&mut to.feeds[gate], d_line, &point[source.clone()]);
                add_product(&mut d_point[source], d_line, &layer.feeds[gate]);
            }
        }
    }
}
