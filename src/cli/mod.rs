//! The command line.

mod bench;

use std::error::Error;
use std::io;
use std::path::PathBuf;

use clap::{Parser, Subcommand};
use pentad::{Network, Options};

/// A Gomoku, Renju and Caro engine. With no command it speaks the piskvork protocol.
#[derive(Parser)]
#[command(name = "pbrain-pentad", version = version(), after_help = EXAMPLE)]
pub struct Arguments {
    /// Search threads, until the manager sends `INFO thread_num`
    #[arg(long, env = "PENTAD_THREADS", default_value_t = 1, value_parser = thread_count)]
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
    /// Search fixed positions to a fixed depth, and print the nodes and the speed
    Bench(bench::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<(), Box<dyn Error>> {
        let load = |path: PathBuf| {
            Network::load(&path).map_err(|error| format!("cannot use the network {}: {error}", path.display()))
        };
        let options = Options::new().network(self.network.map(load).transpose()?.unwrap_or_default());
        match self.command {
            None => Ok(pentad::serve(io::stdin().lock(), io::stdout(), options.threads(self.threads))?),
            Some(Command::Bench(bench)) => bench.run(options, &mut io::stdout().lock()),
        }
    }
}

fn version() -> String {
    format!("{}, network {}", env!("CARGO_PKG_VERSION"), Network::default())
}

fn thread_count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=Options::MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number of threads from 1 to {}", Options::MAX_THREADS))
}
