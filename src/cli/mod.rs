//! The command line.

mod advise;
mod analyze;
mod bench;
mod common;
mod database;
mod db;
mod failures;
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

use anyhow::{Context, Result, ensure};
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

    /// With no command, play from this database and keep it, as if the GUI had opened it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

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
    /// Say what to do under an opening rule
    Advise(advise::AdviseArgs),
    /// Import, export, show or grow a position database
    Db(db::DbArgs),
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
            let database = self.db.map(|path| database::open(&path, None)).transpose()?;
            return Ok(pentad::serve_with(io::stdin().lock(), io::stdout(), options.pondering(ponders), database)?);
        };
        ensure!(self.db.is_none(), "give --db after the command");
        let out = &mut io::stdout().lock();
        match command {
            CliCommand::Analyze(analyze) => analyze.run(options, out),
            CliCommand::Solve(solve) => solve.run(options, out),
            CliCommand::Advise(advise) => advise.run(options, out),
            CliCommand::Db(db) => db.run(options, out),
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
