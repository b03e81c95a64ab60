//! The running result.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::schedule::Schedule;
use crate::{Elo, EngineTimes, ForfeitKind, GameRecord, GameResult, Pentanomial, SprtState, Standing, standings};

/// The version of `summary.json`.
const FORMAT: u32 = 1;

/// The result of a match so far. It is also what `summary.json` holds.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    format: u32,
    /// Whether the match is over.
    pub status: Status,
    /// Games finished, forfeits included.
    pub played: usize,
    /// Games in the whole schedule.
    pub planned: usize,
    /// One for each two engines that meet; never empty.
    pub matchups: Vec<Matchup>,
    /// One for each engine.
    pub forfeits: Vec<EngineForfeits>,
    /// One for each engine.
    pub times: Vec<EngineTimes>,
    /// One for each engine, best first.
    pub standings: Vec<Standing>,
    /// The SPRT, if the match has one.
    pub sprt: Option<SprtState>,
    /// For each half-played pair, the first engine's half points, or `None` for a forfeit.
    #[serde(skip)]
    open_pairs: HashMap<usize, Option<usize>>,
}

/// Whether a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It is running, or was stopped and can be resumed.
    Unfinished,
    /// Every game is played, or the SPRT is decided.
    Finished,
}

/// The result of one engine against another, as the first sees it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Matchup {
    /// The name of the engine that was given first.
    pub first: String,
    /// The name of its opponent.
    pub second: String,
    /// Games won on the board.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost on the board.
    pub losses: u32,
    /// Finished pairs without a forfeit.
    pub pairs: Pentanomial,
    /// Finished pairs that are left out for a forfeit.
    pub forfeited_pairs: u32,
    /// What `pairs` imply, once there is one.
    pub elo: Option<Elo>,
}

/// The games that one engine forfeited.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EngineForfeits {
    /// The engine's name.
    pub engine: String,
    /// See [`ForfeitKind::Crash`].
    pub crashes: u32,
    /// See [`ForfeitKind::Hang`].
    pub hangs: u32,
    /// See [`ForfeitKind::IllegalMove`].
    pub illegal_moves: u32,
    /// See [`ForfeitKind::Time`].
    pub time_losses: u32,
}

impl Summary {
    pub(crate) fn new(schedule: &Schedule) -> Self {
        let engines = &schedule.settings.engines;
        let name = |engine: usize| engines[engine].name.clone();
        let matchup =
            |&[first, second]: &[usize; 2]| Matchup { first: name(first), second: name(second), ..Default::default() };
        Self {
            format: FORMAT,
            status: Status::Unfinished,
            played: 0,
            planned: schedule.games(),
            matchups: schedule.matchups.iter().map(matchup).collect(),
            forfeits: (0..engines.len()).map(|i| EngineForfeits { engine: name(i), ..Default::default() }).collect(),
            times: (0..engines.len()).map(|i| EngineTimes { engine: name(i), ..Default::default() }).collect(),
            standings: (0..engines.len()).map(|i| Standing { engine: name(i), ..Default::default() }).collect(),
            sprt: schedule.settings.sprt.map(|sprt| sprt.state(Pentanomial::default())),
            open_pairs: HashMap::new(),
        }
    }

    pub(crate) fn add(&mut self, games: &[GameRecord], schedule: &Schedule) {
        for game in games {
            self.add_to_matchup(game, schedule);
            standings::add(&mut self.standings, game);
            self.times.iter_mut().zip(&schedule.settings.engines).for_each(|(times, spec)| times.add(game, spec));
        }
        standings::rank(&mut self.standings, schedule);
    }

    /// A line for each engine that has forfeited, and one for each engine's time.
    pub(crate) fn conduct(&self) -> impl Iterator<Item = String> {
        let forfeits =
            self.forfeits.iter().filter_map(|EngineForfeits { engine, crashes, hangs, illegal_moves, time_losses }| {
                let counts = format!("crash {crashes}, hang {hangs}, illegal move {illegal_moves}, time {time_losses}");
                (crashes + hangs + illegal_moves + time_losses > 0).then(|| format!("{engine} forfeits: {counts}"))
            });
        forfeits.chain(self.times.iter().map(EngineTimes::to_string))
    }

    fn add_to_matchup(&mut self, game: &GameRecord, schedule: &Schedule) {
        let matchup_index = schedule.matchup(game.index);
        let matchup = &mut self.matchups[matchup_index];
        let [first, second] = schedule.matchups[matchup_index];
        let loser = if game.loser() == Some(&matchup.first) { first } else { second };

        let (counter, half_points) = match &game.forfeit {
            Some(forfeit) => (self.forfeits[loser].counter(forfeit.fault), None),
            None if game.ending == GameResult::Draw => (&mut matchup.draws, Some(1)),
            None if loser == first => (&mut matchup.losses, Some(0)),
            None => (&mut matchup.wins, Some(2)),
        };
        *counter += 1;

        let pair = game.index / 2;
        match self.open_pairs.remove(&pair).map(|other| other.zip(half_points)) {
            Some(Some((one, other))) => matchup.pairs.0[one + other] += 1,
            Some(None) => matchup.forfeited_pairs += 1,
            None => _ = self.open_pairs.insert(pair, half_points),
        }
        matchup.elo = matchup.pairs.elo();
        self.sprt = schedule.settings.sprt.map(|sprt| sprt.state(matchup.pairs));

        self.played += 1;
        if self.played == self.planned || self.sprt.is_some_and(|sprt| sprt.verdict.is_some()) {
            self.status = Status::Finished;
        }
    }
}

impl EngineForfeits {
    fn counter(&mut self, fault: ForfeitKind) -> &mut u32 {
        match fault {
            ForfeitKind::Crash => &mut self.crashes,
            ForfeitKind::Hang => &mut self.hangs,
            ForfeitKind::IllegalMove => &mut self.illegal_moves,
            ForfeitKind::Time => &mut self.time_losses,
        }
    }
}

impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second, wins, draws, losses, pairs, forfeited_pairs, elo } = self;
        write!(f, "{first} vs {second}: +{wins} ={draws} -{losses}, pairs {:?}", pairs.0)?;
        if *forfeited_pairs > 0 {
            write!(f, " and {forfeited_pairs} left out for forfeits")?;
        }
        elo.iter().try_for_each(|elo| write!(f, ", Elo {elo}"))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "After {} of {} games:", self.played, self.planned)?;
        let table = standings::crosstable(&self.standings);
        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in &table {
            writeln!(f)?;
            for (column, cell) in row.iter().enumerate() {
                let width = width(column);
                if column == 1 { write!(f, "  {cell:<width$}") } else { write!(f, "  {cell:>width$}") }?;
            }
        }
        for matchup in &self.matchups {
            write!(f, "\n  {matchup}")?;
        }
        self.conduct().try_for_each(|line| write!(f, "\n  {line}"))?;
        if let Some(SprtState { llr, lower, upper, verdict }) = self.sprt {
            let verdict = verdict.map_or("undecided".into(), |verdict| format!("{verdict:?} accepted"));
            write!(f, "\n  SPRT: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}")?;
        }
        Ok(())
    }
}
