//! The half of the trainer that knows the board: games, stores, features and gradients.
//!
//! It is the Python module `trainer.native`. `docs/training.md` is the manual.
#![cfg_attr(not(feature = "python"), allow(dead_code, reason = "only the Python module calls it"))]

mod deal;
mod explore;
mod features;
mod frame;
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
mod sample;
mod selfplay;
mod shard;
mod shuffle;
mod store;
mod tables;
mod tape;
mod tree;
mod tree_play;
