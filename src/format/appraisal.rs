//! What an analyst's file says that a position is worth.

use std::fmt;

use serde::Serialize;

use super::{Node, Property};
use crate::eval::Evaluation;

const PROPERTY: &str = "XV";
const MATE: i32 = 30_000;
/// A value beyond this is a distance to five.
const LONGEST_MATE: i32 = 29_500;
const EXACT: i16 = 3;

/// How a game ends for the player who makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveResult {
    /// That player wins.
    Win,
    /// That player loses.
    Loss,
    /// Neither wins.
    Draw,
}

/// A file's word on a position, in the fields of Yixin-Board's database. It is never taken for a proof.
///
/// It prints as that program shows it: `w7`, `l*`, `53%`, a label of the user's, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// For the player who has just moved.
    pub(crate) label: u8,
    /// For the player to move.
    pub(crate) value: i16,
    /// Four times the depth, plus the bound.
    pub(crate) depth_and_bound: i16,
}

impl Default for Appraisal {
    fn default() -> Self {
        Self { label: Self::UNDECIDED, value: 0, depth_and_bound: 0 }
    }
}

impl Appraisal {
    pub(crate) const UNDECIDED: u8 = 0xff;
    pub(crate) const FORCED: u8 = b'!';
    pub(crate) const BARRED: u8 = b'x';

    /// What a search of this depth found, for the player who has just moved.
    pub fn of(evaluation: Evaluation, depth: u32) -> Self {
        let distance = |plies: u32| (MATE + 1 - plies.clamp(1, 500) as i32) as i16;
        let (label, value) = match evaluation {
            Evaluation::WinIn(plies) => (b'w', -distance(plies)),
            Evaluation::LossIn(plies) => (b'l', distance(plies)),
            Evaluation::Estimate(points) => (Self::UNDECIDED, -points.clamp(-6_000, 6_000) as i16),
        };
        Self { label, value, depth_and_bound: 0 }.searched_to(depth.into())
    }

    /// A result at no known distance.
    pub(crate) fn labelled(label: u8) -> Self {
        Self { label, ..Self::default() }
    }

    /// The same with this depth, and an exact bound.
    pub(crate) fn searched_to(self, depth: i64) -> Self {
        Self { depth_and_bound: 4 * depth.clamp(-8_000, 8_000) as i16 + EXACT, ..self }
    }

    /// For the player who has just moved.
    pub fn result(self) -> Option<MoveResult> {
        match self.label.to_ascii_lowercase() {
            b'w' => Some(MoveResult::Win),
            b'l' => Some(MoveResult::Loss),
            b'd' => Some(MoveResult::Draw),
            _ => None,
        }
    }

    /// To the five of a win or a loss, the move just made included.
    pub fn plies(self) -> Option<u32> {
        let value = i32::from(self.value).abs();
        let is_decided = matches!(self.result(), Some(MoveResult::Win | MoveResult::Loss));
        (is_decided && (LONGEST_MATE..=MATE).contains(&value)).then_some((MATE + 1 - value) as u32)
    }

    /// The score of the player who has just moved, where there is no result.
    pub fn score(self) -> Option<i32> {
        (self.result().is_none() && self.bound() == EXACT).then_some(-i32::from(self.value))
    }

    /// Of the search that it came from.
    pub fn depth(self) -> Option<i16> {
        (self.bound() != 0).then_some(self.depth_and_bound >> 2)
    }

    /// A label that is no result, such as `!`.
    pub fn own_label(self) -> Option<char> {
        (self.result().is_none() && self.label.is_ascii_graphic()).then_some(self.label.into())
    }

    pub(crate) fn bound(self) -> i16 {
        self.depth_and_bound & 3
    }

    /// The better founded of the two. A result beats a score, and a label of the user's outlasts any score.
    #[must_use]
    pub fn merged(self, incoming: Self) -> Self {
        let depth = |it: Self| i32::from(it.depth_and_bound >> 2) + if it.bound() == EXACT { 3 } else { 0 };
        let is_better = match (self.result(), incoming.result()) {
            _ if incoming == Self::default() => false,
            (None, None) => self == Self::default() || depth(incoming) >= depth(self),
            (old, new) if old == new => incoming.plies().unwrap_or(u32::MAX) < self.plies().unwrap_or(u32::MAX),
            (_, new) => new.is_some(),
        };
        let (better, other) = if is_better { (incoming, self) } else { (self, incoming) };
        let is_bare = better.result().is_none() && better.own_label().is_none();
        Self { label: if is_bare && other.own_label().is_some() { other.label } else { better.label }, ..better }
    }

    /// The one that a node holds in our own property.
    pub(crate) fn in_node(node: &Node) -> Option<Self> {
        let text = node.property(PROPERTY)?.texts().next()?;
        let mut words = text.split_whitespace();
        let (label, value) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some(Self { label, value, depth_and_bound: words.next()?.parse().ok()? })
    }

    pub(crate) fn put_in(self, node: &mut Node) {
        let text = format!("{} {} {}", self.label, self.value, self.depth_and_bound);
        node.properties.extend((self != Self::default()).then(|| Property::new(PROPERTY, &text)));
    }
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(self.label.to_ascii_lowercase());
        f.pad(&match (self.result(), self.plies(), self.own_label(), self.score()) {
            (_, Some(plies), ..) => format!("{letter}{plies}"),
            (Some(MoveResult::Draw), ..) => letter.into(),
            (Some(_), ..) => format!("{letter}*"),
            (_, _, Some(label), _) => label.into(),
            (.., Some(score)) => format!("{}%", ((100.0 * Evaluation::Estimate(score).win_rate()) as u32).min(99)),
            _ => String::new(),
        })
    }
}
