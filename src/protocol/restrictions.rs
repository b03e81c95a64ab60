//! The moves that a user has ruled out. They outlast START, so they are kept as they stand on the wire.

use std::collections::BTreeSet;

use super::coordinates::Coordinates;
use super::error::CommandError;
use super::limits::MAX_PATHS;
use super::words::Pair;
use crate::engine::Limits;
use crate::game::{Color, Game, Point, Size, Stone};

/// The blocked points, blocked paths and forbidden points.
#[derive(Default)]
pub struct Restrictions {
    /// Barred as the next move.
    pub blocked: BTreeSet<Pair>,
    /// Each is a game from the empty board, whose last move is barred after the others.
    pub paths: BTreeSet<Vec<(u8, u8)>>,
    /// For each colour, the points that it never plays.
    forbidden: [BTreeSet<Pair>; 2],
}

impl Restrictions {
    pub fn block(&mut self, coordinates: Coordinates, pairs: &[Pair], on: bool) -> Result<(), CommandError> {
        coordinates.points(pairs)?;
        pairs.iter().for_each(|&pair| switch(&mut self.blocked, pair, on));
        Ok(())
    }

    pub fn block_path(&mut self, coordinates: Coordinates, pairs: &[Pair], on: bool) -> Result<(), CommandError> {
        // Yixin-Board's `blockpath except` tries each point of the largest board as the last move.
        let is_on_largest =
            |&Pair(first, second): &Pair| [first, second].iter().all(|at| (0..Size::MAX as i64).contains(at));
        if let Some((last, before)) = pairs.split_last()
            && is_on_largest(last)
            && coordinates.point(*last).is_err()
        {
            return coordinates.points(before).map(drop);
        }
        coordinates.points(pairs)?;
        if on && self.paths.len() == MAX_PATHS {
            return Err(CommandError::ManyPaths);
        }
        switch(&mut self.paths, pairs.iter().map(|&Pair(first, second)| (first as u8, second as u8)).collect(), on);
        Ok(())
    }

    pub fn forbid(&mut self, coordinates: Coordinates, pair: Pair, color: Color, on: bool) -> Result<(), CommandError> {
        coordinates.point(pair).map(|_| switch(&mut self.forbidden[color as usize], pair, on))
    }

    /// Adds to `limits` all that bears on `game`.
    pub fn restrict(&self, limits: Limits, coordinates: Coordinates, game: &Game) -> Limits {
        let on_board = |pairs: &BTreeSet<Pair>| -> Vec<Point> {
            pairs.iter().filter_map(|&pair| coordinates.point(pair).ok()).collect()
        };
        let forbidden = |color| on_board(&self.forbidden[color as usize]).into_iter().map(move |point| (color, point));
        let lines: Vec<_> = self.paths.iter().filter_map(|path| continuation(coordinates, game, path)).collect();
        // A ban below the root keeps the search from using what the table holds, and a barred move does not.
        let (next_moves, longer): (Vec<_>, _) = lines.into_iter().partition(|line| line.len() == 1);
        limits
            .barring(on_board(&self.blocked))
            .barring(next_moves.concat())
            .banning_points(Color::BOTH.into_iter().flat_map(forbidden).collect())
            .banning_lines(longer)
    }
}

fn switch<T: Ord>(set: &mut BTreeSet<T>, member: T, on: bool) {
    if on {
        set.insert(member)
    } else {
        set.remove(&member)
    };
}

/// What is left of `path`, if it leads through the position of `game` in any order.
fn continuation(coordinates: Coordinates, game: &Game, path: &[(u8, u8)]) -> Option<Vec<Point>> {
    let pairs: Vec<_> = path.iter().map(|&(first, second)| Pair(first.into(), second.into())).collect();
    let points = coordinates.points(&pairs).ok()?;
    let (played, rest) = points.split_at_checked(game.stones().count())?;
    let is_there = |(&point, &color)| game.stone(point) == Some(Stone::Live(color));
    played.iter().zip(Color::BOTH.iter().cycle()).all(is_there).then(|| rest.to_vec())
}
