//! Self-play, and the training of Pentad's network. `docs/training.md` is the manual.

mod calibration;
mod checkpoint;
mod dataset;
mod deal;
mod generation;
mod learner;
mod lines;
mod links;
mod model;
mod pass;
mod plot;
mod record;
mod sample;
mod selfplay;
mod shard;
mod spar;
mod train;
mod vector;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Self-play, and the training of Pentad's network
#[derive(Parser)]
struct Arguments {
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<NonZeroUsize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Let the engine play itself, and add the games to a file
    Selfplay(selfplay::Arguments),
    /// Learn a network from files of games
    Train(train::Arguments),
    /// Play, train, match the new network against the best, and keep the winner
    Generation(generation::Arguments),
    /// Be a player in a generation's match
    #[command(hide = true)]
    Engine { network: PathBuf },
    /// Play the games of `tools/teacher`, through stdin and stdout
    #[command(hide = true)]
    Spar(spar::Arguments),
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(Arguments { threads, command }: Arguments) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build_global()?;
    match command {
        Command::Selfplay(arguments) => selfplay::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Generation(arguments) => generation::run(&arguments),
        Command::Spar(arguments) => spar::run(&arguments),
        Command::Engine { network } => {
            Ok(pentad::serve(io::stdin().lock(), io::stdout(), selfplay::options(Some(&network))?)?)
        }
    }
}
