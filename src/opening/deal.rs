//! Dealt openings: a few stones from which either side may win.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::candidates::{after, cluster};
use super::judge::{Judge, Result};
use crate::engine::{Engine, Limits};
use crate::game::{Color, Game, Point, Rule, Shape, Size, Symmetry};

/// The largest score that passes as even: a win rate of 53 %.
const EVEN: i32 = 25;
/// Picking a cluster takes one part in so many of an attempt.
const PICKING: usize = 48;
/// Each search of the screening takes one part in so many of what is left.
const SCREENING: [usize; 5] = [96, 32, 10, 3, 1];
/// The stones keep this far from the edges of a board that has room.
const MARGIN: usize = 2;
/// So many failures in a row mean that no more openings are to be had.
const ATTEMPTS: usize = 300;

/// A line for each opening: the rule, the size and the moves.
const SHIPPED: &str = include_str!("shipped.txt");

/// A near-even opening.
pub struct Opening {
    pub game: Game,
    /// For Black, by the search that screened it.
    pub score: i32,
}

/// Deals openings, no two of which have one shape.
pub struct Dealer {
    rule: Rule,
    size: Size,
    dealt: BTreeSet<Shape>,
}

impl Dealer {
    /// For an attempt. With far fewer, a long search finds many of the openings uneven.
    pub const USUAL_NODES: u64 = 2_000_000;

    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, dealt: BTreeSet::new() }
    }

    /// The next opening, if one can be found. Each attempt has the whole of `limits`.
    pub fn deal(&mut self, engine: &mut Engine, limits: &Limits, random: &mut impl Rng) -> Result<Option<Opening>> {
        for _ in 0..ATTEMPTS {
            if let Some(opening) = self.attempt(engine, limits, random)? {
                self.dealt.insert(Shape::of(&opening.game));
                return Ok(Some(opening));
            }
        }
        Ok(None)
    }

    /// Picks the evenest of many clusters, and screens it by ever longer searches, so that most failures come cheap.
    fn attempt(&self, engine: &mut Engine, limits: &Limits, random: &mut impl Rng) -> Result<Option<Opening>> {
        let judge = &mut Judge::new(engine, &Game::new(self.rule, self.size), limits);
        let stones = random.random_range(3..=6_u32) as usize;
        let pick = |judge: &mut Judge| {
            let clusters = (0..judge.breadth()).map(|_| cluster(self.rule, self.size, stones, MARGIN, random));
            judge.nearest(clusters.filter(|game| !self.dealt.contains(&Shape::of(game))).collect(), Color::Black, 0)
        };
        let Some(game) = judge.with_part(PICKING, pick)? else { return Ok(None) };
        let mut score = 0;
        for parts in SCREENING {
            score = judge.score(&game, Color::Black, judge.part(parts))?;
            if score.abs() > EVEN {
                return Ok(None);
            }
        }
        Ok(Some(Opening { game, score }))
    }
}

/// One of the shipped openings, turned at random. `None` if there are none for this rule and size.
pub fn shipped(rule: Rule, size: Size, random: &mut impl Rng) -> Option<Game> {
    let symmetry = *Symmetry::of_board(size).collect::<Vec<_>>().choose(random)?;
    let moves = Point::parse_list(shipped_lines(rule, size).choose(random)?).ok()?;
    moves.into_iter().try_fold(Game::new(rule, size), |game, point| after(&game, symmetry.image(point)?))
}

fn shipped_lines(rule: Rule, size: Size) -> Vec<&'static str> {
    let heading = format!("{rule} {size} ");
    SHIPPED.lines().filter_map(|line| line.strip_prefix(&heading)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_openings_are_legal_and_distinct_for_every_rule() {
        let mut count = 0;
        for (rule, side) in Rule::ALL.into_iter().flat_map(|rule| [(rule, 11), (rule, 15)]) {
            let empty = Game::new(rule, Size::square(side).unwrap());
            let play = |line| {
                Point::parse_list(line).unwrap().into_iter().try_fold(empty.clone(), |game, point| after(&game, point))
            };
            let lines = shipped_lines(rule, empty.size());
            let distinct: BTreeSet<_> = lines.into_iter().map(|line| Shape::of(&play(line).unwrap())).collect();
            assert!(distinct.len() >= 8, "{rule} {side}");
            count += distinct.len();
        }
        assert_eq!(count, SHIPPED.lines().count());
    }
}
