//! The trainer's files as arrays.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use native::Sample;
use numpy::PyArray1;
use pentad::{Color, Rule, Size};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{boards, fill_policy, sign};
use crate::convert::{Parsed, action, invalid};

const USUAL_BATCH: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

type Samples = Box<dyn Iterator<Item = Result<Sample, String>> + Send>;

/// One pass over the positions of one rule and size in files of games or labels, in batches.
#[pyclass(module = "pentad", frozen)]
pub struct TrainingData {
    samples: Mutex<Samples>,
    size: Size,
    batch: usize,
}

#[pymethods]
impl TrainingData {
    #[new]
    #[pyo3(signature = (
        *paths, rule = Parsed(Rule::Freestyle), size = Parsed(Size::STANDARD), batch = USUAL_BATCH, seed = 0, held_out = false,
    ))]
    fn new(
        py: Python,
        paths: Vec<PathBuf>,
        rule: Parsed<Rule>,
        size: Parsed<Size>,
        batch: NonZeroUsize,
        seed: u32,
        held_out: bool,
    ) -> PyResult<Self> {
        let records = py
            .detach(|| native::read_samples(&paths, held_out, seed))
            .map_err(|error| invalid(format_args!("{error:#}")))?;
        let league = native::League { rule: rule.0, size: size.0 };
        let samples = records.flat_map(move |record| match record {
            Ok(samples) => samples.into_iter().filter(|sample| sample.league == league).map(Ok).collect(),
            Err(error) => vec![Err(format!("{error:#}"))],
        });
        Ok(Self { samples: Mutex::new(Box::new(samples)), size: size.0, batch: batch.get() })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let draw = || self.samples.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(self.batch).collect();
        let samples: Result<Vec<Sample>, String> = py.detach(draw);
        let (samples, size, arrays) = (samples.map_err(invalid)?, self.size, PyDict::new(py));
        let (shape, mover) = (&[samples.len()], |ply: usize| sign(Color::BOTH[ply % 2]));
        let stones = |number: usize, board: &mut [i8]| {
            samples[number].moves.iter().enumerate().for_each(|(ply, &point)| board[action(size, point)] = mover(ply));
        };
        let column = |field: fn(&Sample) -> Option<f32>| {
            PyArray1::from_iter(py, samples.iter().map(|it| field(it).unwrap_or(f32::NAN)))
        };
        arrays.set_item("boards", boards(py, shape, size, stones)?)?;
        arrays.set_item("to_move", PyArray1::from_iter(py, samples.iter().map(|sample| mover(sample.moves.len()))))?;
        arrays.set_item(
            "policy",
            boards(py, shape, size, |number, board| fill_policy(size, &samples[number].policy, board))?,
        )?;
        arrays.set_item("win_rate", column(|sample| sample.win_rate))?;
        arrays.set_item("result", column(|sample| sample.result))?;
        Ok((!samples.is_empty()).then_some(arrays))
    }
}
