//! The weights as floats, and as the engine's integers.

use pentad::unstable::weights::TENSORS;
use pentad::unstable::{Block, NetworkFile};

/// For each row, the integer that stands for 1.0.
fn ones() -> impl Iterator<Item = f32> {
    TENSORS.iter().flat_map(|tensor| std::iter::repeat_n(tensor.one as f32, tensor.row_count()))
}

pub fn dequantise(file: &NetworkFile) -> Vec<f32> {
    file.rows.iter().zip(ones()).flat_map(|(row, one)| row.0.map(|weight| f32::from(weight) / one)).collect()
}

/// A weight beyond 16 bits takes the nearest that fits.
pub fn quantise(name: &str, weights: &[f32]) -> NetworkFile {
    let rows = weights.as_chunks().0.iter().zip(ones());
    let rows = rows.map(|(row, one)| Block(row.map(|weight| (weight * one).round() as i16))).collect();
    NetworkFile { name: name.into(), rows }
}
