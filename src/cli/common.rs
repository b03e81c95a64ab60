//! The options that every study command takes, and its progress bar.

use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{Limits, Options, Rule, Size};

#[derive(clap::Args)]
pub struct Common {
    /// freestyle (the default), standard, renju, caro5 or caro6
    #[arg(long)]
    pub rule: Option<Rule>,

    /// The board, as 15 or as 15x12, from 5 to 22 a side. The default is 15, and 11 for puzzles
    #[arg(long, value_parser = parse_size)]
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

impl Common {
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size::USUAL)
    }

    /// The limits that the user gave, or `usual` if there are none.
    pub fn limits(&self, usual: Limits) -> Limits {
        if self.time.is_none() && self.nodes.is_none() {
            return usual;
        }
        let timed = self.time.map(Duration::from_millis).into_iter().fold(Limits::new(), Limits::move_time);
        self.nodes.into_iter().fold(timed, Limits::nodes)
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

/// Reads `15` or `15x12`.
pub fn parse_size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().context("expected a size such as 15 or 15x12");
    Ok(Size::new(side(width)?, side(height)?)?)
}
