//! The referee.

use pentad::play::View;
use pentad::{Game, Point, Rule, Size};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Result, from_js, to_js};

/// A game as plain data, which can be sent to a worker.
#[derive(Deserialize)]
pub struct GameSpec {
    rule: Rule,
    size: Size,
    moves: String,
}

impl GameSpec {
    pub fn replay(&self) -> Result<Game> {
        Ok(Game::from_moves(self.rule, self.size, Point::parse_list(&self.moves)?)?)
    }
}

#[derive(Serialize)]
struct State<'a> {
    width: usize,
    height: usize,
    moves: &'a [Point],
    legal: Vec<Point>,
    #[serde(flatten)]
    view: View,
}

/// All that there is to show of a game. It fails if a move is illegal.
#[wasm_bindgen]
pub fn state(game: JsValue) -> Result<JsValue> {
    let game = from_js::<GameSpec>(game)?.replay()?;
    let (width, height) = (game.size().width(), game.size().height());
    to_js(&State { width, height, moves: game.moves(), legal: game.legal_points(), view: View::new(&game) })
}
