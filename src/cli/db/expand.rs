//! `db expand`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use pentad::database::Known;
use pentad::{Engine, Expansion, Limits, Options};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::choose_league;
use crate::cli::common::{CommonArgs, progress};
use crate::cli::database::{open, save, table};
use crate::cli::position::PositionArgs;
use crate::cli::words::write_json;

const USUAL_TIME_MS: u64 = 60_000;
/// For each position, unless the user says: so many for each millisecond of the whole run, within these bounds.
const NODES_PER_MS: u64 = 5;
const NODES: std::ops::RangeInclusive<u64> = 20_000..=2_000_000;

#[derive(clap::Args)]
#[command(
    after_help = "--time is for the whole run, 60000 ms by default, and --nodes for each position. Ctrl-C saves and \
    stops, and the same command goes on from there."
)]
pub struct ExpandArgs {
    /// The database, which is created if need be
    #[arg(value_name = "DB")]
    path: PathBuf,

    /// Stop after so many searches
    #[arg(long, value_name = "N")]
    searches: Option<usize>,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Serialize)]
struct Expanded {
    searches: usize,
    positions: usize,
    /// Nothing is left to search.
    finished: bool,
    #[serde(flatten)]
    known: Known,
}

impl ExpandArgs {
    pub fn run(mut self, options: Options, out: &mut impl Write) -> Result<()> {
        let mut database = open(&self.path, self.position.encoding())?;
        choose_league(&mut self.common, &database, true)?;
        let (game, is_stopped) = (self.position.game(&self.common)?, Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends the program at once.
            signal_hook::flag::register_conditional_default(signal, is_stopped.clone())?;
            signal_hook::flag::register(signal, is_stopped.clone())?;
        }
        let time_ms = self.common.time.unwrap_or(USUAL_TIME_MS);
        let nodes =
            self.common.nodes.unwrap_or(time_ms.saturating_mul(NODES_PER_MS).clamp(*NODES.start(), *NODES.end()));
        let (mut engine, mut expansion) = (Engine::new(self.common.options(options)), Expansion::new(game.clone()));

        let (start, bar, mut searches, mut finished) = (Instant::now(), progress(None, "expanding:")?, 0, false);
        let is_due = |searches| self.searches.is_none_or(|most| searches < most) && !is_stopped.load(Relaxed);
        while !finished && is_due(searches) && start.elapsed() < Duration::from_millis(time_ms) {
            finished = expansion.step(&mut database, &mut engine, &Limits::new().nodes(nodes))?.is_none();
            searches += usize::from(!finished);
            database.save_now_and_then()?;
            bar.set_message(format!("{searches} searches, {} positions", database.positions()));
        }
        bar.finish_and_clear();
        save(&mut database)?;

        let expanded = Expanded { searches, positions: database.positions(), finished, known: database.known(&game)? };
        if self.common.json {
            return Ok(write_json(out, &expanded)?);
        }
        let end = if finished { "; the position is decided" } else { "" };
        Ok(write!(out, "{searches} searches, {} positions{end}\n{}", expanded.positions, table(&expanded.known.moves))?)
    }
}
