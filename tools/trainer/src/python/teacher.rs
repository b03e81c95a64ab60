//! The teacher's self-play, and the replay buffer that it fills.

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pentad::Size;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::batch::{Batch, Floats};
use super::games::{PlaneArrays, parse_league, plane_arrays};
use super::student::Store;
use crate::deal::random;
use crate::loss::policy_targets;
use crate::planes::{Planes, place};
use crate::replay;
use crate::sample::{Sample, candidates};
use crate::tree_play::TreePlay;

/// Games on one size of board, which go on together.
#[pyclass]
pub struct TreeGames {
    size: Size,
    games: Vec<TreePlay>,
}

#[pymethods]
impl TreeGames {
    /// One game for each rule.
    #[new]
    fn new(size: String, rules: Vec<String>, visits: u16, seed: u32) -> Result<Self> {
        let game =
            |(stream, rule)| Ok(TreePlay::new(parse_league(&(rule, size.clone()))?, visits, random(seed, stream)));
        Ok(Self { size: size.parse()?, games: (0..).zip(rules).map(game).collect::<Result<_>>()? })
    }

    fn ask<'py>(&mut self, py: Python<'py>) -> Result<PlaneArrays<'py>> {
        let planes = py.detach(|| {
            let samples: Vec<_> = self.games.par_iter_mut().map(TreePlay::ask).collect();
            Planes::new(self.size, &samples.iter().collect::<Vec<_>>())
        });
        plane_arrays(py, planes)
    }

    fn answer(&mut self, py: Python, values: PyReadonlyArray1<f32>, policies: PyReadonlyArray2<f32>) -> Result<()> {
        let (values, policies, area) = (values.as_slice()?, policies.as_slice()?, self.size.area());
        ensure!(values.len() == self.games.len() && policies.len() == area * values.len(), "the answers do not fit");
        let answers = self.games.par_iter_mut().zip(values).zip(policies.par_chunks(area));
        py.detach(|| answers.for_each(|((game, &value), policy)| game.answer(value, policy)));
        Ok(())
    }

    fn hand_over(&mut self, buffer: &mut ReplayBuffer) {
        buffer.samples.add(self.games.iter_mut().flat_map(|game| game.finished.drain(..)));
    }
}

/// The latest positions on one size of board.
#[pyclass]
pub struct ReplayBuffer {
    size: Size,
    samples: replay::ReplayBuffer,
}

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(size: &str, capacity: usize, seed: u32) -> Result<Self> {
        Ok(Self { size: size.parse()?, samples: replay::ReplayBuffer::new(capacity, random(seed, u32::MAX)) })
    }

    /// How many have been added, those that have made way included.
    fn added(&self) -> usize {
        self.samples.added()
    }

    /// Adds those that are on its board.
    fn add(&mut self, batch: &Batch) {
        self.samples.add(batch.0.iter().filter(|sample| sample.league.size == self.size).cloned());
    }

    /// Adds those that are on its board, and have a win rate to learn.
    fn study(&mut self, store: &Store) -> Result<()> {
        let is_wanted = |sample: &Sample| sample.league.size == self.size && sample.has_value_to_learn();
        for samples in store.0.clone().shuffled(random(0, 0)) {
            self.samples.add(samples?.into_iter().filter(is_wanted));
        }
        Ok(())
    }

    /// The planes, the win rates, and a probability for each point.
    fn draw_planes<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
    ) -> Result<(PlaneArrays<'py>, Floats<'py>, Floats<'py>)> {
        let (size, samples) = (self.size, py.detach(|| self.samples.draw(count)));
        ensure!(samples.len() == count, "the buffer is empty");
        let mut policies = vec![0.0; count * size.area()];
        let planes = py.detach(|| {
            policies.par_chunks_mut(size.area()).zip(&samples).for_each(|(policy, sample)| {
                let cells = candidates(&mut sample.board());
                cells
                    .iter()
                    .zip(policy_targets(sample, &cells))
                    .for_each(|(cell, p)| policy[place(size, cell.into())] = p);
            });
            Planes::new(size, &samples.iter().collect::<Vec<_>>())
        });
        let win_rates = PyArray1::from_iter(py, samples.iter().map(|sample| sample.win_rate.unwrap_or(1.0)));
        Ok((plane_arrays(py, planes)?, win_rates, policies.into_pyarray(py)))
    }
}
