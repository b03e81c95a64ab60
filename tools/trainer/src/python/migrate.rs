//! The conversions of `trainer migrate`.

use anyhow::{Context, Result};
use numpy::PyReadonlyArray1;
use pentad::Size;
use pentad::unstable::weights::Layers;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::batch::checked;
use super::games::Questions;
use crate::migrate::answers;
use crate::migrate::lines::LinedNetwork;

#[pyfunction]
pub fn convert_answers(side: usize, positions: PyReadonlyArray1<u8>) -> Result<Vec<u8>> {
    answers::convert(Size::square(side)?, positions.as_slice()?)
}

/// `lines` holds the feeds, the reads, the bias and the matrix.
#[pyfunction]
pub fn answer_with_lines(
    questions: &mut Questions,
    shared: PyReadonlyArray1<f32>,
    lines: PyReadonlyArray1<f32>,
) -> Result<()> {
    let (shared, mut rows) =
        (Layers::from_rows(checked(&shared)?.as_chunks().0.iter().copied()), lines.as_slice()?.as_chunks().0);
    let network = (|| {
        let (feeds, reads) = (rows.split_off(..256)?.try_into().ok()?, rows.split_off(..256)?.try_into().ok()?);
        Some(LinedNetwork { shared, feeds, reads, bias: *rows.split_off_first()?, hidden: rows.try_into().ok()? })
    })();
    let network = network.context("the line layer has another shape")?;
    let (win_rates, policies): (Vec<_>, Vec<_>) = questions.0.open().par_iter().map(|s| network.predict(s)).unzip();
    questions.0.answer(&win_rates, &policies.concat())
}
