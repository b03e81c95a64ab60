//! Games whose positions wait for the teacher's labels.

use anyhow::{Result, ensure};
use pentad::{Network, Size};
use rayon::prelude::*;

use crate::header::{GameId, Header};
use crate::planes::likeliest;
use crate::rescore::rescore;
use crate::sample::Sample;
use crate::selfplay::SelfPlay;
use crate::{explore, labels};

/// Games on one size of board.
pub struct Questions {
    pub size: Size,
    games: Vec<(Header, Vec<Sample>)>,
}

impl Questions {
    /// Plays the games, and sorts them by their boards.
    pub fn play(play: &SelfPlay, ids: &[GameId], variations: usize) -> Result<Vec<Self>> {
        let explore =
            |&id| play.game(id).map(|game| (game.record.header, explore::positions(game, &play.network, variations)));
        let mut sorted = Vec::<Self>::new();
        for game in ids.par_iter().map(explore).collect::<Result<Vec<_>>>()? {
            match sorted.iter_mut().find(|questions| questions.size == game.0.league.size) {
                Some(questions) => questions.games.push(game),
                None => sorted.push(Self { size: game.0.league.size, games: vec![game] }),
            }
        }
        Ok(sorted)
    }

    /// The positions that have no label yet.
    pub fn open(&self) -> Vec<&Sample> {
        self.samples().filter(|sample| sample.is_unlabelled()).collect()
    }

    /// Takes a win rate for each of those, and a probability for each of their points.
    pub fn answer(&mut self, win_rates: &[f32], policies: &[f32]) -> Result<()> {
        let (size, samples) = (self.size, self.games.iter_mut().flat_map(|(_, samples)| samples));
        let open: Vec<_> = samples.filter(|sample| sample.is_unlabelled()).collect();
        ensure!(win_rates.len() == open.len() && policies.len() == open.len() * size.area(), "the answers do not fit");
        ensure!(win_rates.iter().all(|rate| rate.is_finite()), "the teacher's win rates are not numbers");
        open.into_par_iter().zip(win_rates).zip(policies.par_chunks(size.area())).for_each(
            |((sample, &rate), policy)| {
                (sample.win_rate, sample.policy) = (Some(rate), likeliest(size.points().zip(policy.iter().copied())));
            },
        );
        Ok(())
    }

    /// Mixes a search of so many nodes into each label, or makes the label where no teacher has.
    pub fn rescore(&mut self, network: &Network, nodes: u64) -> Result<()> {
        self.games.par_iter_mut().try_for_each(|(_, samples)| rescore(samples, network, nodes))
    }

    pub fn encode(&self) -> Vec<u8> {
        self.games.iter().flat_map(|(header, samples)| labels::encode(*header, samples)).collect()
    }

    /// Leaves no games.
    pub fn take_samples(&mut self) -> impl Iterator<Item = Sample> {
        self.games.drain(..).flat_map(|(_, samples)| samples)
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.games.iter().flat_map(|(_, samples)| samples)
    }
}
