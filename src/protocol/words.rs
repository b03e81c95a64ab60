//! The words and numbers of a line.

use std::fmt;

/// Two coordinates, as they stand on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(pub i64, pub i64);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// Splits off the first word, in lower case.
pub fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

pub fn numbers(text: &str) -> Option<Vec<i64>> {
    let fields: Vec<_> = if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    fields.iter().map(|field| field.trim().parse().ok()).collect()
}
