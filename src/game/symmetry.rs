//! Rotations and reflections.

use super::{Game, Point, Size};

/// One of the eight ways to turn or mirror the plane about a centre.
///
/// ```
/// use pentad::{Point, Size, Symmetry};
///
/// let corners: Vec<_> = Symmetry::of_board(Size::new(9, 5)?).filter_map(|turn| turn.image("a1".parse().ok()?)).collect();
/// assert_eq!(corners, Point::parse_list("a1 i1 a5 i5")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    /// A bit each for mirroring the columns, mirroring the rows, and exchanging the two.
    flips: u8,
    /// Twice its coordinates, since it may lie between points.
    centre: [isize; 2],
}

impl Symmetry {
    /// The eight of a square board, or the four of any other. The first changes nothing, and the order never changes.
    pub fn of_board(size: Size) -> impl Iterator<Item = Self> {
        let centre = [size.width(), size.height()].map(|side| side as isize - 1);
        (0..if size.width() == size.height() { 8 } else { 4 }).map(move |flips| Self { flips, centre })
    }

    /// Those of the board that leave the stones as they are.
    pub(crate) fn of_position(game: &Game) -> impl Iterator<Item = Self> {
        Self::of_board(game.size()).filter(|symmetry| symmetry.keeps(game))
    }

    /// Those that leave the stones as they are, wherever on the board they lie.
    fn of_stones(game: &Game) -> Vec<Self> {
        let centre = [Point::x, Point::y].map(|axis| {
            let along = || game.stones().map(|(point, _)| axis(point) as isize);
            along().min().unwrap_or(0) + along().max().unwrap_or(0)
        });
        (0..8).map(|flips| Self { flips, centre }).filter(|symmetry| symmetry.keeps(game)).collect()
    }

    fn keeps(self, game: &Game) -> bool {
        game.stones().all(|(point, stone)| self.image(point).and_then(|image| game.stone(image)) == Some(stone))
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

/// The stones of a game, in a form that does not depend on the order of play or on how the board is turned.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape(Vec<(usize, [usize; 2])>);

impl Shape {
    /// The same for games that a symmetry of the board takes to each other.
    pub fn on_board(game: &Game) -> Self {
        Self::least(game, Symmetry::of_board(game.size()), |_| 0)
    }

    /// The same for shifted copies too.
    pub fn of(game: &Game) -> Self {
        let turns = (0..8).map(|flips| Symmetry { flips, centre: [Size::MAX as isize - 1; 2] });
        Self::least(game, turns, |lowest| lowest)
    }

    /// `origin` is given the lowest column or row of an image, and says where to count from.
    fn least(game: &Game, symmetries: impl Iterator<Item = Symmetry>, origin: fn(usize) -> usize) -> Self {
        let image = |symmetry: Symmetry| {
            let points = || game.moves().iter().filter_map(|&point| symmetry.image(point));
            let [left, bottom] = [Point::x, Point::y].map(|axis| points().map(axis).min().map_or(0, origin));
            let mut stones: Vec<_> =
                points().enumerate().map(|(ply, point)| (ply % 2, [point.x() - left, point.y() - bottom])).collect();
            stones.sort_unstable();
            stones
        };
        Self(symmetries.map(image).min().unwrap_or_default())
    }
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
