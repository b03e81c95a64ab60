//! A position as a page draws it.

use pentad::play::View;
use pentad::{Color, Game, Point, Rule, Stone};
use serde::Serialize;

#[derive(Serialize)]
pub struct Position {
    rule: Rule,
    width: usize,
    height: usize,
    black: Vec<Point>,
    white: Vec<Point>,
    last: Option<Point>,
    #[serde(flatten)]
    pub view: View,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let [black, white] = Color::BOTH
            .map(|color| game.stones().filter(|&(_, stone)| stone == Stone::Live(color)).map(|(at, _)| at).collect());
        let (rule, size, last) = (game.rule(), game.size(), game.moves().last().copied());
        Self { rule, width: size.width(), height: size.height(), black, white, last, view: View::new(game) }
    }
}
