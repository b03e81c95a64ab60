//! The teacher's self-play, and the replay buffer that it fills.

use anyhow::{Context, Result, ensure};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pentad::Size;
use pentad::unstable::parse_size;
use pyo3::prelude::*;
use rayon::prelude::*;

use super::games::{PlaneArrays, Questions, parse_league, plane_arrays};
use super::student::{Batch, Floats, Store};
use crate::deal::random;
use crate::loss::policy_targets;
use crate::planes::{Planes, place};
use crate::replay;
use crate::sample::{Sample, candidates, needs_evaluation};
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
        Ok(Self { size: parse_size(&size)?, games: (0..).zip(rules).map(game).collect::<Result<_>>()? })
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
        buffer.0.add(self.games.iter_mut().flat_map(|game| game.finished.drain(..)));
    }
}

#[pyclass]
pub struct ReplayBuffer(replay::ReplayBuffer);

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(capacity: usize, seed: u32) -> Self {
        Self(replay::ReplayBuffer::new(capacity, random(seed, u32::MAX)))
    }

    fn __len__(&self) -> usize {
        self.0.held()
    }

    fn add(&mut self, questions: &Questions) {
        self.0.add(questions.0.samples().cloned());
    }

    /// Adds those of the stored samples that are on this board, and have a win rate to learn.
    fn study(&mut self, store: &Store, size: &str) -> Result<()> {
        let size = parse_size(size)?;
        let is_wanted = |sample: &Sample| sample.league.size == size && needs_evaluation(&sample.board());
        for samples in store.0.clone().shuffled(random(0, 0)) {
            self.0.add(samples?.into_iter().filter(|sample| sample.win_rate.is_some() && is_wanted(sample)));
        }
        Ok(())
    }

    fn draw(&mut self, count: usize) -> Batch {
        Batch(self.0.draw(count))
    }

    /// From a buffer with one size of board: the planes, the win rates, and a probability for each point.
    fn draw_planes<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
    ) -> Result<(PlaneArrays<'py>, Floats<'py>, Floats<'py>)> {
        let samples = py.detach(|| self.0.draw(count));
        let size = samples.first().context("the buffer is empty")?.league.size;
        ensure!(samples.iter().all(|sample| sample.league.size == size), "the buffer has several sizes of board");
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
