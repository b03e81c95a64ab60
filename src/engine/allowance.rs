//! One move's limits, shared among many small searches.

use web_time::{Duration, Instant};

use super::Limits;
use crate::game::{Game, Point};
use crate::search::TimeBudget;

/// What is left of the limits of one move. It is handed out in nodes, so that searches that are
/// compared get equal effort however busy the machine is.
pub struct Allowance {
    whole: Limits,
    start: Instant,
    /// When the searches stop, counted from `start`.
    time: Option<Duration>,
    spent: u64,
}

impl Allowance {
    /// For a choice that has no limit of time or nodes, and yet must end: a few seconds' work.
    const USUAL_NODES: u64 = 2_000_000;
    /// The speed that is assumed until one has been measured.
    const ASSUMED_SPEED: (u64, Duration) = (700, Duration::from_millis(1));

    /// The whole of `limits`, for a choice in `game`.
    pub fn new(limits: &Limits, game: &Game) -> Self {
        let hard = |budget: Option<TimeBudget>| Some(budget?.hard);
        // The most that a move may take from the clock is four usual shares.
        let move_time =
            limits.move_time.into_iter().chain(hard(limits.budget(None, game.moves_left())).map(|most| most / 4)).min();
        let mut whole = limits.clone();
        (whole.move_time, whole.nodes) = (move_time, limits.nodes.or(move_time.is_none().then_some(Self::USUAL_NODES)));
        let start = limits.start.unwrap_or_else(Instant::now);
        Self { whole, start, time: hard(TimeBudget::new(move_time, None, game.moves_left())), spent: 0 }
    }

    /// The nodes that are left, or as many as should fit in the time that is left.
    pub fn nodes_left(&self) -> u64 {
        let by_time = self.time.map(|time| {
            let elapsed = self.start.elapsed();
            let (nodes, per) =
                if self.spent < Self::ASSUMED_SPEED.0 { Self::ASSUMED_SPEED } else { (self.spent, elapsed) };
            let fit = time.saturating_sub(elapsed).as_micros().saturating_mul(nodes.into()) / per.as_micros().max(1);
            u64::try_from(fit).unwrap_or(u64::MAX)
        });
        let by_count = self.whole.nodes.map(|nodes| nodes.saturating_sub(self.spent));
        let stopped = self.is_stopped().then_some(0);
        [by_time, by_count, stopped].into_iter().flatten().min().unwrap_or(0)
    }

    /// Limits for a search of any position, with `nodes` at most.
    pub fn share(&self, nodes: u64) -> Limits {
        let mut share =
            Limits::new().nodes(nodes.min(self.nodes_left())).since(self.start).stop_on(self.whole.signal.clone());
        (share.move_time, share.depth) = (self.whole.move_time, self.whole.depth);
        share
    }

    /// Whether the caller has asked for an end.
    pub fn is_stopped(&self) -> bool {
        self.whole.is_stopped()
    }

    /// The nodes so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Records the nodes that a search took.
    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Whether the limits let the side to move in `game` choose `point`.
    pub fn permits(&self, game: &Game, point: Point) -> bool {
        self.whole.allows(point)
            && !self.whole.banned_points.contains(&(game.to_move(), point))
            && !self.whole.banned_lines.iter().any(|line| line == &[point])
    }
}
