//! The board as text.

use std::fmt;

use crate::{Color, Game, Point, Stone};

/// Row 1 is at the bottom. Black is `X`, White is `O`, and a point that the side to move may not
/// play is `!`. The last move stands in round brackets, and `marked` points in square ones.
pub struct Diagram<'a> {
    pub game: &'a Game,
    pub marked: &'a [Point],
}

impl<'a> Diagram<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, marked: &[] }
    }

    fn symbol(&self, point: Point, is_over: bool) -> char {
        match self.game.stone(point) {
            Some(Stone::Live(Color::Black)) => 'X',
            Some(Stone::Live(Color::White)) => 'O',
            Some(Stone::Dead) => '#',
            None if !is_over && self.game.is_forbidden(point) => '!',
            None => '.',
        }
    }

    fn brackets(&self, point: Point) -> [char; 2] {
        match point {
            _ if self.marked.contains(&point) => ['[', ']'],
            _ if self.game.moves().last() == Some(&point) => ['(', ')'],
            _ => [' ', ' '],
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, is_over) = (self.game.size(), self.game.outcome().is_some());
        for y in (0..size.height()).rev() {
            let mut row = format!("{:2} ", y + 1);
            for point in (0..size.width()).map(|x| Point::at(x, y)) {
                let [open, close] = self.brackets(point);
                row.extend([open, self.symbol(point, is_over), close]);
            }
            writeln!(f, "{}", row.trim_end())?;
        }
        let letters: String = ('a'..).take(size.width()).flat_map(|letter| [' ', ' ', letter]).collect();
        write!(f, "  {letters}")
    }
}
