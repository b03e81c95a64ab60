//! How an engine keeps to its time.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::clock::Clock;
use crate::{EngineSpec, ForfeitKind, GameRecord};

/// One engine's use of time, over its moves and its decisions in openings.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct EngineTimes {
    /// Its name.
    pub engine: String,
    /// The answers that it gave in time.
    pub moves: u32,
    /// Their mean.
    pub mean_ms: f64,
    /// The longest.
    pub longest_ms: u32,
    /// The answers that went beyond its limit, within the tolerance or not.
    pub overruns: u32,
}

impl EngineTimes {
    pub(crate) fn add(&mut self, game: &GameRecord, spec: &EngineSpec) {
        let mut clock = Clock::new(crate::Limits { tolerance: Some(Duration::ZERO), ..spec.limits });
        for time_ms in game.times_of(&spec.name) {
            let spent = Duration::from_millis(time_ms.into());
            self.overruns += u32::from(clock.allowance().is_some_and(|allowance| spent > allowance));
            clock.charge(spent);
            self.moves += 1;
            self.mean_ms += (f64::from(time_ms) - self.mean_ms) / f64::from(self.moves);
            self.longest_ms = self.longest_ms.max(time_ms);
        }
        let is_on_time = game.forfeit.as_ref().is_some_and(|forfeit| forfeit.fault == ForfeitKind::Time);
        self.overruns += u32::from(is_on_time && game.loser() == Some(&spec.name));
    }
}

impl fmt::Display for EngineTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, moves, mean_ms, longest_ms, overruns } = self;
        write!(f, "{engine} time: mean {mean_ms:.1} ms in {moves} moves, longest {longest_ms} ms, overruns {overruns}")
    }
}
