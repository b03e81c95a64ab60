//! What kind of search a position and its limits call for.

use super::limits::Limits;
use super::strength::Handicap;
use crate::eval::{Network, Position};
use crate::game::Game;
use crate::search::{Bans, Budget, Choice, Glance, Shortlist};

/// The search of a forced move stops after a few iterations, but one that proves a loss can be long.
const MOST_FORCED_NODES: u64 = 4_000;

/// All that is settled before a search starts.
pub struct Plan {
    /// A legal move found with no search.
    pub fallback: Choice,
    /// It is the answer.
    pub is_final: bool,
    /// The move is clear, and is searched only to give it a score.
    pub is_forced: bool,
    pub shortlist: Option<Shortlist>,
    pub bans: Option<Bans>,
    pub handicap: Option<Handicap>,
    pub budget: Option<Budget>,
    pub nodes: Option<u64>,
    depth: Option<u32>,
}

impl Plan {
    /// `None` if the board is full.
    pub fn new(game: &Game, network: &Network, limits: &Limits, handicap: Option<Handicap>) -> Option<Self> {
        let position = &mut Position::new(game, network);
        let glance = Glance::new(game, position)?;
        let bans = Bans::new(game, &limits.banned_points, &limits.banned_lines);
        let is_analysis = limits.lines.is_some();
        let handicap = handicap.filter(|_| !is_analysis && game.stones().next().is_some());
        let is_restricted = limits.restricts_root() || bans.is_some();
        let lines = limits.lines.or(handicap.map(Handicap::lines)).or(is_restricted.then_some(1));
        let shortlist = lines.and_then(|lines| {
            Shortlist::new(position, glance.choice.line[0], lines, |board, cell| {
                limits.allows(cell.into()) && !bans.as_ref().is_some_and(|bans| bans.bar(board, cell))
            })
        });
        let is_forced = !is_analysis && shortlist.as_ref().map_or(glance.is_forced, Shortlist::is_forced);
        let node_limits = [limits.nodes, handicap.map(Handicap::nodes), is_forced.then_some(MOST_FORCED_NODES)];
        Some(Self {
            fallback: glance.choice,
            is_final: glance.is_final && shortlist.is_none(),
            is_forced,
            shortlist,
            bans,
            handicap,
            budget: Budget::new(limits.move_time, limits.clock, game.moves_left()),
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
