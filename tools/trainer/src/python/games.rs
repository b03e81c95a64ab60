//! Playing games, labelling their positions, and adding them to files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use numpy::{IntoPyArray, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pentad::unstable::NetworkFile;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::batch::Batch;
use crate::header::{GameId, League};
use crate::planes::{POINT_BYTES, Planes};
use crate::sample::Sample;
use crate::selfplay::SelfPlay;
use crate::{questions, shard};

/// The points and the contexts.
pub type PlaneArrays<'py> = (Bound<'py, PyArray4<u8>>, Bound<'py, PyArray2<u8>>);

pub fn plane_arrays(py: Python, Planes { size, points, contexts }: Planes) -> Result<PlaneArrays> {
    let count = contexts.len();
    let points = points.into_pyarray(py).reshape([count, size.height(), size.width(), POINT_BYTES])?;
    Ok((points, contexts.into_flattened().into_pyarray(py).reshape([count, 3])?))
}

/// The network in this file, or else the built-in one.
pub fn load_network(path: Option<&Path>) -> Result<NetworkFile> {
    let load =
        |path: &Path| NetworkFile::load(path).with_context(|| format!("cannot use the network {}", path.display()));
    path.map_or_else(|| Ok(NetworkFile::built_in()), load)
}

pub fn parse_league((rule, size): &(String, String)) -> Result<League> {
    Ok(League { rule: rule.parse()?, size: size.parse()? })
}

/// Plays the games of one seed.
#[pyclass(frozen)]
pub struct SelfPlayer {
    seed: u32,
    play: SelfPlay,
}

#[pymethods]
impl SelfPlayer {
    #[new]
    fn new(
        seed: u32,
        network: Option<PathBuf>,
        leagues: Vec<(String, String)>,
        nodes: u64,
        draw_after: Option<usize>,
        lead: u16,
    ) -> Result<Self> {
        let (network, leagues) = (load_network(network.as_deref())?.into(), leagues.iter().map(parse_league));
        Ok(Self { seed, play: SelfPlay { network, leagues: leagues.collect::<Result<_>>()?, nodes, draw_after, lead } })
    }

    fn __str__(&self) -> String {
        self.play.to_string()
    }

    fn records(&self, py: Python, numbers: Vec<u32>) -> Result<(Vec<u8>, usize)> {
        let play = |id| self.play.game(id).map(|game| (game.record.encode(), game.record.moves.len()));
        let (records, positions): (Vec<_>, Vec<_>) =
            py.detach(|| self.ids(numbers).into_par_iter().map(play).collect::<Result<_>>())?;
        Ok((records.concat(), positions.iter().sum()))
    }

    /// The positions of the games that the network is asked about, labelled by the search.
    fn samples(&self, py: Python, numbers: Vec<u32>) -> Result<Batch> {
        let play = |id| self.play.game(id).map(|game| game.record.samples());
        py.detach(|| {
            let games: Vec<_> = self.ids(numbers).into_par_iter().map(play).collect::<Result<_>>()?;
            Ok(Batch(games.into_iter().flatten().filter(Sample::has_value_to_learn).collect()))
        })
    }

    #[pyo3(signature = (numbers, variations = 4))]
    fn questions(&self, py: Python, numbers: Vec<u32>, variations: usize) -> Result<Vec<Questions>> {
        let questions = py.detach(|| questions::Questions::play(&self.play, &self.ids(numbers), variations))?;
        Ok(questions.into_iter().map(Questions).collect())
    }

    fn rescore(&self, py: Python, questions: &mut Questions, nodes: u64) -> Result<()> {
        py.detach(|| questions.0.rescore(&self.play.network, nodes))
    }
}

impl SelfPlayer {
    fn ids(&self, numbers: Vec<u32>) -> Vec<GameId> {
        numbers.into_iter().map(|number| GameId { seed: self.seed, number }).collect()
    }
}

#[pyclass]
pub struct Questions(pub questions::Questions);

#[pymethods]
impl Questions {
    fn __len__(&self) -> usize {
        self.0.samples().count()
    }

    fn planes<'py>(&self, py: Python<'py>) -> Result<PlaneArrays<'py>> {
        plane_arrays(py, py.detach(|| Planes::new(self.0.size, &self.0.open())))
    }

    fn answer(&mut self, py: Python, win_rates: PyReadonlyArray1<f32>, policies: PyReadonlyArray2<f32>) -> Result<()> {
        let (win_rates, policies) = (win_rates.as_slice()?, policies.as_slice()?);
        py.detach(|| self.0.answer(win_rates, policies))
    }

    fn records(&self) -> Vec<u8> {
        self.0.encode()
    }
}

#[pyclass]
pub struct Shard(shard::Shard);

#[pymethods]
impl Shard {
    #[new]
    fn new(path: PathBuf, seed: u32, settings: &str) -> Result<Self> {
        shard::Shard::open(&path, seed, settings).map(Self)
    }

    fn missing(&self, games: u32) -> Vec<u32> {
        self.0.missing(games)
    }

    fn append(&mut self, records: &[u8]) -> Result<()> {
        self.0.append(records)
    }
}
