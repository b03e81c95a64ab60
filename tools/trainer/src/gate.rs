//! The match that a new network must win.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use arena::{EngineSpec, Limits, Match, Matchup, Status, Variant, read_openings};

use crate::header::League;

pub struct Gate(Match);

impl Gate {
    /// Each of `commands` runs an engine: the new one, and then the best so far.
    pub fn new(
        commands: [Vec<String>; 2],
        League { rule, size }: League,
        openings: &Path,
        games: u32,
        time: Duration,
        folder: &Path,
    ) -> Result<Self> {
        ensure!(games > 0 && games.is_multiple_of(2), "--match-games must be even, and not 0");
        let player = |(name, command): (&str, Vec<String>)| {
            let (program, args) = command.split_first().context("an engine needs a command")?;
            let limits = Limits { time: Some(time), ..Limits::default() };
            Ok(EngineSpec { name: name.into(), args: args.to_vec(), limits, ..EngineSpec::new(program) })
        };
        let engines = ["new", "best"].into_iter().zip(commands).map(player).collect::<Result<_>>()?;
        let variant = Variant { rule, size, draw_at: None };
        let mut settings = Match::new(engines, variant, read_openings(openings, variant)?, games, folder);
        settings.concurrency = NonZeroUsize::new(rayon::current_num_threads()).unwrap_or(NonZeroUsize::MIN);
        Ok(Self(settings))
    }

    /// Goes on from where it was stopped. `progress` is told the games played.
    pub fn play(&self, stop: &AtomicBool, mut progress: impl FnMut(usize)) -> Result<Matchup> {
        let summary = self.0.run(stop, |_, summary| progress(summary.played))?;
        ensure!(summary.status == Status::Finished, "stopped during the match: the same command goes on from here");
        summary.matchups.into_iter().next().context("the match has no result")
    }
}
