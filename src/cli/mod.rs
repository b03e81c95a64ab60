//! The command line.

mod bench;

use std::error::Error;
use std::io;

use clap::{Parser, Subcommand};
use pentad::Options;

/// A Gomoku, Renju and Caro engine. With no command it speaks the piskvork protocol.
#[derive(Parser)]
#[command(name = "pbrain-pentad", version, after_help = EXAMPLE)]
pub struct Arguments {
    /// Search threads, until the manager sends `INFO thread_num`
    #[arg(long, env = "PENTAD_THREADS", default_value_t = 1, value_parser = thread_count)]
    threads: usize,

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
        match self.command {
            None => Ok(pentad::serve(io::stdin().lock(), io::stdout(), Options::new().threads(self.threads))?),
            Some(Command::Bench(bench)) => bench.run(&mut io::stdout().lock()),
        }
    }
}

fn thread_count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=Options::MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number of threads from 1 to {}", Options::MAX_THREADS))
}
