//! Minimax over the table of stages. A swap is worth the better side, offers are worth their worst, and a placement is
//! worth what the opponent then leaves.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::balance::pairs;
use super::candidates::{central_openings, cluster, legal_moves, strong_and_weak};
use super::comparison::{Comparison, Result};
use super::stages::{Area, Choice, Stage};
use super::state::{Action, Opening, Player};
use crate::engine::SearchError;
use crate::game::{Color, Game, Point, unlike_moves};

/// So many moves are named where a search alone decides.
const LINES: usize = 3;
/// No more fifth moves are looked at, or asked for.
const MOST_FIFTHS: usize = 10;
/// The nodes for each candidate whose worth takes more than one search.
const NODES_PER_DEEP_CANDIDATE: u64 = 12_000;

/// An action and what follows it, with the score of the player who decides.
pub struct Rated {
    pub action: Action,
    pub follow_up: Option<Action>,
    pub score: i32,
}

impl Rated {
    fn new(action: Action, score: i32) -> Self {
        Self { action, follow_up: None, score }
    }
}

/// Best first. With `is_due`, the decision is to be made now. Otherwise it lies ahead, and only its worth matters.
pub fn rate(
    comparison: &mut Comparison,
    random: &mut ChaCha8Rng,
    opening: &Opening,
    is_due: bool,
) -> Result<Vec<Rated>> {
    let mut choices = opening.stage().map(Stage::choices).unwrap_or_default();
    // Stones that hand the choice back can do no better than a choice made now.
    choices.truncate(if !is_due && opening.stage() == Some(Stage::Swap2AfterThree) { 1 } else { usize::MAX });
    let mut all = Vec::new();
    for (done, &(choice, next)) in choices.iter().enumerate() {
        let nodes = if done + 1 < choices.len() { comparison.part(2) } else { u64::MAX };
        all.extend(comparison.within(nodes, |comparison| {
            let mut decision = Decision { comparison, random, opening, next, is_due };
            match choice {
                Choice::Take => decision.colours(),
                Choice::Place(count, area) => decision.placements(count, area),
                Choice::Declare(count, area, most) => decision.declarations(count, area, most),
                Choice::Offer => decision.offers(),
                Choice::Pick => decision.picks(),
            }
        })?);
    }
    all.sort_by_key(|rated| Reverse(rated.score));
    Ok(all)
}

/// The score of `player`, if both choose well from here.
fn worth(comparison: &mut Comparison, random: &mut ChaCha8Rng, opening: &Opening, player: Player) -> Result<i32> {
    let Some((stage, decider)) = opening.stage().zip(opening.decider()) else {
        let color = if opening.holder(Color::Black) == player { Color::Black } else { Color::White };
        return comparison.score(opening.game(), color, comparison.part(1));
    };
    // So many moves and swaps are left that either side can still even the game.
    if stage.has_swap() && stage.stones() < 3 {
        return Ok(0);
    }
    let best = rate(comparison, random, opening, false)?.first().map_or(0, |best| best.score);
    Ok(if decider == player { best } else { -best })
}

/// One kind of choice at one stage.
struct Decision<'a, 'e> {
    comparison: &'a mut Comparison<'e>,
    random: &'a mut ChaCha8Rng,
    opening: &'a Opening,
    next: Option<Stage>,
    is_due: bool,
}

impl Decision<'_, '_> {
    /// A swap only exchanges the roles, so one side is searched and the other is its opposite.
    fn colours(&mut self) -> Result<Vec<Rated>> {
        let mover = self.opening.game().to_move();
        let mut options = match self.next {
            Some(_) => rate(self.comparison, self.random, &self.after(Action::Take(mover))?, self.is_due)?,
            None => self.best_moves(Area::Anywhere)?,
        };
        let swap = Rated::new(Action::Take(!mover), options.first().map_or(0, |best| -best.score));
        for rated in &mut options {
            rated.follow_up = Some(std::mem::replace(&mut rated.action, Action::Take(mover)));
        }
        options.push(swap);
        Ok(options)
    }

    fn placements(&mut self, count: usize, area: Area) -> Result<Vec<Rated>> {
        let is_last_swap = self.next.is_some_and(|next| next.choices() == [(Choice::Take, None)]);
        match (count, self.next) {
            (1, None) => return self.best_moves(area),
            (1, Some(_)) if is_last_swap && !self.is_due => return self.evenest_move(area),
            _ => {}
        }
        let is_shallow = self.next.is_some_and(|next| next.choices().contains(&(Choice::Take, None)));
        let candidates = self.candidates(count, area, is_shallow)?;
        let (opening, random) = (self.opening, &mut *self.random);
        let player = opening.decider().ok_or(SearchError::BoardFull)?;
        let ranked = self.comparison.successive_halving(candidates, |comparison, stones, nodes| {
            let mut next = opening.clone();
            next.act(Action::Place(stones.clone())).map_err(|_| SearchError::BoardFull)?;
            comparison.within(nodes, |comparison| Ok(-worth(comparison, random, &next, player)?))
        })?;
        Ok(ranked.into_iter().map(|(stones, cost)| Rated::new(Action::Place(stones), -cost)).collect())
    }

