//! One or two moves that bring the score to a target.

use rand::Rng;

use super::candidates::{after, assortment, legal_moves};
use super::judge::{Judge, Result};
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
    let judge = &mut Judge::new(engine, game, limits);
    let games = first_moves(judge, game, 2 * judge.breadth(), random)?;
    match judge.nearest(games, game.to_move(), target)? {
        Some(balanced) => Ok(balanced.moves()[game.moves().len()]),
        None => Ok(judge.search(game, judge.part(1))?.best_move),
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
    let judge = &mut Judge::new(engine, game, limits);
    match best_pair(judge, game, target, random)? {
        Some([first, second]) => Ok((first, Some(second))),
        None => Ok((judge.search(game, judge.part(1))?.best_move, None)),
    }
}

pub(super) fn best_pair(
    judge: &mut Judge,
    game: &Game,
    target: i32,
    random: &mut impl Rng,
) -> Result<Option<[Point; 2]>> {
    let count = judge.breadth().isqrt();
    let mut games = Vec::new();
    for first in first_moves(judge, game, count, random)? {
        if !games.is_empty() && judge.part(1) == 0 {
            break;
        }
        let replies = assortment(judge, &first, &legal_moves(&first, random), count, judge.part(8 * count))?;
        games.extend(replies.into_iter().filter_map(|reply| after(&first, reply)));
    }
    let nearest = judge.nearest(games, game.to_move(), target)?;
    Ok(nearest.and_then(|balanced| balanced.moves().last_chunk().copied()))
}

/// The games after `count` of the moves that the limits allow.
fn first_moves(judge: &mut Judge, game: &Game, count: usize, random: &mut impl Rng) -> Result<Vec<Game>> {
    let mut moves = legal_moves(game, random);
    moves.retain(|&point| judge.allowance.permits(game, point));
    let chosen = assortment(judge, game, &moves, count, judge.part(16))?;
    Ok(chosen.into_iter().filter_map(|point| after(game, point)).collect())
}
