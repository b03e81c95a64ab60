//! One engine's time in one game.

use std::time::Duration;

use crate::Limits;
use crate::settings::UNLIMITED;

pub struct Clock {
    limits: Limits,
    /// The game's time with the increments earned so far.
    granted: Option<Duration>,
    used: Duration,
}

impl Clock {
    pub fn new(limits: Limits) -> Self {
        Self { limits, granted: limits.clock, used: Duration::ZERO }
    }

    /// What the engine is told it has left.
    pub fn left(&self) -> Duration {
        self.granted.map_or(UNLIMITED, |granted| granted.saturating_sub(self.used).min(UNLIMITED))
    }

    /// The longest that the next move may take. The game's tolerance is given once, not for each move.
    pub fn allowance(&self) -> Option<Duration> {
        let for_move = self.limits.time.map(|time| time + self.limits.tolerance());
        let for_game = self.granted.map(|granted| (granted + self.limits.tolerance()).saturating_sub(self.used));
        for_move.into_iter().chain(for_game).min()
    }

    pub fn charge(&mut self, spent: Duration) {
        self.used += spent;
        self.granted = self.granted.map(|granted| granted + self.limits.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_limit_binds_and_the_tolerance_runs_out() {
        let ms = Duration::from_millis;
        let limits = Limits {
            time: Some(ms(500)),
            clock: Some(ms(900)),
            increment: ms(10),
            tolerance: Some(ms(100)),
            ..Limits::default()
        };
        let mut clock = Clock::new(limits);
        assert_eq!((clock.left(), clock.allowance()), (ms(900), Some(ms(600))));
        clock.charge(ms(600));
        assert_eq!((clock.left(), clock.allowance()), (ms(310), Some(ms(410))));
        clock.charge(ms(400));
        assert_eq!((clock.left(), clock.allowance()), (ms(0), Some(ms(20))));
    }
}
