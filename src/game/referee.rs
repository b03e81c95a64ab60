//! Wins and forbidden points, written straight from the rules.
//!
//! It is plain on purpose: it is the oracle that the fast board is tested against.

use super::{Color, Point, Rule, Size, Stone};

/// One step along a line, as columns and rows.
type Stride = (isize, isize);

const STRIDES: [Stride; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// What renju forbids Black to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours.
    DoubleFour,
    /// Two open threes.
    DoubleThree,
}

/// The stones on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub size: Size,
    pub count: usize,
    stones: [[Option<Stone>; Size::MAX]; Size::MAX],
}

/// An unbroken row of one colour, and the points just past its ends.
struct Run {
    length: usize,
    ends: [Option<Point>; 2],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { size, count: 0, stones: [[None; Size::MAX]; Size::MAX] }
    }

    pub fn get(&self, point: Point) -> Option<Stone> {
        self.stones[point.y()][point.x()]
    }

    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        let old = std::mem::replace(&mut self.stones[point.y()][point.x()], stone);
        self.count = self.count + usize::from(stone.is_some()) - usize::from(old.is_some());
    }

    /// Row by row.
    pub fn empty_points(&self) -> Vec<Point> {
        // Each point is written and only an empty one is kept, as a branch here could not be predicted.
        let (mut points, mut count) = (vec![Point::at(0, 0); self.size.area()], 0);
        for (y, row) in self.stones[..self.size.height()].iter().enumerate() {
            for (x, stone) in row[..self.size.width()].iter().enumerate() {
                points[count] = Point::at(x, y);
                count += usize::from(stone.is_none());
            }
        }
        points.truncate(count);
        points
    }

    /// Whether a stone of `color` on `point` is, or would be, part of a winning run.
    pub fn wins(&self, rule: Rule, point: Point, color: Color) -> bool {
        let blocks = |end: Option<Point>| end.is_some_and(|end| self.get(end) == Some(Stone::Live(!color)));
        STRIDES.into_iter().any(|step| {
            let run = self.run(point, color, step);
            rule.run_wins(color, run.length, run.ends.into_iter().all(blocks))
        })
    }

    /// The length of the longest run that a stone of `color` on `point` is, or would be, part of.
    pub fn longest_run(&self, point: Point, color: Color) -> usize {
        STRIDES.into_iter().map(|step| self.run(point, color, step).length).max().unwrap_or(1)
    }

    /// Why renju forbids Black the empty `point`, if it does.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        // A foul needs two more stones on each of two lines, or four on one.
        let company = STRIDES.map(|step| self.company(point, step));
        let is_crowded =
            company.iter().filter(|&&stones| stones >= 2).count() >= 2 || company.iter().any(|&stones| stones >= 4);
        if !is_crowded || self.wins(Rule::Renju, point, Color::Black) {
            return None;
        }
        let grid = self.with_black(point);
        if grid.longest_run(point, Color::Black) > 5 {
            Some(Foul::Overline)
        } else if STRIDES.into_iter().map(|step| grid.fours(point, step)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            (STRIDES.into_iter().filter(|&step| grid.has_three(point, step)).count() >= 2).then_some(Foul::DoubleThree)
        }
    }

    /// The black stones within four points along a line, with nothing in the way.
    fn company(&self, point: Point, (dx, dy): Stride) -> usize {
        let side = |step| {
            let ray = std::iter::successors(self.neighbour(point, step), |&at| self.neighbour(at, step)).take(4);
            let open =
                ray.map(|at| self.get(at)).take_while(|stone| stone.is_none_or(|it| it == Stone::Live(Color::Black)));
            open.flatten().count()
        };
        side((dx, dy)) + side((-dx, -dy))
    }

    fn with_black(&self, point: Point) -> Self {
        let mut grid = self.clone();
        grid.set(point, Some(Stone::Live(Color::Black)));
        grid
    }

    fn neighbour(&self, point: Point, (dx, dy): Stride) -> Option<Point> {
        Point::new(point.x().checked_add_signed(dx)?, point.y().checked_add_signed(dy)?)
            .filter(|&next| self.size.contains(next))
    }

    /// The run through `point`, which counts as a stone of `color`.
    fn run(&self, point: Point, color: Color, (dx, dy): Stride) -> Run {
        let mut length = 1;
        let ends = [(dx, dy), (-dx, -dy)].map(|step| {
            let mut end = self.neighbour(point, step);
            while let Some(next) = end.filter(|&next| self.get(next) == Some(Stone::Live(color))) {
                length += 1;
                end = self.neighbour(next, step);
            }
            end
        });
        Run { length, ends }
    }

    /// The empty points that would lengthen the black run through `point`.
    fn extensions(&self, point: Point, step: Stride) -> impl Iterator<Item = Point> {
        self.run(point, Color::Black, step).ends.into_iter().flatten().filter(|&end| self.get(end).is_none())
    }

    /// How many points turn the black run through `point` into exactly five.
    fn five_points(&self, point: Point, step: Stride) -> usize {
        self.extensions(point, step).filter(|&end| self.run(end, Color::Black, step).length == 5).count()
    }

    fn is_straight_four(&self, point: Point, step: Stride) -> bool {
        self.run(point, Color::Black, step).length == 4 && self.five_points(point, step) == 2
    }

    fn fours(&self, point: Point, step: Stride) -> usize {
        if self.is_straight_four(point, step) { 1 } else { self.five_points(point, step) }
    }

    fn has_three(&self, point: Point, step: Stride) -> bool {
        self.extensions(point, step).any(|end| {
            self.with_black(end).is_straight_four(point, step)
                && !self.wins(Rule::Renju, end, Color::Black)
                && self.foul(end).is_none()
        })
    }
}
