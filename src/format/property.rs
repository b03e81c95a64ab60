//! A property of a node, and how text, colours and points stand in its values.

use crate::game::{Color, Point, Size};

/// An SGF property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// In capitals, such as `DT`.
    pub name: String,
    /// As they stand between the brackets. The escapes are kept, since what they mean depends on the property.
    pub(super) values: Vec<String>,
}

impl Property {
    /// A property whose one value is `text`.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), values: vec![escape(text)] }
    }

    /// Its values, as text.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| unescape(value))
    }
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

pub fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut chars = value.chars();
    let mut text = String::with_capacity(value.len());
    while let Some(c) = chars.next() {
        // An escaped line break only wraps the file.
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

pub fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

pub fn coordinates(size: Size, point: Point) -> String {
    [point.x(), size.height() - 1 - point.y()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}
