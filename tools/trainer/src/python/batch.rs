//! A batch of samples, and the engine's network's losses and gradient on it.

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pentad::unstable::CHANNELS;
use pentad::unstable::weights::ROWS;
use pyo3::prelude::*;

use crate::loss;
use crate::sample::Sample;
use crate::tables::Tables;

pub type Floats<'py> = Bound<'py, PyArray1<f32>>;

pub fn checked<'a>(weights: &'a PyReadonlyArray1<f32>) -> Result<&'a [f32]> {
    let weights = weights.as_slice()?;
    ensure!(weights.len() == ROWS * CHANNELS, "a network has {} weights", ROWS * CHANNELS);
    Ok(weights)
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
        let loss::BatchResult { losses, gradient, .. } =
            py.detach(|| loss::evaluate(weights, &self.0, Some(policy_weight)));
        Ok(((losses.value, losses.policy), gradient.into_pyarray(py)))
    }

    fn losses(&self, weights: PyReadonlyArray1<f32>) -> Result<(f32, f32)> {
        let losses = loss::evaluate(checked(&weights)?, &self.0, None).losses;
        Ok((losses.value, losses.policy))
    }

    /// The fields of each [`loss::Reading`].
    fn readings<'py>(&self, py: Python<'py>, weights: PyReadonlyArray1<f32>) -> Result<(Floats<'py>, Floats<'py>)> {
        let readings = loss::evaluate(checked(&weights)?, &self.0, None).readings;
        let logits = PyArray1::from_iter(py, readings.iter().map(|reading| reading.logit));
        Ok((logits, PyArray1::from_iter(py, readings.iter().flat_map(|reading| reading.hidden))))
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

    /// NaN where there is none, and for a game that only adds to labels: its win rates hold the luck of later moves.
    fn judged_win_rates<'py>(&self, py: Python<'py>) -> Floats<'py> {
        let judged = |sample: &Sample| sample.win_rate.filter(|_| !sample.policy.is_empty());
        PyArray1::from_iter(py, self.0.iter().map(|sample| judged(sample).unwrap_or(f32::NAN)))
    }

    /// NaN where there is none, or where the value is not the network's to give.
    fn results<'py>(&self, py: Python<'py>) -> Floats<'py> {
        let result = |sample: &Sample| sample.result.filter(|_| sample.has_value_to_learn());
        PyArray1::from_iter(py, self.0.iter().map(|sample| result(sample).unwrap_or(f32::NAN)))
    }
}
