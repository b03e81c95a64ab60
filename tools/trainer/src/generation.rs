//! `generation`: play, train, match the new network against the best, and keep the winner.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use arena::{EngineSpec, Limits, Match, Matchup, Status, Variant, read_openings};
use pentad::{Rule, Size};
use signal_hook::consts::TERM_SIGNALS;

use crate::checkpoint::write_atomically;
use crate::deal::random;
use crate::model::Model;
use crate::{selfplay, train};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of all generations. Its `best.net` plays the games; if there is none, one with
    /// random weights is made
    #[arg(long)]
    folder: PathBuf,
    /// Openings for the match, which is freestyle on 15x15
    #[arg(long)]
    openings: PathBuf,
    /// Games in the match
    #[arg(long, default_value_t = 400)]
    match_games: u32,
    /// Milliseconds a move in the match
    #[arg(long, default_value_t = 20)]
    match_time: u64,
    /// Train on the games of this many generations, the newest included
    #[arg(long, default_value = "4")]
    window: NonZeroUsize,
    #[command(flatten)]
    play: selfplay::Play,
    #[command(flatten)]
    recipe: train::Recipe,
}

/// Runs the first generation that has no verdict yet. Each step goes on from where a kill left it.
pub fn run(arguments: &Arguments) -> Result<()> {
    let variant = Variant { rule: Rule::Freestyle, size: Size::square(15)?, draw_at: None };
    // What the match needs is checked before hours go into the games.
    let openings = read_openings(&arguments.openings, variant)?;
    ensure!(
        arguments.match_games > 0 && arguments.match_games.is_multiple_of(2),
        "--match-games must be even, and not 0"
    );
    fs::create_dir_all(&arguments.folder).with_context(|| format!("cannot make {}", arguments.folder.display()))?;
    let folder = std::path::absolute(&arguments.folder)?;
    let file = |number: u32, kind: &str| folder.join(format!("generation-{number}.{kind}"));
    let number = (1..).find(|&number| !file(number, "verdict").exists()).context("too many generations")?;

    let (best, new) = (folder.join("best.net"), file(number, "net"));
    if !best.exists() {
        write_atomically(&best, &Model::random(&mut random(0, 0)).quantise(false).encode("random"))?;
    }
    eprintln!("generation {number}");
    let (out, play) = (file(number, "games"), arguments.play.clone());
    selfplay::run(&selfplay::Arguments { out, seed: number, network: Some(best.clone()), play })?;

    let files = (1..=number).rev().take(arguments.window.get()).map(|number| file(number, "games")).collect();
    train::run(&train::Arguments { files, out: new.clone(), seed: number, from: None, recipe: arguments.recipe })?;

    let engines = vec![arguments.player("new", &new)?, arguments.player("best", &best)?];
    let matchup = play_match(Match::new(engines, variant, openings, arguments.match_games, file(number, "match")))?;
    let is_better = matchup.wins > matchup.losses;
    if is_better {
        write_atomically(&best, &fs::read(&new)?)?;
    }
    let verdict = format!("{matchup}\ngeneration {number} is {}\n", if is_better { "kept" } else { "dropped" });
    eprint!("{verdict}");
    write_atomically(&file(number, "verdict"), verdict.as_bytes())
}

impl Arguments {
    fn player(&self, name: &str, network: &Path) -> Result<EngineSpec> {
        Ok(EngineSpec {
            name: name.into(),
            args: vec!["engine".into(), network.display().to_string()],
            limits: Limits { time: Some(Duration::from_millis(self.match_time)), ..Limits::default() },
            ..EngineSpec::new(std::env::current_exe()?)
        })
    }
}

fn play_match(mut settings: Match) -> Result<Matchup> {
    // The engines have process groups of their own, so Ctrl-C must go through the arena.
    let stop = Arc::<AtomicBool>::default();
    TERM_SIGNALS.iter().try_for_each(|&signal| signal_hook::flag::register(signal, Arc::clone(&stop)).map(drop))?;
    settings.concurrency = NonZeroUsize::new(rayon::current_num_threads()).unwrap_or(NonZeroUsize::MIN);
    let bar = indicatif::ProgressBar::new(settings.games.into());
    let summary = settings.run(&stop, |_, summary| bar.set_position(summary.played as u64))?;
    bar.finish_and_clear();
    ensure!(summary.status == Status::Finished, "stopped during the match: the same command goes on from here");
    summary.matchups.into_iter().next().context("the match has no result")
}
