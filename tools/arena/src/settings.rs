//! What a match is to be.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentad::Symmetry;
use pentad::opening::{Opening, OpeningRule};
use serde::{Deserialize, Serialize};

use crate::{Adjudication, OpeningMoves, Sprt, Variant, openings};

/// The protocol's times are 32-bit milliseconds, and the largest means "no limit".
pub(crate) const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);
/// The most stones that an opening rule can place.
const OPENING_STONES: usize = 6;

/// How much an engine may think. It needs at least one of `time`, `clock` and `nodes`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    /// Time for a move.
    #[serde(with = "humantime_serde")]
    pub time: Option<Duration>,
    /// Time for a game.
    #[serde(with = "humantime_serde")]
    pub clock: Option<Duration>,
    /// Added to the clock after each move.
    #[serde(with = "humantime_serde")]
    pub increment: Duration,
    /// Nodes for a move.
    pub nodes: Option<u64>,
    /// How far `time` or `clock` may be overrun without losing. See [`Limits::tolerance()`] for `None`.
    #[serde(with = "humantime_serde")]
    pub tolerance: Option<Duration>,
    /// An engine hangs if it is silent this long after its time has run out, or, where no time
    /// limit applies, after the command.
    #[serde(with = "humantime_serde")]
    pub hang: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let hang = Duration::from_secs(30);
        Self { time: None, clock: None, increment: Duration::ZERO, nodes: None, tolerance: None, hang }
    }
}

impl Limits {
    /// The tolerance that is given, or else 100 ms and a tenth of the tighter limit, up to a second.
    pub fn tolerance(&self) -> Duration {
        let limit = self.time.into_iter().chain(self.clock).min().unwrap_or(UNLIMITED);
        self.tolerance.unwrap_or((Duration::from_millis(100) + limit / 10).min(Duration::from_secs(1)))
    }
}

/// An engine and its settings.
#[derive(Clone, Debug, Serialize)]
pub struct EngineSpec {
    /// Its name in the results.
    pub name: String,
    /// The path of the program, which runs in its own folder.
    pub program: PathBuf,
    /// The program's arguments.
    pub args: Vec<String>,
    /// Keys and values sent with `INFO` before each game, after the arena's own.
    pub info: Vec<(String, String)>,
    /// Search threads.
    pub threads: u16,
    /// Memory in units of 2^20 bytes; 0 is no limit.
    pub memory_mb: u32,
    /// How much it may think.
    pub limits: Limits,
}

impl EngineSpec {
    /// An engine named after its file, with one thread, 100 MB and no limit yet.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let program = program.into();
        let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, program, args: vec![], info: vec![], threads: 1, memory_mb: 100, limits: Limits::default() }
    }

    fn check(&self) -> Result<()> {
        let Limits { time, clock, increment, nodes, hang, .. } = self.limits;
        ensure!(self.program.is_file(), "there is no file {}", self.program.display());
        ensure!(!self.name.is_empty(), "the name is empty");
        ensure!(time.is_some() || clock.is_some() || nodes.is_some(), "it needs a limit: time, clock or nodes");
        ensure!(nodes != Some(0) && self.threads != 0, "nodes and threads must be at least 1");
        ensure!(clock.is_some() || increment.is_zero(), "an increment needs a clock");
        ensure!(
            increment < UNLIMITED && self.limits.tolerance() < UNLIMITED,
            "increment and tolerance must be under 24 days"
        );
        let in_range = |limit| (Duration::from_millis(1)..UNLIMITED).contains(&limit);
        ensure!(
            time.into_iter().chain(clock).chain([hang]).all(in_range),
            "time, clock and hang must be from 1 ms to 24 days"
        );
        for (key, value) in &self.info {
            let fits = !key.is_empty() && !key.contains(char::is_whitespace) && !value.contains(['\r', '\n']);
            ensure!(fits, "INFO {key:?} {value:?} needs a key of one word and a value of one line");
        }
        Ok(())
    }
}

