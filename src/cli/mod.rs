//! The command line.

mod analyze;
mod bench;
mod common;
mod diagram;
mod input;
mod openings;
mod output;
mod play;
mod position;
mod puzzles;
mod review;
mod solve;
mod words;

#[cfg(feature = "unstable")]
pub use common::parse_size;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::{Network, Options};

/// A Gomoku, Renju and Caro engine. With no command it speaks the piskvork protocol.
#[derive(Parser)]
#[command(name = "pbrain-pentad", version = version(), after_help = EXAMPLE)]
struct Arguments {
    /// Search threads. A manager's `INFO thread_num` overrides it
    #[arg(long, env = "PENTAD_THREADS", default_value_t = 1, value_parser = common::thread_count)]
    threads: usize,

    /// Play with a network that the trainer wrote, instead of the built-in one
    #[arg(long, global = true, value_name = "FILE")]
    network: Option<PathBuf>,

    /// Yixin-Board passes this. The engine always reads and writes UTF-8.
    #[arg(long, hide = true)]
    force_utf8: bool,

    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLE: &str = "Example:\n  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-pentad";

#[derive(Subcommand)]
enum Command {
    /// Show the best moves of a position, with their scores and lines
    Analyze(analyze::Arguments),
    /// Prove that a position is won or lost
    Solve(solve::Arguments),
    /// Deal near-even openings
    Openings(openings::Arguments),
    /// Print the day's puzzles
    Puzzles(puzzles::Arguments),
    /// Score every move of saved games, and mark the mistakes
    Review(review::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Search fixed positions to a fixed depth, and print the nodes and the speed
    Bench(bench::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // The shells of Windows leave `*.sgf` to the program.
    match Arguments::parse_from(wild::args_os()).run() {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has gone, which is an ordinary way to end.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // With no stderr there is nobody left to tell.
            let _ = writeln!(io::stderr(), "error: {}", words::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

impl Arguments {
    fn run(self) -> Result<()> {
        let load =
            |path: PathBuf| Network::load(&path).with_context(|| format!("cannot use the network {}", path.display()));
        let network = self.network.map(load).transpose()?.unwrap_or_default();
        let options = Options::new().network(network).threads(self.threads);
        let Some(command) = self.command else {
            return Ok(crate::serve(io::stdin().lock(), io::stdout(), options)?);
        };
        let out = &mut io::stdout().lock();
        match command {
            Command::Analyze(analyze) => analyze.run(options, out),
            Command::Solve(solve) => solve.run(options, out),
            Command::Openings(openings) => openings.run(options, out),
            Command::Puzzles(puzzles) => puzzles.run(options, out),
            Command::Review(review) => review.run(options, out),
            Command::Play(play) => play.run(options, out),
            Command::Bench(bench) => bench.run(options, out),
        }
    }
}

fn version() -> String {
    format!("{}, network {}", env!("CARGO_PKG_VERSION"), Network::default())
}
