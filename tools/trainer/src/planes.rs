//! Positions of one size as the teacher is shown them, and its answers.

use pentad::unstable::features::contexts;
use pentad::unstable::{Cell, ClassPair};
use pentad::{Point, Size};
use rayon::prelude::*;

use crate::sample::{Sample, candidates};

/// The bytes of a point: the pair of classes on each line, its role, and whether it is suspect for each side.
/// The mover's part of each pair comes first.
pub const POINT_BYTES: usize = 7;
const ROLE: usize = 4;
const OUR_STONE: u8 = 1;
const THEIR_STONE: u8 = 2;
const CANDIDATE: u8 = 3;

/// A label keeps this many moves at most, and none that is less likely than this.
const KEPT_MOVES: usize = 32;
const LEAST_PROBABILITY: f32 = 0.001;

pub struct Planes {
    pub size: Size,
    /// For each position, its points row by row.
    pub points: Vec<u8>,
    pub contexts: Vec<[u8; 3]>,
}

impl Planes {
    pub fn new(size: Size, samples: &[&Sample]) -> Self {
        let mut points = vec![0; samples.len() * size.area() * POINT_BYTES];
        let boards = points.par_chunks_mut(size.area() * POINT_BYTES).zip(samples);
        let contexts = boards.map(|(points, sample)| describe(sample, points.as_chunks_mut().0)).collect();
        Self { size, points, contexts }
    }
}

/// Fills in the points, and returns the contexts.
fn describe(sample: &Sample, points: &mut [[u8; POINT_BYTES]]) -> [u8; 3] {
    let (mut board, size) = (sample.board(), sample.league.size);
    let (us, place) = (board.to_move(), |cell: Cell| place(size, cell.into()));
    for cell in board.empty_cells().iter() {
        let spot = board.spot(cell);
        let [a, b, c, d] = ClassPair::all(spot.classes, us).map(ClassPair::index).map(|pair| pair as u8);
        let [ours, theirs] = [us, !us].map(|color| spot.patterns.of(color).is_suspect().into());
        points[place(cell)] = [a, b, c, d, 0, ours, theirs];
    }
    for (&point, role) in sample.moves.iter().rev().zip([THEIR_STONE, OUR_STONE].into_iter().cycle()) {
        points[place(point.into())][ROLE] = role;
    }
    candidates(&mut board).iter().for_each(|cell| points[place(cell)][ROLE] = CANDIDATE);
    // It sees the size for itself.
    let [rule, ours, theirs, _] = contexts(&board).map(|context| context as u8);
    [rule, ours, theirs]
}

/// A point's number, row by row.
pub fn place(size: Size, point: Point) -> usize {
    point.y() * size.width() + point.x()
}

/// The top of a policy.
pub fn likeliest(policy: impl Iterator<Item = (Point, f32)>) -> Vec<(Point, f32)> {
    let mut moves: Vec<_> = policy.collect();
    moves.retain(|&(_, probability)| probability >= LEAST_PROBABILITY);
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves.truncate(KEPT_MOVES);
    moves
}
