//! The state of a training run after a whole epoch, so that a rerun goes on from there.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable};

use crate::learner::State;
use crate::lines::LineLayer;
use crate::model::{Model, floats, floats_mut};

const MARK: [u8; 8] = *b"PENTADCK";
const VERSION: u32 = 2;

/// The mean losses of one epoch: the value's, then the policy's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Epoch {
    pub training: [f64; 2],
    pub held_out: [f64; 2],
}

/// `run` is a checksum of the games and the settings.
pub fn save(path: &Path, run: u32, state: &State, epochs: &[Epoch]) -> Result<()> {
    let (state, epochs) = (bytemuck::bytes_of(state), bytemuck::cast_slice(epochs));
    let mut bytes = [&MARK[..], &VERSION.to_le_bytes(), &run.to_le_bytes(), state, epochs].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_atomically(path, &bytes)
}

/// Loads `state`, and returns the epochs that are done: none if there is no checkpoint.
pub fn restore(path: &Path, run: u32, state: &mut State) -> Result<Vec<Epoch>> {
    let parse = |bytes: Vec<u8>| {
        let (saved_run, epochs) = decode(&bytes, state)?;
        ensure!(saved_run == run, "it is from other games or settings");
        Ok(epochs)
    };
    let result = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => bytes.map_err(anyhow::Error::from).and_then(parse),
    };
    result.with_context(|| format!("cannot go on from {} (delete it to start afresh)", path.display()))
}

/// Loads only the weights, whichever run they are from.
pub fn load_weights(path: &Path, model: &mut Model) -> Result<()> {
    let mut state: Box<State> = bytemuck::zeroed_box();
    // A checkpoint of format 1 leaves the line layer as it is.
    state.model.shared.lines = model.shared.lines;
    let loaded = std::fs::read(path).map_err(anyhow::Error::from).and_then(|bytes| decode(&bytes, &mut state));
    loaded.with_context(|| format!("cannot start from {}", path.display()))?;
    floats_mut(model).copy_from_slice(floats(&state.model));
    Ok(())
}

/// Fills `state`, and returns the run and its epochs.
fn decode(bytes: &[u8], state: &mut State) -> Result<(u32, Vec<Epoch>)> {
    let rest = bytes.strip_prefix(&MARK).context("it is not a checkpoint")?;
    let (version, rest) = rest.split_first_chunk().context("it is cut off")?;
    let model_bytes = match u32::from_le_bytes(*version) {
        1 => size_of::<Model>() - size_of::<LineLayer>(),
        VERSION => size_of::<Model>(),
        _ => bail!("it has a format that this trainer does not know"),
    };
    let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes();
    let mut rest = rest.strip_suffix(&checksum).context("it is damaged")?;
    let mut fill = |field: &mut [u8]| rest.read_exact(field).ok().context("it is cut off");
    let (State { model, mean, variance, steps }, mut run) = (state, 0_u32);
    fill(bytemuck::bytes_of_mut(&mut run))?;
    for part in [model, mean, variance] {
        fill(&mut bytemuck::bytes_of_mut(part)[..model_bytes])?;
    }
    fill(bytemuck::bytes_of_mut(steps))?;
    ensure!(rest.len().is_multiple_of(size_of::<Epoch>()), "it is cut off");
    Ok((run, bytemuck::pod_collect_to_vec(rest)))
}

/// A kill leaves the old file or the new one, and never part of either.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    pentad::unstable::replace(path, |out| out.write_all(bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::random;

    #[test]
    fn format_1_fills_all_but_the_line_layer() {
        const MODEL_FLOATS: usize = 315_713;
        let models = [1, 2, 3].map(|seed| Model::random(&mut random(seed, 0)));
        let mut bytes = b"PENTADCK\x01\0\0\0\x07\0\0\0".to_vec();
        models.iter().for_each(|model| bytes.extend(bytemuck::cast_slice::<_, u8>(&floats(&**model)[..MODEL_FLOATS])));
        bytes.extend(9_u32.to_le_bytes());
        bytes.extend([0.5_f64, 2.0, 0.75, 3.0].map(f64::to_le_bytes).as_flattened());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();

        let mut state: Box<State> = bytemuck::zeroed_box();
        let epochs = restore(file.path(), 7, &mut state).unwrap();
        assert_eq!((state.steps, epochs.len(), epochs[0].held_out), (9, 1, [0.75, 3.0]));
        for (read, saved) in [&state.model, &state.mean, &state.variance].into_iter().zip(&models) {
            assert!(floats(read)[..MODEL_FLOATS] == floats(&**saved)[..MODEL_FLOATS]);
            assert!(floats(read)[MODEL_FLOATS..] == *floats(&LineLayer::zeroed()));
        }
    }
}
