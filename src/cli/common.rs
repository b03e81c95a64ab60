//! The options that every study command takes, and its progress bar.

use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use pentad::database::League;
use pentad::{Limits, Options, Rule, Size};

#[derive(clap::Args)]
pub struct CommonArgs {
    /// freestyle (the default), standard, renju, caro5 or caro6
    #[arg(long)]
    pub rule: Option<Rule>,

    /// The board, as 15 or as 15x12, from 5 to 22 a side. The default is 15, and 11 for puzzles
    #[arg(long)]
    pub size: Option<Size>,

    /// Milliseconds for each search
    #[arg(long, value_name = "MS")]
    pub time: Option<u64>,

    /// Nodes for each search. With one thread and no --time, the result is the same on every run
    #[arg(long)]
    pub nodes: Option<u64>,

    /// Search threads [default: 1, or PENTAD_THREADS]
    #[arg(long, value_parser = thread_count)]
    pub threads: Option<usize>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl CommonArgs {
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size::STANDARD)
    }

    /// Whether a part of a database has the rule and the size that were given.
    pub fn admits(&self, league: &League) -> bool {
        self.rule.is_none_or(|rule| rule == league.rule) && self.size.is_none_or(|size| size == league.size)
    }

    /// The limits that the user gave, if there are any.
    pub fn limits(&self) -> Option<Limits> {
        let timed = self.time.map(|time| Limits::new().move_time(Duration::from_millis(time)));
        self.nodes.into_iter().fold(timed, |limits, nodes| Some(limits.unwrap_or_default().nodes(nodes)))
    }

    pub fn options(&self, options: Options) -> Options {
        self.threads.into_iter().fold(options, Options::threads)
    }
}

/// A bar on stderr if that is a terminal, which goes away when it is dropped. With no `length` it
/// shows the time taken and a message.
pub fn progress(length: Option<usize>, unit: &str) -> Result<ProgressBar> {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length as u64), format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left")),
        None => (ProgressBar::no_length(), format!("{{elapsed}} {unit} {{wide_msg}}")),
    };
    Ok(bar.with_style(ProgressStyle::with_template(&template)?))
}

pub fn thread_count(text: &str) -> Result<usize> {
    let count = text.trim().parse().ok().filter(|count| (1..=Options::MAX_THREADS).contains(count));
    count.with_context(|| format!("expected a number of threads from 1 to {}", Options::MAX_THREADS))
}

/// Shows the time that `work` is taking.
pub fn working<T>(what: &str, work: impl FnOnce() -> T) -> Result<T> {
    let bar = progress(None, what)?;
    bar.enable_steady_tick(Duration::from_millis(250));
    Ok(work())
}
