//! Swap2. One player places three stones. The other takes a colour, or places two more and leaves
//! the choice of colour to the first. White is to move at either choice.

use rand::Rng;

use super::balance::best_pair;
use super::candidates::cluster;
use super::judge::{Judge, Result, points};
use crate::engine::{Engine, Limits, Report, SearchError};
use crate::game::{Color, Game, Point};

/// An edge this small is worth less than leaving an opening that the opponent may have prepared.
const SLIGHT: i32 = 20;

/// The choice of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Take Black, so that the opponent moves.
    Black,
    /// Take White, and play this move.
    White(Point),
}

/// The answer to the first three stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Take a colour now.
    Take(Side),
    /// Place a white stone and a black one, and let the opponent choose.
    PlaceTwo([Point; 2]),
}

/// Black, white and black stones that leave an empty board as even as can be. Only the rule and
/// the size of `game` count.
pub fn place_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<[Point; 3]> {
    let judge = &mut Judge::new(engine, game, limits);
    let games = (0..judge.breadth()).map(|_| cluster(game.rule(), game.size(), 3, 0, random)).collect();
    let evenest = judge.nearest(games, Color::White, 0)?;
    evenest.and_then(|game| game.moves().first_chunk().copied()).ok_or(SearchError::BoardFull)
}

/// Takes the better colour after three stones, or places two more if neither is clearly better.
pub fn after_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<Answer> {
    let judge = &mut Judge::new(engine, game, limits);
    let mut report = judge.search(game, judge.part(3))?;
    if points(report.evaluation).abs() > SLIGHT {
        let deeper = judge.search(game, judge.part(1))?;
        report = std::cmp::max_by_key(report, deeper, |report| report.depth);
    } else if let Some(pair) = best_pair(judge, game, 0, random)? {
        return Ok(Answer::PlaceTwo(pair));
    }
    Ok(Answer::Take(better_side(&report)))
}

/// Takes the better colour after five stones.
pub fn after_five(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Side> {
    let judge = &mut Judge::new(engine, game, limits);
    Ok(better_side(&judge.search(game, judge.part(1))?))
}

fn better_side(for_white: &Report) -> Side {
    if points(for_white.evaluation) < 0 { Side::Black } else { Side::White(for_white.best_move) }
}
