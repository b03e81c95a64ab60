//! One or two moves that bring the score to a target.

use rand::Rng;

use super::candidates::{legal_moves, strong_and_weak};
use super::comparison::{Comparison, Result};
use crate::engine::{Engine, Limits};
use crate::game::{Game, Point};

/// The move whose score, for the side to move, is nearest to `target`.
///
/// It keeps to the points that `limits` allow. If none of them is legal, it is the ordinary move.
pub fn balance_one(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    target: i32,
    random: &mut impl Rng,
) -> Result<Point> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let games = first_moves(comparison, game, 2 * comparison.breadth(), random)?;
    match comparison.nearest(games, game.to_move(), target)? {
        Some(balanced) => Ok(balanced.moves()[game.moves().len()]),
        None => Ok(comparison.search(game, comparison.part(1))?.best_move),
    }
}

/// A move and a reply that bring the score, for the side now to move, nearest to `target`.
///
/// The first keeps to the points that `limits` allow. If no move has a legal reply, it is the
/// ordinary move alone.
pub fn balance_two(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    target: i32,
    random: &mut impl Rng,
) -> Result<(Point, Option<Point>)> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let games = pairs(comparison, game, random)?;
    match comparison.nearest(games, game.to_move(), target)?.and_then(|balanced| balanced.moves().last_chunk().copied())
    {
        Some([first, second]) => Ok((first, Some(second))),
        None => Ok((comparison.search(game, comparison.part(1))?.best_move, None)),
    }
}

/// The games after some moves, strong and weak, and some replies to each.
pub(super) fn pairs(comparison: &mut Comparison, game: &Game, random: &mut impl Rng) -> Result<Vec<Game>> {
    let count = comparison.breadth().isqrt();
    let mut games = Vec::new();
    for first in first_moves(comparison, game, count, random)? {
        if !games.is_empty() && comparison.part(1) == 0 {
            break;
        }
        let replies =
            strong_and_weak(comparison, &first, &legal_moves(&first, random), count, comparison.part(8 * count))?;
        games.extend(replies.into_iter().filter_map(|reply| first.after(reply).ok()));
    }
    Ok(games)
}

/// The games after `count` of the moves that the limits allow.
fn first_moves(comparison: &mut Comparison, game: &Game, count: usize, random: &mut impl Rng) -> Result<Vec<Game>> {
    let mut moves = legal_moves(game, random);
    moves.retain(|&point| comparison.allowance.permits(game, point));
    let chosen = strong_and_weak(comparison, game, &moves, count, comparison.part(16))?;
    Ok(chosen.into_iter().filter_map(|point| game.after(point).ok()).collect())
}
