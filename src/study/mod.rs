//! What is built on the engine for players: proofs, puzzles, reviews and levels. It prints nothing.

pub mod draw;
pub mod level;
pub mod puzzles;
pub mod review;
pub mod solve;
