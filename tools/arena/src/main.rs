//! Matches between piskvork engines.

mod cli;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use arena::Status;
use signal_hook::consts::TERM_SIGNALS;

/// Games between two running results.
const REPORT_EVERY: usize = 10;
/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        warn(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let settings = cli::parse()?;
    let fresh_games = settings.games_before_repeats();
    if settings.opening.is_none() && settings.games as usize > fresh_games {
        warn(format_args!(
            "warning: the openings repeat after {fresh_games} games, and repeated games make the interval too narrow"
        ));
    }

    let summary = settings.run(&*stop_on_signal()?, |game, summary| {
        show(format_args!("[{}/{}] {game}", summary.played, summary.planned));
        if summary.played.is_multiple_of(REPORT_EVERY) && summary.status == Status::Unfinished {
            show(summary);
        }
    })?;
    show(&summary);
    if summary.status == Status::Finished {
        return Ok(ExitCode::SUCCESS);
    }
    warn("Stopped. The same command goes on from here.");
    Ok(INTERRUPTED.into())
}

fn stop_on_signal() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::default();
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    // A closed terminal must not orphan the engines, while a match under `nohup` must go on.
    #[cfg(unix)]
    if io::IsTerminal::is_terminal(&io::stdout()) {
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stop))?;
    }
    Ok(stop)
}

/// Unlike `println!`, survives a closed pipe: the results are on disk anyway.
fn show(text: impl Display) {
    _ = writeln!(io::stdout(), "{text}");
}

fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
