//! A position on the command line: a list of moves, or stones set up by hand.

use anyhow::{Context, Result, bail};

use super::common::Common;
use crate::{Color, Game, Point, Stone};

#[derive(clap::Args)]
pub struct Position {
    /// Moves such as h8i9j7, Black first. Columns run a, b, c across and rows 1, 2, 3 up the board
    #[arg(value_name = "POSITION")]
    moves: Vec<String>,

    /// Black stones to set up, before any moves
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,

    /// White stones to set up, before any moves
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,

    /// Who moves once the stones are set up: black or white [default: White if Black has more]
    #[arg(long, value_name = "COLOR", value_parser = color)]
    to_move: Option<Color>,
}

impl Position {
    pub fn game(&self, common: &Common) -> Result<Game> {
        let mut game = Game::new(common.rule(), common.size());
        let black = set_up(&mut game, self.black.as_deref(), Color::Black).context("in --black")?;
        let white = set_up(&mut game, self.white.as_deref(), Color::White).context("in --white")?;
        if self.to_move.is_some() && !self.moves.is_empty() && black + white == 0 {
            bail!("--to-move goes with --black and --white: in a list of moves Black is first");
        }
        game.set_to_move(self.to_move.unwrap_or(if black > white { Color::White } else { Color::Black }));
        for (number, point) in (1..).zip(Point::parse_each(&self.moves.join(" "))) {
            let place = || format!("move {number} of the position");
            game.play(point.with_context(place)?).with_context(place)?;
        }
        Ok(game)
    }

    /// Whether the command line has any part of a position.
    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.black.is_some() || self.white.is_some() || self.to_move.is_some()
    }
}

/// Returns the number of stones.
fn set_up(game: &mut Game, points: Option<&str>, color: Color) -> Result<usize> {
    let points = Point::parse_list(points.unwrap_or_default())?;
    points.iter().try_for_each(|&point| game.place(point, Stone::Live(color)))?;
    Ok(points.len())
}

pub fn color(text: &str) -> Result<Color> {
    let named = Color::BOTH.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(text));
    named.context("expected black or white")
}
