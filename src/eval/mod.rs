//! The value of a position and the promise of each move, from a small network.

mod accumulator;
mod classes;
mod evaluation;
pub mod features;
mod graph;
mod head;
mod matrix;
mod network;
pub mod nodes;
mod position;
mod score;
mod simd;
mod uncertainty;
pub mod weights;

pub use evaluation::Evaluation;
pub use network::{Network, NetworkError};
pub use position::Position;
pub use score::Score;
pub use simd::Simd;
pub use uncertainty::{Estimate, Uncertainty};
#[cfg(feature = "unstable")]
pub use {
    classes::{ClassPair, is_node},
    network::NetworkFile,
    simd::{Block, CHANNELS},
};
