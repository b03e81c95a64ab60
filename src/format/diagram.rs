//! The board as text.

use std::fmt;

use crate::{Color, Game, Point, Stone};

/// Black is `X`, White is `O`, a dead stone is `#`, and a point that the side to move may not play is `!`. The last move
/// stands in round brackets.
///
/// ```
/// use pentad::format::Diagram;
/// use pentad::{Game, Point, Rule, Size};
///
/// let game = Game::from_moves(Rule::Freestyle, Size::square(5)?, Point::parse_list("c3 d3")?)?;
/// let text = Diagram::new(&game).marking(&["a3".parse()?]).to_string();
/// assert_eq!(text.lines().nth(2), Some(" 3 [.] .  X (O) ."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    game: &'a Game,
    marked: &'a [Point],
    rows_run_down: bool,
}

impl<'a> Diagram<'a> {
    /// With row 1 at the bottom.
    pub fn new(game: &'a Game) -> Self {
        Self { game, marked: &[], rows_run_down: false }
    }

    /// Puts these points in square brackets.
    pub fn marking(self, marked: &'a [Point]) -> Self {
        Self { marked, ..self }
    }

    /// Puts row 1 at the top, as Piskvork does.
    pub(crate) fn with_rows_running_down(self, rows_run_down: bool) -> Self {
        Self { rows_run_down, ..self }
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
        for y in (0..size.height()).map(|nth| if self.rows_run_down { nth } else { size.height() - 1 - nth }) {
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
