//! The Python module `pentad._native`. `python/pentad/_native.pyi` declares it, and `docs/python.md` is the manual.
#![cfg(feature = "python")]

mod arrays;
mod batch;
mod convert;
mod engine;
mod game;
mod picture;
mod record;
mod study;
mod training;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::engine::{Engine, Report, Variation};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::record::{Record, parse, read};
    #[pymodule_export]
    use super::study::{Puzzle, puzzles, review, solve};
    #[pymodule_export]
    use super::training::TrainingData;
}
