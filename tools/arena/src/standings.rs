//! The table of a tournament, in which a forfeit is a loss.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::ratings::{Encounter, rate};
use crate::schedule::Schedule;
use crate::{Elo, GameRecord};

/// One engine's row.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub engine: String,
    /// Against all.
    #[serde(flatten)]
    pub total: Results,
    /// Against the mean of all engines, once there is a game.
    pub rating: Option<Elo>,
    /// Against each engine that it has met, by name.
    pub against: BTreeMap<String, Results>,
}

/// Games and what came of them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// All of them.
    pub games: u32,
    /// Those won.
    pub wins: u32,
    /// Those drawn.
    pub draws: u32,
    /// Those lost.
    pub losses: u32,
    /// One for a win, and a half for a draw.
    pub points: f64,
}

impl Results {
    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.games += 1;
        self.points += half_points as f64 / 2.0;
    }
}

pub fn add(standings: &mut [Standing], game: &GameRecord) {
    let for_black = game.ending.half_points_of_black();
    for (engine, opponent, half_points) in
        [(&game.black, &game.white, for_black), (&game.white, &game.black, 2 - for_black)]
    {
        if let Some(row) = standings.iter_mut().find(|row| row.engine == *engine) {
            row.total.add(half_points);
            row.against.entry(opponent.clone()).or_default().add(half_points);
        }
    }
}

/// Rates the engines, and puts the best first.
pub fn rank(standings: &mut [Standing], schedule: &Schedule) {
    let engines = &schedule.settings.engines;
    standings.sort_by_key(|row| engines.iter().position(|engine| engine.name == row.engine));
    let encounter = |&[first, second]: &[usize; 2]| {
        let results = standings[first].against.get(&engines[second].name).copied().unwrap_or_default();
        Encounter { engines: [first, second], points: results.points, games: results.games.into() }
    };
    let ratings = rate(engines.len(), &Vec::from_iter(schedule.matchups.iter().map(encounter)));
    for (row, rating) in standings.iter_mut().zip(ratings.unwrap_or_default()) {
        row.rating = Some(rating).filter(|_| row.total.games > 0);
    }
    // Rounded, so that engines with equal points keep their order.
    standings.sort_by_key(|row| row.rating.map_or(i64::MAX, |rating| (rating.estimate * -1e3).round() as i64));
}

/// The crosstable's headings, and then its rows.
pub fn crosstable(standings: &[Standing]) -> Vec<Vec<String>> {
    let places = (1..=standings.len()).map(|place| place.to_string());
    let headings =
        ["#", "Engine", "Elo", "Points", "Games", "Won", "Drawn", "Lost"].map(String::from).into_iter().chain(places);
    let row = |(place, row): (usize, &Standing)| {
        let Results { games, wins, draws, losses, points } = row.total;
        let rating = row
            .rating
            .map_or("-".into(), |elo| format!("{:+} ± {:.0}", elo.estimate.round() as i64, elo.high - elo.estimate));
        let against = |other: &Standing| {
            row.against.get(&other.engine).map_or("-".into(), |it| format!("{}/{}", it.points, it.games))
        };
        let cells = [place.to_string(), row.engine.clone(), rating, points.to_string()];
        cells
            .into_iter()
            .chain([games, wins, draws, losses].map(|count| count.to_string()))
            .chain(standings.iter().map(against))
            .collect()
    };
    std::iter::once(headings.collect()).chain((1..).zip(standings).map(row)).collect()
}
