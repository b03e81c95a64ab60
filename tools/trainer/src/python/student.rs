//! The engine's network: its files, the batches that it learns from, and its gradient.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pentad::unstable::CHANNELS;
use pentad::unstable::weights::{ROWS, TENSORS};
use pyo3::prelude::*;

use super::games::{Questions, load_network};
use crate::deal::random;
use crate::quantise::{dequantise, quantise};
use crate::sample::Sample;
use crate::tables::Tables;
use crate::{loss, shuffle, store};

pub type Floats<'py> = Bound<'py, PyArray1<f32>>;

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

pub fn checked<'a>(weights: &'a PyReadonlyArray1<f32>) -> Result<&'a [f32]> {
    let weights = weights.as_slice()?;
    ensure!(weights.len() == ROWS * CHANNELS, "a network has {} weights", ROWS * CHANNELS);
    Ok(weights)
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

#[pyclass(frozen)]
pub struct Batch(pub Vec<Sample>);

#[pymethods]
impl Batch {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn gradient<'py>(
        &self,
        py: Python<'py>,
        weights: PyReadonlyArray1<f32>,
        policy_weight: f32,
    ) -> Result<((f32, f32), Floats<'py>)> {
        let weights = checked(&weights)?;
        let loss::Evaluation { losses, gradient, .. } =
            py.detach(|| loss::evaluate(weights, &self.0, Some(policy_weight)));
        Ok(((losses.value, losses.policy), gradient.into_pyarray(py)))
    }

    fn evaluate<'py>(&self, py: Python<'py>, weights: PyReadonlyArray1<f32>) -> Result<((f32, f32), Floats<'py>)> {
        let loss::Evaluation { losses, logits, .. } = loss::evaluate(checked(&weights)?, &self.0, None);
        Ok(((losses.value, losses.policy), logits.into_pyarray(py)))
    }

    /// The fields of [`Tables`], in order.
    fn tables<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        fn table<'py, const N: usize>(py: Python<'py>, rows: Vec<[i32; N]>) -> Result<Bound<'py, PyAny>> {
            let shape = [rows.len(), N];
            Ok(rows.into_flattened().into_pyarray(py).reshape(shape)?.into_any())
        }
        let tables = py.detach(|| Tables::new(&self.0));
        Ok(vec![
            table(py, tables.contexts)?,
            table(py, tables.regions)?,
            table(py, tables.kinds)?,
            table(py, tables.counts)?,
            table(py, tables.nodes)?,
            table(py, tables.messages)?,
            table(py, tables.moves)?,
            table(py, tables.moves_on_nodes)?,
            tables.win_rates.into_pyarray(py).into_any(),
            tables.policies.into_pyarray(py).into_any(),
        ])
    }

    /// NaN where there is none, or where the value is not the network's to give.
    fn results<'py>(&self, py: Python<'py>) -> Floats<'py> {
        let result = |sample: &Sample| sample.result.filter(|_| sample.has_value_to_learn());
        PyArray1::from_iter(py, self.0.iter().map(|sample| result(sample).unwrap_or(f32::NAN)))
    }
}
