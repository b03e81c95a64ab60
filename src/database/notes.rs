//! The text of an entry: the marks on the points of its next moves, and a comment.

use super::error::{DatabaseError, Result};
use crate::game::{Point, Symmetry};

pub const MARKS: &str = "@BTXT@";
const BEFORE_COMMENT: char = '\u{8}';
/// The length of an entry has 16 bits, and its other fields take 5 bytes.
pub const MAX_TEXT_BYTES: usize = u16::MAX as usize - 5;

#[derive(Default)]
pub struct Notes {
    /// In the orientation of the position's key.
    marks: Vec<(Point, String)>,
    pub comment: String,
}

impl Notes {
    pub fn parse(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text).replace('\0', "");
        let (marks, comment) = match text.strip_prefix(MARKS) {
            Some(rest) => rest.split_once(BEFORE_COMMENT).unwrap_or((rest, "")),
            None => ("", text.as_str()),
        };
        let mark = |line: &str| {
            let mut letters = line.chars();
            let [x, y] = [(); 2].map(|()| Some(letters.next()?.to_digit(36)? as usize));
            Some((Point::new(x?, y?)?, letters.as_str().to_owned())).filter(|(_, mark)| !mark.is_empty())
        };
        Self { marks: marks.lines().filter_map(mark).collect(), comment: tidy(comment) }
    }

    pub fn text(&self) -> Result<Box<[u8]>> {
        let digit = |index: usize| char::from_digit(index as u32, 36).unwrap_or('0').to_ascii_uppercase();
        let marks = self.marks.iter().map(|(point, mark)| format!("{}{}{mark}", digit(point.x()), digit(point.y())));
        let text = match (marks.collect::<Vec<_>>().join("\n"), tidy(&self.comment)) {
            (marks, comment) if marks.is_empty() && !comment.starts_with(MARKS) => comment,
            (marks, comment) if comment.is_empty() => format!("{MARKS}{marks}"),
            (marks, comment) => format!("{MARKS}{marks}{BEFORE_COMMENT}{comment}"),
        };
        (text.len() <= MAX_TEXT_BYTES).then(|| text.into_bytes().into()).ok_or(DatabaseError::TooLong)
    }

    pub fn mark(&self, orientations: &[Symmetry], point: Point) -> Option<&str> {
        self.marks
            .iter()
            .find(|&&(at, _)| images(orientations, point).any(|image| image == at))
            .map(|(_, mark)| &**mark)
    }

    /// With no text, the mark goes. Points that mirror each other share one.
    pub fn set_mark(&mut self, orientations: &[Symmetry], point: Point, text: &str) {
        self.marks.retain(|&(at, _)| images(orientations, point).all(|image| image != at));
        // The protocol's lines end a mark at white space.
        let words: Vec<_> =
            text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
        let place = images(orientations, point).min_by_key(|image| (image.y(), image.x()));
        self.marks.extend(place.filter(|_| !words.is_empty()).map(|place| (place, words.join("_"))));
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }

    /// Adds what `other` has besides. Of two marks on one point, ours stays.
    pub fn unite(&mut self, other: Self) {
        let ours: Vec<Point> = self.marks.iter().map(|&(point, _)| point).collect();
        self.marks.extend(other.marks.into_iter().filter(|(point, _)| !ours.contains(point)));
        self.add_comment(&other.comment);
    }

    /// Two lines may reach one position, each with something to say.
    pub fn add_comment(&mut self, comment: &str) {
        let comment = tidy(comment);
        let holds =
            |whole: &str, part: &str| part.is_empty() || format!("\n{whole}\n").contains(&format!("\n{part}\n"));
        if holds(&comment, &self.comment) {
            self.comment = comment;
        } else if !holds(&self.comment, &comment) {
            self.comment = format!("{}\n{comment}", self.comment);
        }
    }
}

fn images(orientations: &[Symmetry], point: Point) -> impl Iterator<Item = Point> {
    orientations.iter().filter_map(move |symmetry| symmetry.image(point))
}

fn tidy(comment: &str) -> String {
    comment.replace("\r\n", "\n").replace([BEFORE_COMMENT, '\r'], "\n").replace('\0', "").trim().into()
}
