//! The limits and options that the INFO lines add up to.

use std::time::Duration;

use super::coordinates::Dialect;
use super::setting::{Detail, Setting};
use crate::engine::{Limits, Options};
use crate::game::Rule;

/// All the settings so far. They outlast START and RESTART.
#[derive(Default)]
pub struct Settings {
    pub options: Options,
    pub dialect: Dialect,
    pub max_moves: Option<usize>,
    pub detail: Detail,
    rule_mask: u8,
    move_time: Option<Duration>,
    game_time: Option<Duration>,
    time_left: TimeLeft,
    increment: Duration,
    depth: Option<u32>,
    nodes: Option<u64>,
}

/// What remains of the game clock.
#[derive(Clone, Copy, Default)]
enum TimeLeft {
    #[default]
    All,
    /// As the client said, since our last move.
    Told(Duration),
    /// By our own count, for a client that does not say.
    Counted(Duration),
}

impl Settings {
    /// For a client that sets no limit at all.
    const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
    /// What a manager sends as the time left when there is no clock.
    const ENDLESS: Duration = Duration::from_millis(i32::MAX as u64);
    /// The move and game times that Yixin-Board sends when there is no clock.
    const YIXIN_ENDLESS: [Option<Duration>; 2] = [Some(Duration::from_secs(2_000)), Some(Duration::from_secs(100_000))];

    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::MoveTime(time) => self.move_time = Some(time),
            Setting::GameTime(time) => {
                self.game_time = time;
                self.reset_clock();
            }
            Setting::TimeLeft(time) => self.time_left = TimeLeft::Told(time),
            Setting::Increment(time) => self.increment = time,
            Setting::Depth(plies) => self.depth = plies,
            Setting::Nodes(nodes) => self.nodes = nodes,
            Setting::MaxMoves(stones) => self.max_moves = stones,
            Setting::ProcessBytes(bytes) => self.options = self.options.clone().process_bytes(bytes),
            Setting::TableBytes(bytes) => self.options = self.options.clone().table_bytes(bytes),
            Setting::Threads(threads) => self.options = self.options.clone().threads(threads),
            Setting::RuleMask(mask) => self.rule_mask = mask,
            Setting::Detail(detail) => self.detail = detail,
            Setting::Pondering(on) => self.options = self.options.clone().pondering(on),
            Setting::Strength(strength) => self.options = self.options.clone().strength(strength),
            Setting::Variety(on) => self.options = self.options.clone().variety(on),
            Setting::Seed(seed) => self.options = self.options.clone().seed(seed),
            // The session keeps the database.
            Setting::UseDatabase(_) | Setting::ReadOnlyDatabase(_) => {}
        }
    }

    /// Weakened play would be no longer weak with a table full of deep results.
    pub fn ponders(&self) -> bool {
        self.options.pondering && !self.options.is_weakened()
    }

    /// Whether a request for a move is one to analyse until stopped, as at Yixin-Board's unlimited level.
    pub fn analyses(&self) -> bool {
        self.is_yixin_endless() && self.nodes.is_none() && !self.options.is_weakened()
    }

    fn is_yixin_endless(&self) -> bool {
        self.dialect == Dialect::Yixin && [self.move_time, self.game_time] == Self::YIXIN_ENDLESS
    }

    /// The bit for a continuous game needs nothing of the engine: its dead stones come with BOARD.
    pub fn rule(&self) -> Rule {
        let (exact, renju, caro) = (self.rule_mask & 1 != 0, self.rule_mask & 4 != 0, self.rule_mask & 8 != 0);
        match (caro, exact) {
            _ if renju || (self.dialect == Dialect::Yixin && self.rule_mask == 2) => Rule::Renju,
            (true, true) => Rule::Caro5,
            (true, false) => Rule::Caro6,
            (false, true) => Rule::Standard,
            (false, false) => Rule::Freestyle,
        }
    }

    /// Drops our own count of the clock. What the client has just said still holds.
    pub fn reset_clock(&mut self) {
        if let TimeLeft::Counted(_) = self.time_left {
            self.time_left = TimeLeft::All;
        }
    }

    /// Gives the whole of the game's time again, for a new game whose client says nothing of the clock.
    pub fn restart_clock(&mut self) {
        if self.game_time.is_some() {
            self.time_left = TimeLeft::All;
        }
    }

    /// Charges a move to the clock, unless the client has spoken since it was asked for.
    pub fn charge(&mut self, time: Duration) {
        if let TimeLeft::Counted(left) = &mut self.time_left {
            *left = left.saturating_sub(time).saturating_add(self.increment);
        }
    }

    /// The limits for a move that is asked for now. From here the clock runs by our own count.
    pub fn start_move(&mut self) -> Limits {
        let left = match self.time_left {
            TimeLeft::All => self.game_time,
            TimeLeft::Told(left) | TimeLeft::Counted(left) => Some(left).filter(|&left| left < Self::ENDLESS),
        };
        self.time_left = left.map_or(TimeLeft::All, TimeLeft::Counted);
        let (move_time, clock) = match (self.move_time, left) {
            _ if self.is_yixin_endless() => (None, None),
            (None, None) if self.depth.is_none() && self.nodes.is_none() => (Some(Self::DEFAULT_MOVE_TIME), None),
            times => times,
        };
        let limits = move_time.into_iter().fold(Limits::new(), Limits::move_time);
        let limits = clock.into_iter().fold(limits, Limits::clock).increment(self.increment);
        let limits = self.depth.into_iter().fold(limits, Limits::depth);
        self.nodes.into_iter().fold(limits, Limits::nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_count_of_the_clock_gains_the_increment() {
        let mut settings = Settings::default();
        for line in ["timeout_match 1000", "time_increment 300"] {
            settings.apply(Setting::parse(line).unwrap().unwrap());
        }
        let _ = settings.start_move();
        settings.charge(Duration::from_millis(100));
        assert!(matches!(settings.time_left, TimeLeft::Counted(left) if left == Duration::from_millis(1_200)));
    }
}
