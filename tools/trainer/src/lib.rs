//! The half of the trainer that knows the board: games, stores, features and gradients.
//!
//! It is the Python module `trainer.native`. `docs/training.md` is the manual.
#![cfg_attr(not(feature = "python"), allow(dead_code, reason = "only the Python module calls it"))]

#[cfg(any(test, feature = "tune"))]
mod adjudication;
mod deal;
mod explore;
mod features;
mod frame;
#[cfg(feature = "python")]
mod gate;
mod header;
mod labels;
mod loss;
mod migrate;
mod model;
mod planes;
#[cfg(feature = "python")]
mod python;
mod quantise;
mod questions;
mod record;
mod replay;
mod rescore;
mod sample;
mod selfplay;
mod shard;
mod shuffle;
#[cfg(feature = "tune")]
mod spsa;
mod store;
mod tables;
mod tape;
mod tree;
mod tree_play;

pub use header::League;
pub use sample::Sample;
#[cfg(feature = "tune")]
pub use spsa::Tuning;

/// The positions in files of games or labels, a record at a time, in an order that `seed` decides. They are those that
/// the trainer learns from, or with `held_out` the others.
pub fn read_samples(
    paths: &[std::path::PathBuf],
    held_out: bool,
    seed: u32,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Vec<Sample>>> + use<>> {
    let [learned, others] = store::Store::open(paths)?;
    Ok(if held_out { others } else { learned }.shuffled(deal::random(seed, 0)))
}
