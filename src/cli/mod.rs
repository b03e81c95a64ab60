//! The command line.

mod analyze;
mod bench;
mod common;
mod input;
mod openings;
mod output;
mod play;
mod position;
mod puzzles;
mod review;
mod solve;
mod words;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use pentad::{Network, Options};

/// A Gomoku, Renju and Caro engine. With no command it speaks the piskvork protocol.
#[derive(Parser)]
#[command(name = "pbrain-pentad", version = version(), after_help = EXAMPLE)]
struct Cli {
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
    command: Option<CliCommand>,
}

const EXAMPLE: &str = "Example:\n  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-pentad";

#[derive(Subcommand)]
enum CliCommand {
    /// Show the best moves of a position, with their scores and lines
    Analyze(analyze::AnalyzeArgs),
    /// Prove that a position is won or lost
    Solve(solve::SolveArgs),
    /// Deal near-even openings
    Openings(openings::OpeningsArgs),
    /// Print the day's puzzles
    Puzzles(puzzles::PuzzlesArgs),
    /// Score every move of saved games, and mark the mistakes
    Review(review::ReviewArgs),
    /// Play a game in the terminal
    Play(play::PlayArgs),
    /// Search fixed positions to a fixed depth, and print the nodes and the speed
    Bench(bench::BenchArgs),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // The shells of Windows leave `*.sgf` to the program.
    match Cli::parse_from(wild::args_os()).run() {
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

impl Cli {
    fn run(self) -> Result<()> {
        let load =
            |path: PathBuf| Network::load(&path).with_context(|| format!("cannot use the network {}", path.display()));
        let network = self.network.map(load).transpose()?.unwrap_or_default();
        let options = Options::new().network(network).threads(self.threads);
        let Some(command) = self.command else {
            let ponders = std::env::var("PENTAD_PONDER").is_ok_and(|value| value.trim() == "1");
            return Ok(pentad::serve(io::stdin().lock(), io::stdout(), options.pondering(ponders))?);
        };
        let out = &mut io::stdout().lock();
        match command {
            CliCommand::Analyze(analyze) => analyze.run(options, out),
            CliCommand::Solve(solve) => solve.run(options, out),
            CliCommand::Openings(openings) => openings.run(options, out),
            CliCommand::Puzzles(puzzles) => puzzles.run(options, out),
            CliCommand::Review(review) => review.run(options, out),
            CliCommand::Play(play) => play.run(options, out),
            CliCommand::Bench(bench) => bench.run(options, out),
        }
    }
}

fn version() -> String {
    format!("{}, network {}", env!("CARGO_PKG_VERSION"), Network::default())
}
