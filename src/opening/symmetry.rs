//! Rotations and reflections.

use crate::game::{Game, Point, Size, Stone};

/// One of the eight ways to turn or mirror the plane about a centre.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// A bit each for mirroring the columns, mirroring the rows, and exchanging the two.
    flips: u8,
    /// Twice its coordinates, since it may lie between points.
    centre: [isize; 2],
}

impl Symmetry {
    /// The eight of a square board, or the four of any other.
    pub fn of_board(size: Size) -> impl Iterator<Item = Self> {
        let centre = [size.width(), size.height()].map(|side| side as isize - 1);
        (0..if size.width() == size.height() { 8 } else { 4 }).map(move |flips| Self { flips, centre })
    }

    /// Those that leave the stones as they are, wherever on the board they lie.
    fn of_stones(game: &Game) -> Vec<Self> {
        let stones: Vec<(Point, Stone)> = game.stones().collect();
        let centre = [Point::x, Point::y].map(|axis| {
            let along = || stones.iter().map(|&(point, _)| axis(point) as isize);
            along().min().unwrap_or(0) + along().max().unwrap_or(0)
        });
        let keeps = |symmetry: &Self| {
            stones
                .iter()
                .all(|&(point, stone)| symmetry.image(point).and_then(|image| game.stone(image)) == Some(stone))
        };
        (0..8).map(|flips| Self { flips, centre }).filter(keeps).collect()
    }

    /// Where `point` goes, if that is a point.
    pub fn image(self, point: Point) -> Option<Point> {
        let has = |bit: u8| self.flips >> bit & 1 == 1;
        let [dx, dy] = [(0, point.x()), (1, point.y())].map(|(axis, at)| {
            let offset = 2 * at as isize - self.centre[usize::from(axis)];
            if has(axis) { -offset } else { offset }
        });
        let (dx, dy) = if has(2) { (dy, dx) } else { (dx, dy) };
        let halve = |twice: isize| usize::try_from(twice).ok().filter(|twice| twice % 2 == 0).map(|twice| twice / 2);
        Point::new(halve(self.centre[0] + dx)?, halve(self.centre[1] + dy)?)
    }
}

pub type Canonical = Vec<(usize, Option<Point>)>;

/// A key that two games share if a symmetry of the board takes the moves of one to those of the
/// other, in any order of play.
pub fn canonical(game: &Game) -> Canonical {
    let image = |symmetry: Symmetry| {
        let mut stones: Vec<_> =
            game.moves().iter().enumerate().map(|(ply, &point)| (ply % 2, symmetry.image(point))).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::of_board(game.size()).map(image).min().unwrap_or_default()
}

/// `moves` without those that mirror an earlier one. As in a player's eye, the edges do not count.
pub fn unlike_moves(game: &Game, moves: &[Point]) -> Vec<Point> {
    let symmetries = Symmetry::of_stones(game);
    let mut seen = std::collections::BTreeSet::new();
    let mut is_new = |&point: &Point| {
        let is_new = !seen.contains(&point);
        seen.extend(symmetries.iter().filter_map(|symmetry| symmetry.image(point)));
        is_new
    };
    moves.iter().copied().filter(|point| is_new(point)).collect()
}
