//! How points, and the lines that hold them, are written.

use super::error::CommandError;
use super::words::Pair;
use crate::game::{Point, Size};

/// Which family of clients is on the other end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Pairs are column then row, and labels count rows from the top.
    #[default]
    Gomocup,
    /// Pairs are row then column, and labels count rows from the bottom.
    Yixin,
}

/// Maps pairs to the points whose labels the client shows.
#[derive(Clone, Copy)]
pub struct Coordinates {
    pub dialect: Dialect,
    pub size: Size,
}

impl Coordinates {
    pub fn point(self, pair: Pair) -> Result<Point, CommandError> {
        let (x, y) = match self.dialect {
            Dialect::Gomocup => (pair.0, pair.1),
            Dialect::Yixin => (pair.1, self.last_row().saturating_sub(pair.0)),
        };
        let point = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
        point().filter(|&point| self.size.contains(point)).ok_or(CommandError::OffBoard(pair, self.size))
    }

    pub fn pair(self, point: Point) -> Pair {
        let (x, y) = (point.x() as i64, point.y() as i64);
        match self.dialect {
            Dialect::Gomocup => Pair(x, y),
            Dialect::Yixin => Pair(self.last_row() - y, x),
        }
    }

    pub fn points(self, pairs: &[Pair]) -> Result<Vec<Point>, CommandError> {
        pairs.iter().map(|&pair| self.point(pair)).collect()
    }

    /// The pairs of `points`, with spaces between them.
    pub fn pairs(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.pair(point).to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn forbid_line(self, points: impl Iterator<Item = Point>) -> String {
        let mut pairs: Vec<_> =
            points.map(|point| self.pair(point)).map(|Pair(a, b)| format!("{a:02}{b:02}")).collect();
        pairs.sort();
        format!("FORBID {}.", pairs.concat())
    }

    fn last_row(self) -> i64 {
        self.size.height() as i64 - 1
    }
}
