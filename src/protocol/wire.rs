//! How points, and the lines that hold them, are written.

use super::command::Pair;
use super::fault::Fault;
use crate::engine::Report;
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
pub struct Wire {
    pub dialect: Dialect,
    pub size: Size,
}

impl Wire {
    pub fn point(self, pair: Pair) -> Result<Point, Fault> {
        let (x, y) = match self.dialect {
            Dialect::Gomocup => (pair.0, pair.1),
            Dialect::Yixin => (pair.1, self.last_row().saturating_sub(pair.0)),
        };
        let point = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
        point().filter(|&point| self.size.contains(point)).ok_or(Fault::OffBoard(pair, self.size))
    }

    pub fn pair(self, point: Point) -> Pair {
        let (x, y) = (point.x() as i64, point.y() as i64);
        match self.dialect {
            Dialect::Gomocup => Pair(x, y),
            Dialect::Yixin => Pair(self.last_row() - y, x),
        }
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

pub fn report_line(report: &Report) -> String {
    let Report { depth, selective_depth, evaluation, nodes, elapsed, .. } = report;
    let count = match nodes {
        ..10_000 => nodes.to_string(),
        10_000..100_000_000 => format!("{}K", nodes / 1_000),
        _ => format!("{}M", nodes / 1_000_000),
    };
    let speed = u128::from(*nodes) * 1_000 / elapsed.as_micros().max(1);
    let line: Vec<_> = report.line.iter().map(|point| point.to_string().to_ascii_uppercase()).collect();
    let (time, line) = (elapsed.as_millis(), line.join(" "));
    format!("MESSAGE depth {depth}-{selective_depth} ev {evaluation} n {count} n/ms {speed} tm {time} pv {line}")
}
