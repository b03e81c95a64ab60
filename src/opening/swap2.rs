//! The engine's advice in Swap2. White is to move at either choice of a colour.

use rand::Rng;

use super::balance::best_pair;
use super::candidates::cluster;
use super::comparison::{Comparison, Result, points};
use super::state::{Action, Advice};
use crate::engine::{Engine, Limits, Report, SearchError};
use crate::game::{Color, Game, Point};

/// An edge this small is worth less than leaving an opening that the opponent may have prepared.
const SLIGHT: i32 = 20;

/// Black, white and black stones that leave an empty board as even as can be. Only the rule and
/// the size of `game` count.
pub fn place_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<[Point; 3]> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let games = (0..comparison.breadth()).map(|_| cluster(game.rule(), game.size(), 3, 0, random)).collect();
    let evenest = comparison.nearest(games, Color::White, 0)?;
    evenest.and_then(|game| game.moves().first_chunk().copied()).ok_or(SearchError::BoardFull)
}

/// Takes the better colour after three stones, or places two more if neither is clearly better.
pub fn after_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<Advice> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let mut report = comparison.search(game, comparison.part(3))?;
    if points(report.evaluation).abs() > SLIGHT {
        let deeper = comparison.search(game, comparison.part(1))?;
        report = std::cmp::max_by_key(report, deeper, |report| report.depth);
    } else if let Some(pair) = best_pair(comparison, game, 0, random)? {
        return Ok(Action::Place(pair.into()).into());
    }
    Ok(better_side(&report))
}

/// Takes the better colour after five stones.
pub fn after_five(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Advice> {
    let comparison = &mut Comparison::new(engine, game, limits);
    Ok(better_side(&comparison.search(game, comparison.part(1))?))
}

fn better_side(for_white: &Report) -> Advice {
    match points(for_white.evaluation) {
        ..0 => Action::Take(Color::Black).into(),
        _ => Advice { action: Action::Take(Color::White), first_move: Some(for_white.best_move) },
    }
}
