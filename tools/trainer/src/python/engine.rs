//! The engine as a player, and the match between two networks.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use pentad::Options;
use pyo3::prelude::*;

use super::games::{load_network, parse_league};
use crate::gate;

#[pyfunction]
pub fn serve(network: PathBuf) -> Result<()> {
    let options = Options::new().network(load_network(Some(&network))?.into());
    Ok(pentad::serve(io::stdin().lock(), io::stdout(), options)?)
}

#[pyclass(frozen)]
pub struct Gate(gate::Gate);

#[pymethods]
impl Gate {
    #[new]
    fn new(
        commands: [Vec<String>; 2],
        league: (String, String),
        openings: PathBuf,
        games: u32,
        milliseconds: u64,
        folder: PathBuf,
    ) -> Result<Self> {
        let time = Duration::from_millis(milliseconds);
        gate::Gate::new(commands, parse_league(&league)?, &openings, games, time, &folder).map(Self)
    }

    /// The engines have process groups of their own, so Ctrl-C must stop them through the arena.
    fn play(&self, py: Python, progress: Bound<PyAny>) -> PyResult<(bool, String)> {
        let (stop, mut interruption) = (AtomicBool::new(false), Ok(()));
        let matchup = self.0.play(&stop, |played| {
            if let Err(error) = py.check_signals().and_then(|()| progress.call1((played,))) {
                interruption = Err(error);
                stop.store(true, Relaxed);
            }
        });
        interruption?;
        Ok(matchup.map(|matchup| (matchup.wins > matchup.losses, matchup.to_string()))?)
    }
}