    /// A swap follows, so the best number is the one whose last offer is nearest to even.
    fn declarations(&mut self, count: usize, area: Area, most: usize) -> Result<Vec<Rated>> {
        let candidates = self.candidates(count, area, false)?.into_iter().map(|stones| (stones, 1));
        let (start, random) = (self.opening.game(), &mut *self.random);
        let ranked = self.comparison.successive_halving(candidates, |comparison, (stones, offers), nodes| {
            let mut game = start.clone();
            stones.iter().try_for_each(|&point| game.play(point)).map_err(|_| SearchError::BoardFull)?;
            let mut nodes = nodes;
            if game.to_move() == Color::White {
                let fourth = comparison.search(&game, nodes / 4)?.best_move;
                (game, nodes) = (game.after(fourth).map_err(|_| SearchError::BoardFull)?, nodes - nodes / 4);
            }
            let fifths =
                comparison.best_of(&game, &moves(&game, Area::Anywhere, random), most.min(MOST_FIFTHS), nodes)?;
            let misses = (1..).zip(fifths).map(|(offers, (_, score))| (offers, score.abs()));
            let (number, miss) = misses.min_by_key(|&(_, miss)| miss).unwrap_or((1, 0));
            *offers = number;
            Ok(miss)
        })?;
        Ok(ranked
            .into_iter()
            .map(|((stones, offers), miss)| Rated::new(Action::Declare(stones, offers), -miss))
            .collect())
    }

    fn offers(&mut self) -> Result<Vec<Rated>> {
        let lines = self.lines(Area::Anywhere, self.opening.declared())?;
        let worst = lines.last().map_or(0, |&(_, score)| score);
        Ok(vec![Rated::new(Action::Offer(lines.into_iter().map(|(point, _)| point).collect()), worst)])
    }

    /// Each offer gets the same search, as a player wants to see them all.
    fn picks(&mut self) -> Result<Vec<Rated>> {
        let offers =
            self.opening.offers().iter().filter_map(|&point| Some((point, self.opening.game().after(point).ok()?)));
        let offers: Vec<_> = offers.collect();
        let rate = |(done, (point, game)): (usize, &(Point, Game))| {
            let nodes = self.comparison.part(offers.len() - done);
            Ok(Rated::new(Action::Pick(*point), self.comparison.score(game, Color::White, nodes)?))
        };
        offers.iter().enumerate().map(rate).collect()
    }

    fn best_moves(&mut self, area: Area) -> Result<Vec<Rated>> {
        let lines = self.lines(area, if self.is_due { LINES } else { 1 })?;
        Ok(lines.into_iter().map(|(point, score)| Rated::new(Action::Place(vec![point]), score)).collect())
    }

    /// A quick look at a move before the last swap. If even the last line is ahead, some weaker move will be level.
    fn evenest_move(&mut self, area: Area) -> Result<Vec<Rated>> {
        let lines = self.lines(area, MOST_FIFTHS)?;
        let has_weaker = lines.last().is_some_and(|&(_, score)| score > 0);
        let evenest = lines.into_iter().min_by_key(|&(_, score)| score.abs());
        Ok(Vec::from_iter(
            evenest.map(|(at, score)| Rated::new(Action::Place(vec![at]), if has_weaker { 0 } else { -score.abs() })),
        ))
    }

    /// The best `count` moves in the area, no two alike. Those that a short search leaves out count as its worst.
    fn lines(&mut self, area: Area, count: usize) -> Result<Vec<(Point, i32)>> {
        let (game, nodes) = (self.opening.game(), self.comparison.part(1));
        let moves = moves(game, area, self.random);
        let mut lines = self.comparison.best_of(game, &moves, count, nodes)?;
        let worst = lines.last().map_or(0, |&(_, score)| score);
        let others: Vec<_> =
            moves.into_iter().filter(|&point| lines.iter().all(|&(known, _)| known != point)).collect();
        lines.extend(others.into_iter().map(|point| (point, worst)));
        lines.truncate(count);
        Ok(lines)
    }

    /// Ways to place the stones. With `is_shallow` one search judges each, so there can be many.
    fn candidates(&mut self, count: usize, area: Area, is_shallow: bool) -> Result<Vec<Vec<Point>>> {
        let (game, comparison, random) = (self.opening.game(), &mut *self.comparison, &mut *self.random);
        let deep = (comparison.part(1) / NODES_PER_DEEP_CANDIDATE).clamp(if self.is_due { 4 } else { 2 }, 32) as usize;
        let breadth = if is_shallow { comparison.breadth() } else { deep };
        let games = match (count, area) {
            (1, _) => {
                let chosen =
                    strong_and_weak(comparison, game, &moves(game, area, random), breadth, comparison.part(8))?;
                return Ok(chosen.into_iter().map(|point| vec![point]).collect());
            }
            (2, _) => pairs(comparison, game, random)?,
            (_, Area::Central) => {
                // Not all 26, or the engine would always open alike.
                let mut openings = central_openings(game, random);
                openings.shuffle(random);
                openings.into_iter().take(breadth.min(8)).collect()
            }
            _ => (0..breadth).map(|_| cluster(game.rule(), game.size(), count, 0, random)).collect(),
        };
        Ok(games
            .iter()
            .filter_map(|game| Some(game.moves().get(game.moves().len().checked_sub(count)?..)?.to_vec()))
            .collect())
    }

    fn after(&self, action: Action) -> Result<Opening> {
        let mut next = self.opening.clone();
        next.act(action).map(|()| next).map_err(|_| SearchError::BoardFull)
    }
}

/// The legal moves in the area, no two of which mirror each other.
fn moves(game: &Game, area: Area, random: &mut ChaCha8Rng) -> Vec<Point> {
    let (mut moves, stones) = (legal_moves(game, random), game.stones().count());
    moves.retain(|&point| area.admits(game.size(), stones, point));
    unlike_moves(game, &moves)
}
