//! Pentad
mod game;
pub use game::{Color, Game, IllegalMove, Outcome, ParsePointError, ParseRuleError, Point, Rule, Size, SizeError, Stone};
