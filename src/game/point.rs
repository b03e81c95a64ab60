//! Points, their labels, and board sizes.

use std::fmt;
use std::str::FromStr;

use super::text::serde_as_text;

/// A point on a board, counted from 0.
///
/// Its label is the column as a letter and the row counted from 1.
///
/// ```
/// use pentad::Point;
///
/// let point: Point = "J8".parse()?;
/// assert_eq!(Some(point), Point::new(9, 7));
/// assert_eq!(point.to_string(), "j8");
/// # Ok::<(), pentad::ParsePointError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    x: u8,
    y: u8,
}

impl Point {
    /// The point in column `x` and row `y`, or `None` if no board is that large.
    pub fn new(x: usize, y: usize) -> Option<Self> {
        (x < Size::MAX && y < Size::MAX).then(|| Self::at(x, y))
    }

    /// For coordinates that are known to be on a board.
    pub(crate) fn at(x: usize, y: usize) -> Self {
        debug_assert!(x < Size::MAX && y < Size::MAX);
        Self { x: x as u8, y: y as u8 }
    }

    /// The column.
    pub fn x(self) -> usize {
        self.x.into()
    }

    /// The row.
    pub fn y(self) -> usize {
        self.y.into()
    }

    /// The steps of a king from here to `other`.
    pub fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// Reads a list of labels such as `h8i9j7`, in either letter case, with or without spaces and
    /// commas between them.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParsePointError> {
        Self::parse_each(text).collect()
    }

    /// As [`Point::parse_list`], a label at a time.
    pub(crate) fn parse_each(mut text: &str) -> impl Iterator<Item = Result<Self, ParsePointError>> {
        std::iter::from_fn(move || {
            let rest = text.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            text = rest[rest.chars().next()?.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
            Some(rest[..rest.len() - text.len()].parse())
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let x = label.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
            let y = label.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
            Self::new(x.into(), y)
        };
        parse().ok_or_else(|| ParsePointError(label.to_owned()))
    }
}

serde_as_text!(Point);

/// Text that is not the label of a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point: expected a letter from a to v and a number from 1 to 22")]
pub struct ParsePointError(String);

/// The width and height of a board, each from [`Size::MIN`] to [`Size::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side.
    pub const MIN: usize = 5;
    /// The longest side.
    pub const MAX: usize = 22;

    /// 15x15, the board of renju and of most Gomoku.
    pub const STANDARD: Self = Self { width: 15, height: 15 };
    pub(crate) const LARGEST: Self = Self { width: Self::MAX as u8, height: Self::MAX as u8 };

    /// A rectangular board.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let supported = Self::MIN..=Self::MAX;
        if supported.contains(&width) && supported.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError { width, height })
        }
    }

    /// A square board.
    pub fn square(side: usize) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The middle point, or where there are several the one with the highest column and row.
    pub fn centre(self) -> Point {
        Point { x: self.width / 2, y: self.height / 2 }
    }

    /// Whether `point` is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point { x, y }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Reads `15` or `15x12`.
///
/// ```
/// use pentad::Size;
///
/// assert_eq!("15".parse(), Ok(Size::STANDARD));
/// assert_eq!("20x7".parse::<Size>().map(Size::area), Ok(140));
/// ```
impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, ParseSizeError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| ParseSizeError::Malformed);
        Ok(Self::new(side(width)?, side(height)?)?)
    }
}

/// Text that is not the size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizeError {
    /// It is not one number, or two with an `x` between them.
    #[error("expected a size such as 15 or 15x12")]
    Malformed,
    /// No such board is played on.
    #[error(transparent)]
    Unsupported(#[from] SizeError),
}

serde_as_text!(Size);

/// A board size that is not supported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unsupported board size {width}x{height}: each side must be from 5 to 22")]
pub struct SizeError {
    width: usize,
    height: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_the_same_however_it_is_typed() {
        let expected = vec![Point::at(7, 7), Point::at(8, 9), Point::at(21, 21)];
        for text in ["h8i10v22", "H8 I10 V22", " h8, i10,v22\r\n"] {
            assert_eq!(Point::parse_list(text), Ok(expected.clone()), "{text:?}");
        }
    }

    #[test]
    fn a_bad_label_is_named() {
        for (text, label) in [("h8w1", "w1"), ("h0", "h0"), ("h8é3", "é3"), ("h8 77", "77"), ("h", "h")] {
            assert_eq!(Point::parse_list(text), Err(ParsePointError(label.into())));
        }
    }
}
