//! The engine's network: its files, and the stores that it learns from.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pentad::unstable::weights::TENSORS;
use pyo3::prelude::*;

use super::batch::{Batch, Floats, checked};
use super::games::{Questions, load_network};
use crate::deal::random;
use crate::quantise::{dequantise, quantise};
use crate::{shuffle, store};

#[pyfunction]
pub fn layout() -> Vec<(&'static str, Vec<usize>, i32)> {
    TENSORS.iter().map(|tensor| (tensor.name, tensor.shape(), tensor.one)).collect()
}

#[pyfunction]
pub fn network_weights(py: Python, path: Option<PathBuf>) -> Result<Floats> {
    Ok(dequantise(&load_network(path.as_deref())?).into_pyarray(py))
}

#[pyfunction]
pub fn network_bytes(name: &str, weights: PyReadonlyArray1<f32>) -> Result<Vec<u8>> {
    let weights = checked(&weights)?;
    ensure!(weights.iter().all(|weight| weight.is_finite()), "the weights are no longer numbers: lower --rate");
    Ok(quantise(name, weights).encode()?)
}

#[pyclass(frozen)]
pub struct Store(pub store::Store);

#[pymethods]
impl Store {
    #[staticmethod]
    fn open(paths: Vec<PathBuf>) -> Result<(Self, Self)> {
        store::Store::open(&paths).map(|stores| stores.map(Self).into())
    }

    fn __len__(&self) -> usize {
        self.0.samples() as usize
    }

    fn fingerprint(&self) -> u32 {
        self.0.fingerprint()
    }

    fn epoch(&self, seed: u32, number: u16) -> Epoch {
        let [games, samples] = [0, 1].map(|stream| random(seed, 2 * u32::from(number) + stream));
        Epoch(shuffle::Epoch::new(Box::new(self.0.clone().shuffled(games)), samples))
    }
}

#[pyclass]
pub struct Epoch(shuffle::Epoch);

#[pymethods]
impl Epoch {
    fn draw(&mut self, count: usize) -> Result<Batch> {
        self.0.draw(count).map(Batch)
    }
}

#[pyclass]
pub struct ShuffleBuffer(shuffle::ShuffleBuffer);

#[pymethods]
impl ShuffleBuffer {
    #[new]
    fn new(seed: u32) -> Self {
        Self(shuffle::ShuffleBuffer::new(random(seed, u32::MAX)))
    }

    fn __len__(&self) -> usize {
        self.0.samples.len()
    }

    /// Takes their positions away from the questions.
    fn add(&mut self, questions: &mut Questions) {
        self.0.samples.extend(questions.0.take_samples());
    }

    fn draw(&mut self, count: usize) -> Batch {
        Batch(self.0.draw(count))
    }
}
