//! Tunes the search, and prints the values for `src/search/params.rs`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use native::{League, Tuning};
use pentad::unstable::TUNABLES;
use pentad::{Network, Rule, Size};

const PAIRS_BETWEEN_REPORTS: u32 = 100;

/// Tunes the search's parameters on pairs of games, on all cores
#[derive(Parser)]
struct Arguments {
    /// Pairs of games to play
    #[arg(long, default_value_t = 5_000)]
    pairs: u32,
    /// Milliseconds a move
    #[arg(long, default_value_t = 25)]
    time: u64,
    /// Decides the openings and the perturbations
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// A network to play with, instead of the built-in one
    #[arg(long)]
    network: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { pairs, time, seed, network } = Arguments::parse();
    let league = |(rule, side)| Size::new(side, side).map(|size| League { rule, size });
    let leagues = [(Rule::Freestyle, 15), (Rule::Freestyle, 20), (Rule::Standard, 15), (Rule::Renju, 15)].map(league);
    let tuning = Tuning {
        network: network.map(Network::load).transpose()?.unwrap_or_default(),
        leagues: leagues.into_iter().collect::<Result<_, _>>()?,
        move_time: Duration::from_millis(time),
        seed,
    };
    tuning.run(pairs, |played, values| {
        if played.is_multiple_of(PAIRS_BETWEEN_REPORTS) || played == pairs {
            let named = TUNABLES.iter().zip(values).map(|(tunable, value)| format!("{}={value}", tunable.name));
            println!("{played} pairs: {}", named.collect::<Vec<_>>().join(" "));
        }
    })
}
