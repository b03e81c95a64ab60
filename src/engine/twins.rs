//! Moves that mirror each other in a symmetric position. One of each kind is searched, and stands for the rest.

use super::report::{Report, Variation};
use crate::game::{Game, Point, Symmetry};

/// The symmetries of a position.
pub struct Twins(Vec<Symmetry>);

impl Twins {
    pub fn new(game: &Game) -> Self {
        Self(Symmetry::of_position(game).collect())
    }

    /// Whether `point` is the one of its kind that is searched.
    pub fn is_first(&self, point: Point) -> bool {
        self.images(point).iter().all(|&(twin, _)| point < twin)
    }

    /// Has each line name its twins.
    pub fn name(&self, mut report: Report) -> Report {
        for variation in &mut report.variations {
            variation.twins = self.of(variation.first_move).collect();
        }
        report.lost = report.lost.iter().flat_map(|&point| std::iter::once(point).chain(self.of(point))).collect();
        report
    }

    /// Gives each twin a line of its own, and keeps the first `count`.
    pub fn unfold(&self, report: Report, count: usize) -> Report {
        let with_twins = |variation: &Variation| {
            let mirrored = |(first_move, symmetry): (Point, Symmetry)| Variation {
                first_move,
                line: variation.line.iter().filter_map(|&point| symmetry.image(point)).collect(),
                ..variation.clone()
            };
            Vec::from_iter(
                [variation.clone()].into_iter().chain(self.images(variation.first_move).into_iter().map(mirrored)),
            )
        };
        let variations = report.variations.iter().flat_map(with_twins).take(count.max(1)).collect();
        self.name(Report { variations, ..report })
    }

    /// The other points that are the same move as `point`.
    pub fn of(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.images(point).into_iter().map(|(twin, _)| twin)
    }

    /// The same, each with a symmetry that leads to it.
    fn images(&self, point: Point) -> Vec<(Point, Symmetry)> {
        let images = self.0.iter().filter_map(|&symmetry| Some((symmetry.image(point)?, symmetry)));
        let mut images: Vec<_> = images.filter(|&(image, _)| image != point).collect();
        images.sort_by_key(|&(image, _)| image);
        images.dedup_by_key(|&mut (image, _)| image);
        images
    }
}
