//! The engine's advice in Soosyrv-8. White keeps the worst of Black's fifth moves, so a position is worth what the last
//! of those offers is worth.

use rand::Rng;
use rand::seq::SliceRandom;

use super::candidates::{legal_moves, strong_and_weak};
use super::comparison::{Comparison, Result};
use super::rules::{Area, MOST_OFFERS};
use crate::engine::{Engine, Limits, SearchError};
use crate::game::{Color, Game, Point, Shape, unlike_moves};

/// So many of the 26 openings are compared, drawn anew for each game.
const OPENINGS: usize = 6;
const FOURTH_MOVES: usize = 16;
/// White's place is given up if no fourth move comes this close to even.
const NEAR_EVEN: i32 = 30;

/// White's fourth move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fourth {
    /// Where it goes.
    pub point: Point,
    /// How many fifth moves Black must offer, from 1 to [`MOST_OFFERS`].
    pub offers: usize,
}

/// Three stones, within the central 1x1, 3x3 and 5x5, that White's best reply can make even. Only
/// the rule and the size of `game` count.
pub fn place_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<[Point; 3]> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let mut openings = central_openings(game);
    // The first shuffle picks how each opening is turned, and the second which ones are compared.
    openings.shuffle(random);
    openings.sort_by_cached_key(Shape::on_board);
    openings.dedup_by_key(|opening| Shape::on_board(opening));
    openings.shuffle(random);
    openings.truncate(OPENINGS);
    let evenest = comparison.successive_halving(openings, |comparison, opening, nodes| {
        let reply = comparison.search(opening, nodes / 4)?.best_move;
        let replied = opening.after(reply).map_err(|_| SearchError::BoardFull)?;
        Ok(evenest_offer(comparison, &replied, nodes - nodes / 4, random)?.1)
    })?;
    evenest.and_then(|(game, _)| game.moves().first_chunk().copied()).ok_or(SearchError::BoardFull)
}

/// Whether to take Black after three stones. Whoever plays the fourth move gets the worse side of
/// what it makes, so White is worth keeping only with a fourth move that is near even.
pub fn swaps_after_three(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<bool> {
    Ok(evenest_fourth(&mut Comparison::new(engine, game, limits), game, random)?.1 > NEAR_EVEN)
}

/// The fourth move and the number of offers that leave the game as even as can be.
pub fn fourth_move(engine: &mut Engine, game: &Game, limits: &Limits, random: &mut impl Rng) -> Result<Fourth> {
    Ok(evenest_fourth(&mut Comparison::new(engine, game, limits), game, random)?.0)
}

/// Whether to give up Black after four stones, when Black must make so many `offers`.
pub fn swaps_after_four(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    offers: usize,
    random: &mut impl Rng,
) -> Result<bool> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let best = comparison.best_of(game, &fifths(game, random), offers.clamp(1, MOST_OFFERS), comparison.part(1))?;
    Ok(best.last().is_none_or(|&(_, score)| score < 0))
}

/// Black's best fifth moves, no two of which mirror each other. There are as many as `offers`,
/// unless the board has fewer.
pub fn fifth_moves(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    offers: usize,
    random: &mut impl Rng,
) -> Result<Vec<Point>> {
    let comparison = &mut Comparison::new(engine, game, limits);
    let mut moves = fifths(game, random);
    let best = comparison.best_of(game, &moves, offers.max(1), comparison.part(1))?;
    moves.sort_by_key(|&point| best.iter().position(|&(other, _)| other == point).unwrap_or(usize::MAX));
    moves.truncate(offers.max(1));
    Ok(moves)
}

/// The offer that is worst for Black, after the four stones of `game`. `None` if none is legal.
pub fn keep_offer(engine: &mut Engine, game: &Game, limits: &Limits, offers: &[Point]) -> Result<Option<Point>> {
    let games = offers.iter().filter_map(|&offer| game.after(offer).ok());
    let worst = Comparison::new(engine, game, limits)
        .successive_halving(games, |comparison, game, nodes| comparison.score(game, Color::Black, nodes))?;
    Ok(worst.and_then(|(game, _)| game.moves().last().copied()))
}

/// Every way to place the first three stones.
fn central_openings(game: &Game) -> Vec<Game> {
    let size = game.size();
    (0..3).fold(vec![Game::new(game.rule(), size)], |games, ply| {
        let square: Vec<Point> = size.points().filter(|&point| Area::Central.admits(size, ply, point)).collect();
        games.iter().flat_map(|game| square.iter().filter_map(|&point| game.after(point).ok())).collect()
    })
}

/// The moves that may be offered together.
fn fifths(game: &Game, random: &mut impl Rng) -> Vec<Point> {
    unlike_moves(game, &legal_moves(game, random))
}

/// The best fourth move, and how far from even it leaves the game.
fn evenest_fourth(comparison: &mut Comparison, game: &Game, random: &mut impl Rng) -> Result<(Fourth, i32)> {
    let moves = unlike_moves(game, &legal_moves(game, random));
    let chosen = strong_and_weak(comparison, game, &moves, FOURTH_MOVES, comparison.part(16))?;
    let fourths = chosen.into_iter().filter_map(|point| Some((Fourth { point, offers: 1 }, game.after(point).ok()?)));
    let evenest = comparison.successive_halving(fourths, |comparison, (fourth, game), nodes| {
        let (offers, miss) = evenest_offer(comparison, game, nodes, random)?;
        fourth.offers = offers;
        Ok(miss)
    })?;
    evenest.map(|((fourth, _), miss)| (fourth, miss)).ok_or(SearchError::BoardFull)
}

/// The number of offers whose last is nearest to even, and how far from even that is.
fn evenest_offer(comparison: &mut Comparison, game: &Game, nodes: u64, random: &mut impl Rng) -> Result<(usize, i32)> {
    const HOPELESS: i32 = 100_000;
    let best = comparison.best_of(game, &fifths(game, random), MOST_OFFERS, nodes)?;
    let misses = (1..).zip(best).map(|(offers, (_, score))| (offers, score.abs()));
    Ok(misses.min_by_key(|&(_, miss)| miss).unwrap_or((1, HOPELESS)))
}
