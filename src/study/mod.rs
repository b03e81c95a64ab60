//! What is built on the engine for those who study: analyses, proofs, puzzles and reviews. It prints nothing.

mod analysis;
pub mod puzzle;
pub mod review;
pub mod solve;

pub use analysis::Analysis;
