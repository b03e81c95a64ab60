//! Python's values to the library's, and back.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pentad::{Color, Outcome, Point, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Anything that the library reads from text, given as that text or as a number.
pub struct Parsed<T>(pub T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = value.str()?.to_string();
        text.parse().map(Self).map_err(|error| invalid(format_args!("{text:?}: {error}")))
    }
}

/// Points as one text or as several.
#[derive(Default)]
pub struct Points(pub Vec<Point>);

impl FromPyObject<'_, '_> for Points {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = value.extract().or_else(|_| value.extract::<Vec<String>>().map(|labels| labels.join(" ")))?;
        Point::parse_list(&text).map(Self).map_err(invalid)
    }
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(time).map_err(|error| invalid(format_args!("time: {error}")))
}

pub fn labels(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

pub fn color_name(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(color) => color_name(color),
        Outcome::Draw => "draw",
    }
}

/// An action is a point's place in the flattened board.
pub fn action(size: Size, point: Point) -> usize {
    point.y() * size.width() + point.x()
}

pub fn point(size: Size, action: i64) -> PyResult<Point> {
    let index = usize::try_from(action).ok().filter(|&index| index < size.area());
    let point = index.and_then(|index| Point::new(index % size.width(), index / size.width()));
    point.ok_or_else(|| invalid(format_args!("action {action} is not from 0 to {}", size.area() - 1)))
}