/// Who plays whom. With two engines there is no difference.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pairing {
    /// Each engine plays each other.
    RoundRobin,
    /// The first engine plays each of the rest.
    Gauntlet,
}

/// A match. The fields that are serialized must stay the same when it is resumed, but for more games and engines.
#[derive(Clone, Debug, Serialize)]
pub struct Match {
    /// Two or more engines.
    pub engines: Vec<EngineSpec>,
    /// Who plays whom.
    pub pairing: Pairing,
    /// The game that is played.
    #[serde(flatten)]
    pub variant: Variant,
    /// Each is played with both colours.
    #[serde(serialize_with = "openings::fingerprint")]
    pub openings: Vec<OpeningMoves>,
    /// The engines take turns to open by this rule. The only opening must be the empty board.
    pub opening: Option<OpeningRule>,
    /// When a game ends early.
    pub adjudication: Adjudication,
    /// Shuffles the openings; `None` keeps their order.
    pub seed: Option<u64>,
    /// Games for each two engines that meet; an even number.
    pub games: u32,
    /// Stops a match of two engines once the test is decided.
    pub sprt: Option<Sprt>,
    /// Where the results go.
    #[serde(skip)]
    pub folder: PathBuf,
    /// Games played at once.
    #[serde(skip)]
    pub concurrency: NonZeroUsize,
    /// Whether to log each engine's traffic.
    #[serde(skip)]
    pub log: bool,
    /// Whether to write each game as psq too.
    #[serde(skip)]
    pub psq: bool,
}

impl Match {
    /// A round robin of one game at a time, with the openings in order and no SPRT or log.
    pub fn new(
        engines: Vec<EngineSpec>,
        variant: Variant,
        openings: Vec<OpeningMoves>,
        games: u32,
        folder: impl Into<PathBuf>,
    ) -> Self {
        let (pairing, folder, concurrency) = (Pairing::RoundRobin, folder.into(), NonZeroUsize::MIN);
        Self {
            engines,
            pairing,
            variant,
            openings,
            opening: None,
            adjudication: Adjudication::default(),
            seed: None,
            games,
            sprt: None,
            folder,
            concurrency,
            log: false,
            psq: false,
        }
    }

    /// How many games two engines can play before the openings, under every symmetry, repeat.
    pub fn games_before_repeats(&self) -> usize {
        2 * self.openings.len() * Symmetry::of_board(self.variant.size).count()
    }

    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.engines.len() >= 2, "a match needs at least two engines");
        for (index, engine) in self.engines.iter().enumerate() {
            engine.check().with_context(|| format!("engine {} ({})", index + 1, engine.name))?;
            let is_unique = self.engines[..index].iter().all(|other| other.name != engine.name);
            ensure!(is_unique, "two engines are called {:?}: give each its own name", engine.name);
        }
        ensure!(
            self.games > 0 && self.games.is_multiple_of(2),
            "games come in pairs, so their number must be even and at least 2"
        );
        ensure!(!self.openings.is_empty(), "a match needs at least one opening");
        for (number, opening) in (1..).zip(&self.openings) {
            self.variant.set_up(opening).with_context(|| format!("opening {number}"))?;
        }
        if let Some(rule) = self.opening {
            rule.game_rule(Some(self.variant.rule))?;
            Opening::new(rule, self.variant.empty_board())?;
            ensure!(self.openings.iter().all(Vec::is_empty), "in {rule} the engines make the openings: give none");
            let has_room = self.variant.draw_at.is_none_or(|stones| stones >= OPENING_STONES);
            ensure!(has_room, "{rule} cannot be drawn before {OPENING_STONES} stones");
        }
        self.adjudication.check()?;
        if let Some(sprt) = self.sprt {
            ensure!(self.engines.len() == 2, "an SPRT needs exactly two engines");
            sprt.check()?;
        }
        Ok(())
    }
}
