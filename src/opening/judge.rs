//! Compares candidates by search, within the limits of one move.

use crate::engine::share::Allowance;
use crate::engine::{Engine, Evaluation, Limits, Report, SearchError};
use crate::eval::Score;
use crate::game::{Color, Game, Outcome, Point};

pub type Result<T> = std::result::Result<T, SearchError>;

/// Each round keeps one candidate in this many.
const CULL: usize = 4;
/// So many candidates get a look, with no search if need be, when there is no time at all.
const GRACE: usize = 3;
const FEWEST: usize = 16;
const MOST: usize = 4096;
/// The nodes of the whole choice for each candidate that it starts with.
const NODES_PER_CANDIDATE: u64 = 1_500;
/// The first round is brief under any limits, so that all have had a look if the choice is stopped.
const FIRST_LOOK: u64 = 2_000;

/// An engine, and what it may still spend.
pub struct Judge<'a> {
    engine: &'a mut Engine,
    pub allowance: Allowance,
    /// Nodes that are kept back for later.
    reserved: u64,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, game: &Game, limits: &Limits) -> Self {
        Self { engine, allowance: Allowance::new(limits, game), reserved: 0 }
    }

    /// One of so many equal parts of the nodes that are left.
    pub fn part(&self, parts: usize) -> u64 {
        self.allowance.nodes_left().saturating_sub(self.reserved) / parts.max(1) as u64
    }

    /// How many candidates are worth a look.
    pub fn breadth(&self) -> usize {
        (self.part(1) / NODES_PER_CANDIDATE).clamp(FEWEST as u64, MOST as u64) as usize
    }

    pub fn search(&mut self, game: &Game, nodes: u64) -> Result<Report> {
        self.run(game, &self.allowance.share(nodes))
    }

    /// Up to `count` of the best of `moves`, with their scores. A short search may find fewer.
    pub fn best_of(&mut self, game: &Game, moves: &[Point], count: usize, nodes: u64) -> Result<Vec<(Point, i32)>> {
        if moves.is_empty() {
            return Ok(Vec::new());
        }
        let report = self.run(game, &self.allowance.share(nodes).lines(count).only(moves.iter().copied()))?;
        let scored = report.variations.iter().map(|variation| (variation.first_move, points(variation.evaluation)));
        Ok(scored.filter(|(point, _)| moves.contains(point)).collect())
    }

    /// The score for `color`, of a game that may be over.
    pub fn score(&mut self, game: &Game, color: Color, nodes: u64) -> Result<i32> {
        let (score, side) = match game.outcome() {
            Some(Outcome::Draw) => (0, color),
            Some(Outcome::Win(winner)) => (Score::win_in(0).points(), winner),
            None => (points(self.search(game, nodes)?.evaluation), game.to_move()),
        };
        Ok(if side == color { score } else { -score })
    }

    /// The candidate of least `cost`, and that cost. `cost` is given the nodes that it may use.
    ///
    /// Each round gets an equal part of the allowance and keeps the best few, so the searches grow
    /// deeper. Earlier rounds still count a little, which favours a score that holds steady.
    pub fn least<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        mut cost: impl FnMut(&mut Self, &mut T, u64) -> Result<i32>,
    ) -> Result<Option<(T, i32)>> {
        let mut field: Vec<(T, Option<i32>)> = candidates.into_iter().map(|candidate| (candidate, None)).collect();
        let rounds = (field.len().max(2) - 1).ilog(CULL) as usize + 1;
        for round in 0..rounds {
            let count = field.len();
            for (done, (candidate, known)) in field.iter_mut().enumerate() {
                let nodes = self.part(count * (rounds - round) - done);
                if self.part(1) == 0 && (round > 0 || done >= GRACE) {
                    break;
                }
                let found =
                    cost(self, candidate, if round == 0 && rounds > 1 { nodes.min(FIRST_LOOK) } else { nodes })?;
                *known = Some(known.map_or(found, |before| (before + 2 * found) / 3));
            }
            field.sort_by_key(|(_, known)| known.unwrap_or(i32::MAX));
            field.truncate(count.div_ceil(CULL));
        }
        Ok(field.into_iter().next().and_then(|(candidate, known)| Some((candidate, known?))))
    }

    /// The game among `games` whose score for `color` lies nearest to `target`.
    pub fn nearest(&mut self, games: Vec<Game>, color: Color, target: i32) -> Result<Option<Game>> {
        let target = target.clamp(-Score::INFINITE.points(), Score::INFINITE.points());
        let nearest = self.least(games, |judge, game, nodes| Ok((judge.score(game, color, nodes)? - target).abs()))?;
        Ok(nearest.map(|(game, _)| game))
    }

    /// Does `work` with one of so many equal parts of what is left.
    pub fn with_part<T>(&mut self, parts: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.reserved = self.part(parts) * (parts as u64 - 1);
        let result = work(self);
        self.reserved = 0;
        result
    }

    fn run(&mut self, game: &Game, limits: &Limits) -> Result<Report> {
        let report = self.engine.search(game, limits)?;
        self.allowance.spend(report.nodes);
        Ok(report)
    }
}

/// An evaluation as a number, with the proven ones beyond all estimates.
pub fn points(evaluation: Evaluation) -> i32 {
    match evaluation {
        Evaluation::Estimate(points) => points,
        Evaluation::WinIn(plies) => Score::win_in(plies as usize).points(),
        Evaluation::LossIn(plies) => Score::loss_in(plies as usize).points(),
    }
}
