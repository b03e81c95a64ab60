//! The value of a position and the promise of each move, from a small network.

pub mod features;
pub mod layers;
mod lines;
mod network;
mod position;
mod score;
mod simd;

pub use network::{Network, NetworkError};
pub use position::Position;
pub use score::Score;
pub use simd::Simd;
