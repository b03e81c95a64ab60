//! What kind of search a position and its limits call for.

use super::limits::Limits;
use super::options::Options;
use super::strength::Handicap;
use super::twins::Twins;
use super::variety;
use crate::eval::Position;
use crate::game::Game;
use crate::search::{Bans, Presearch, PrincipalVariation, RootMoves, TimeBudget};

/// The search of a forced move stops after a few iterations, but one that proves a loss can be long.
const MOST_FORCED_NODES: u64 = 4_000;

/// All that is settled before a search starts.
pub struct SearchPlan {
    /// A legal move found with no search.
    pub fallback: PrincipalVariation,
    /// It is the answer.
    pub is_final: bool,
    /// The move is clear, and is searched only to give it a score.
    pub is_forced: bool,
    /// Some moves are ruled out.
    pub is_restricted: bool,
    pub root_moves: Option<RootMoves>,
    pub bans: Option<Bans>,
    pub handicap: Option<Handicap>,
    /// The move is drawn from the near-equal lines.
    pub varies: bool,
    /// For an analysis or a varied choice, unless some moves are ruled out.
    pub twins: Option<Twins>,
    pub budget: Option<TimeBudget>,
    pub nodes: Option<u64>,
    depth: Option<u32>,
}

impl SearchPlan {
    /// `None` if the board is full.
    pub fn new(game: &Game, options: &Options, limits: &Limits) -> Option<Self> {
        let position = &mut Position::new(game, &options.network);
        let presearch = Presearch::new(game, position)?;
        let bans = Bans::new(game, &limits.banned_points, &limits.banned_lines);
        let is_analysis = limits.lines.is_some();
        let handicap = options.handicap.filter(|_| !is_analysis && game.stones().next().is_some());
        let is_restricted = limits.restricts_root() || bans.is_some();
        let varies = options.variety && !is_analysis && handicap.is_none() && variety::applies_to(game);
        let lines = limits.lines.or(handicap.map(Handicap::lines)).or(varies.then_some(variety::LINES));
        let lines = lines.or(is_restricted.then_some(1));
        let twins = ((is_analysis || varies) && !is_restricted).then(|| Twins::new(game));
        let root_moves = lines.and_then(|lines| {
            RootMoves::new(position, presearch.pv.line[0], lines, |board, cell| {
                limits.allows(cell.into())
                    && (!is_analysis || lines <= 1 || twins.as_ref().is_none_or(|twins| twins.is_first(cell.into())))
                    && !bans.as_ref().is_some_and(|bans| bans.bar(board, cell))
            })
        });
        let is_forced = !is_analysis && root_moves.as_ref().map_or(presearch.is_forced, RootMoves::is_forced);
        let node_limits = [limits.nodes, handicap.map(Handicap::nodes), is_forced.then_some(MOST_FORCED_NODES)];
        Some(Self {
            fallback: presearch.pv,
            is_final: presearch.is_final && root_moves.is_none(),
            is_forced,
            is_restricted,
            root_moves,
            bans,
            handicap,
            varies,
            twins,
            budget: limits.budget(limits.move_time, game.moves_left()),
            nodes: node_limits.into_iter().flatten().min(),
            depth: limits.depth,
        })
    }

    /// The size of table that the search can fill. A larger one would only cost the time that it
    /// takes to touch its pages, which on a virtual machine can lose a fast game.
    pub fn useful_table(&self, cores: usize) -> usize {
        const NODES_PER_MILLISECOND: u64 = 2_000;
        const BYTES_PER_NODE: u64 = 24;
        const SMALLEST: u64 = 1 << 20;
        let by_time =
            || Some((self.budget?.hard.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND * cores as u64));
        let by_depth = self.depth.map(|plies| 1_000 << (plies.min(80) / 2));
        let nodes = [self.nodes, by_time(), by_depth].into_iter().flatten().min();
        let bytes = nodes.unwrap_or(u64::MAX).saturating_mul(BYTES_PER_NODE).max(SMALLEST);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn budget(clock_ms: u64, increment_ms: u64) -> TimeBudget {
        let limits =
            Limits::new().clock(Duration::from_millis(clock_ms)).increment(Duration::from_millis(increment_ms));
        limits.budget(None, 200).unwrap()
    }

    /// In milliseconds.
    fn spent_at(budget: TimeBudget, stable: u32, drop: i32) -> u64 {
        budget.soft(stable, drop).unwrap().as_millis() as u64
    }

    #[test]
    fn a_share_of_the_clock_is_spent_sooner_when_the_choice_is_settled() {
        let [settled, fresh, falling] =
            [(9, 0), (0, 0), (0, 100)].map(|(stable, drop)| spent_at(budget(20_000, 0), stable, drop));
        assert!((500..1_600).contains(&settled) && (1_600..2_500).contains(&fresh), "{settled} {fresh}");
        assert!(fresh < falling && u128::from(falling) < budget(20_000, 0).hard.as_millis());
    }

    #[test]
    fn an_increment_is_used_and_never_spent_before_it_comes() {
        let gain = spent_at(budget(20_000, 1_000), 0, 0) - spent_at(budget(20_000, 0), 0, 0);
        assert!((800..1_300).contains(&gain), "{gain}");
        for clock in [0, 30, 100, 1_000] {
            assert!(budget(clock, u64::MAX).hard <= Duration::from_millis(clock / 2));
        }
    }
}
