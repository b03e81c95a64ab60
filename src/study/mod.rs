//! What is built on the engine for those who study: analyses, proofs, puzzles, reviews and a book. It prints nothing.

mod analysis;
mod book;
mod expand;
pub mod puzzle;
pub mod review;
pub mod solve;

pub use analysis::Analysis;
pub use expand::Expansion;
