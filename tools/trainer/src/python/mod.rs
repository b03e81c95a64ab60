//! The module `trainer.native`. `trainer/native.pyi` declares it.

mod batch;
mod engine;
mod games;
mod migrate;
mod student;
mod teacher;

use pyo3::prelude::*;

#[pymodule]
mod native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::engine::{Gate, serve};
    #[pymodule_export]
    use super::games::{Questions, SelfPlayer, Shard};
    #[pymodule_export]
    use super::migrate::{answer_with_lines, convert_answers};
    #[pymodule_export]
    use super::student::{Epoch, ShuffleBuffer, Store, layout, network_bytes, network_weights};
    #[pymodule_export]
    use super::teacher::{ReplayBuffer, TreeGames};

    #[pymodule_export]
    const NODE_CEILING: i16 = pentad::unstable::weights::NODE_CEILING;
    #[pymodule_export]
    const REGIONS: usize = pentad::unstable::features::REGIONS;
    #[pymodule_export]
    const POOL_DIVISOR: i16 = pentad::unstable::weights::POOL_DIVISOR;

    #[pyo3::pyfunction]
    fn threads() -> usize {
        rayon::current_num_threads()
    }

    /// Must come before any work.
    #[pyo3::pyfunction]
    fn set_threads(threads: usize) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}
