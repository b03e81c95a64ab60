//! The state of a training run after a whole epoch, so that a rerun goes on from there.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::learner::State;

const MARK: [u8; 8] = *b"PENTADCK";
const VERSION: u32 = 1;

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
    let mut parse = |bytes: &[u8]| {
        let rest = bytes.strip_prefix(&MARK).context("it is not a checkpoint")?;
        let rest =
            rest.strip_prefix(&VERSION.to_le_bytes()).context("it has a format that this trainer does not know")?;
        let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes();
        let rest = rest.strip_suffix(&checksum).context("it is damaged")?;
        let rest = rest.strip_prefix(&run.to_le_bytes()).context("it is from other games or settings")?;
        let (saved, epochs) = rest.split_at_checked(size_of::<State>()).context("it is cut off")?;
        ensure!(epochs.len().is_multiple_of(size_of::<Epoch>()), "it is cut off");
        bytemuck::bytes_of_mut(state).copy_from_slice(saved);
        Ok(bytemuck::pod_collect_to_vec(epochs))
    };
    let result = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => bytes.map_err(anyhow::Error::from).and_then(|bytes| parse(&bytes)),
    };
    result.with_context(|| format!("cannot go on from {} (delete it to start afresh)", path.display()))
}

/// A kill leaves the old file or the new one, and never part of either.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    pentad::unstable::replace(path, |out| out.write_all(bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
