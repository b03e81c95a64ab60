//! Compares candidates by search, within the limits of one move.

use crate::engine::{Allowance, Engine, Evaluation, Limits, Report, SearchError};
use crate::eval::Score;
use crate::game::{Color, Game, Outcome, Point};
use crate::search::StopSignal;

pub type Result<T> = std::result::Result<T, SearchError>;

/// Each round keeps one candidate in this many.
const THINNING: usize = 4;
/// So many candidates get a look, with no search if need be, when there is no time at all.
const GRACE: usize = 3;
const FEWEST: usize = 16;
const MOST: usize = 4096;
/// The nodes of the whole choice for each candidate that it starts with.
const NODES_PER_CANDIDATE: u64 = 1_500;
/// The first round is brief under any limits, so that all have had a look if the choice is stopped.
const FIRST_LOOK: u64 = 2_000;

/// An engine, and what it may still spend.
pub struct Comparison<'a> {
    engine: &'a mut Engine,
    pub allowance: Allowance,
    /// The work in hand ends when so many nodes have been spent.
    ceiling: u64,
}

impl<'a> Comparison<'a> {
    pub fn new(engine: &'a mut Engine, game: &Game, limits: &Limits) -> Self {
        Self { engine, allowance: Allowance::new(limits, game), ceiling: u64::MAX }
    }

    /// One of so many equal parts of the nodes that are left.
    pub fn part(&self, parts: usize) -> u64 {
        self.allowance.nodes_left().min(self.ceiling.saturating_sub(self.allowance.spent())) / parts.max(1) as u64
    }

    /// Does `work` as if no more than `nodes` were left.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ceiling;
        self.ceiling = outer.min(self.allowance.spent().saturating_add(nodes));
        let result = work(self);
        self.ceiling = outer;
        result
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

    /// The score for `color` by one search with all that is left: the mean of its iterations, weighted by their nodes.
    ///
    /// It gives up as soon as an iteration, past the shallowest, scores beyond `bound` either way.
    pub fn steady_score(&mut self, game: &Game, color: Color, bound: i32) -> Result<Option<i32>> {
        let (nodes, strayed) = (self.part(1), StopSignal::new());
        let (limits, allowance) = (self.allowance.share(nodes).stop_on(strayed.clone()), &self.allowance);
        let (mut sum, mut weight) = (0, 0);
        let mut weigh = |report: Report| {
            let score = points(report.evaluation);
            if allowance.is_stopped() || report.nodes >= nodes / 20 && score.abs() > bound {
                strayed.stop();
            }
            sum += i128::from(score) * i128::from(report.nodes + 1);
            weight += i128::from(report.nodes + 1);
        };
        let report = self.engine.search_with(game, &limits, &mut weigh)?;
        let spent = report.nodes;
        weigh(report);
        self.allowance.spend(spent);
        let mean = (sum / weight) as i32;
        Ok((!strayed.is_raised()).then_some(if game.to_move() == color { mean } else { -mean }))
    }

    /// The last few candidates with their costs, the least first. `cost` is given the nodes that it may use.
    ///
    /// Each round gets an equal part of the allowance and keeps the best few, so the searches grow
    /// deeper. Earlier rounds still count a little, which favours a score that holds steady.
    pub fn successive_halving<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        mut cost: impl FnMut(&mut Self, &mut T, u64) -> Result<i32>,
    ) -> Result<Vec<(T, i32)>> {
        let mut survivors: Vec<(T, Option<i32>)> = candidates.into_iter().map(|candidate| (candidate, None)).collect();
        let rounds = (survivors.len().max(2) - 1).ilog(THINNING) as usize + 1;
        for round in 0..rounds {
            survivors.truncate(survivors.len().div_ceil(if round == 0 { 1 } else { THINNING }));
            let count = survivors.len();
            for (done, (candidate, known)) in survivors.iter_mut().enumerate() {
                let nodes = self.part(count * (rounds - round) - done);
                if self.part(1) == 0 && (round > 0 || done >= GRACE) {
                    break;
                }
                let found =
                    cost(self, candidate, if round == 0 && rounds > 1 { nodes.min(FIRST_LOOK) } else { nodes })?;
                *known = Some(known.map_or(found, |before| (before + 2 * found) / 3));
            }
            survivors.sort_by_key(|(_, known)| known.unwrap_or(i32::MAX));
        }
        Ok(survivors.into_iter().filter_map(|(candidate, known)| Some((candidate, known?))).collect())
    }

    /// The game among `games` whose score for `color` lies nearest to `target`.
    pub fn nearest(&mut self, games: Vec<Game>, color: Color, target: i32) -> Result<Option<Game>> {
        let target = target.clamp(-Score::INFINITE.points(), Score::INFINITE.points());
        let nearest = self.successive_halving(games, |comparison, game, nodes| {
            Ok((comparison.score(game, color, nodes)? - target).abs())
        })?;
        Ok(nearest.into_iter().next().map(|(game, _)| game))
    }

    fn run(&mut self, game: &Game, limits: &Limits) -> Result<Report> {
        let report = self.engine.search(game, limits)?;
        self.allowance.spend(report.nodes);
        Ok(report)
    }
}

/// An evaluation as a number, with the proven ones beyond all estimates.
pub fn points(evaluation: Evaluation) -> i32 {
    Score::from(evaluation).points()
}
