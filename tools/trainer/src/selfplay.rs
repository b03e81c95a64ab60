//! `selfplay`: the engine plays itself at a fixed number of nodes a move.

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use pentad::unstable::{Score, parse_size};
use pentad::{Engine, Evaluation, Game, Limits, Network, Options, Outcome, Point, Rule, Size};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::deal::{random, random_opening};
use crate::record::{GameId, Record};
use crate::shard;

/// A game that is still open after this many searched moves is called a draw: the rest teaches little.
pub const LONGEST_GAME: usize = 100;
/// A score is level if it lies this near to zero.
const LEVEL: i32 = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to add games to
    #[arg(long)]
    pub out: PathBuf,
    /// Decides the games. Give each shard its own
    #[arg(long)]
    pub seed: u32,
    /// The network that plays, instead of the built-in one
    #[arg(long)]
    pub network: Option<PathBuf>,
    #[command(flatten)]
    pub play: Play,
}

/// What to play.
#[derive(Clone, clap::Args)]
pub struct Play {
    /// Games that the file should hold with this seed, those of earlier runs included
    #[arg(long)]
    games: u32,
    /// Nodes a move
    #[arg(long, default_value = "1500")]
    nodes: NonZeroU64,
    /// Rules to draw from. Repeat one to play it more often
    #[arg(long = "rule", value_delimiter = ',', default_value = DEFAULT_RULES)]
    rules: Vec<Rule>,
    /// Sizes to draw from, as 15 or 15x12. Repeat one to play it more often
    #[arg(long = "size", value_delimiter = ',', default_value = "15,15,15,15,15,15,15,15,20,11", value_parser = parse_size)]
    sizes: Vec<Size>,
    /// Call a draw after this many level scores in a row, with a quarter of the board filled
    #[arg(long)]
    draw_after: Option<NonZeroUsize>,
    /// Deal an opening again unless its first score gives one side this many points
    #[arg(long, default_value_t = 0)]
    lead: u16,
}

pub const DEFAULT_RULES: &str =
    "freestyle,freestyle,freestyle,freestyle,freestyle,freestyle,freestyle,standard,renju,renju,caro5,caro6";

/// The network in this file, or else the built-in one.
pub fn load_network(path: Option<&Path>) -> Result<Network> {
    let load = |path: &Path| Network::load(path).with_context(|| format!("cannot use the network {}", path.display()));
    Ok(path.map(load).transpose()?.unwrap_or_default())
}

/// With that network.
pub fn options(network: Option<&Path>) -> Result<Options> {
    Ok(Options::new().network(load_network(network)?))
}

pub fn run(Arguments { out, seed, network, play }: &Arguments) -> Result<()> {
    let options = options(network.as_deref())?;
    let context = || format!("cannot write {}", out.display());
    let file = OpenOptions::new().create(true).append(true).open(out).with_context(context)?;
    file.try_lock().with_context(|| format!("{} is in use: give each run a file of its own", out.display()))?;
    let mut done = HashSet::new();
    shard::read_all(out, |record, _| done.extend((record.id.seed == *seed).then_some(record.id.number)))?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(play.games.into()).with_style(style).with_position(done.len() as u64);
    let (start, positions) = (Instant::now(), AtomicUsize::new(0));
    let missing = (0..play.games).filter(|number| !done.contains(number));
    missing.par_bridge().try_for_each(|number| -> Result<()> {
        let record = play.game(GameId { seed: *seed, number }, &options)?;
        // One write to a file that appends, so the games of two threads do not mix.
        (&file).write_all(&record.encode()).with_context(context)?;
        positions.fetch_add(record.moves.len(), Relaxed);
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    let (positions, seconds) = (positions.into_inner(), start.elapsed().as_secs_f64());
    eprintln!("added {positions} positions to {}, at {:.0} a second", out.display(), positions as f64 / seconds);
    Ok(())
}

impl Play {
    /// An opening that is already decided, or too level, is dealt again.
    fn game(&self, id: GameId, options: &Options) -> Result<Record> {
        let mut random = random(id.seed, id.number);
        let rule = *self.rules.choose(&mut random).context("no rule to play")?;
        let size = *self.sizes.choose(&mut random).context("no size to play")?;
        let mut engine = Engine::new(options.clone());
        for _ in 0..1_000 {
            let mut game = random_opening(rule, size, &mut random);
            let opening = game.moves().to_vec();
            let (moves, outcome) = self.play_out(&mut engine, &mut game)?;
            if moves.len() > 1 {
                return Ok(Record { id, rule, size, outcome, opening, moves });
            }
        }
        bail!("every {rule} opening on {size} is decided at once, or falls short of --lead")
    }

    /// Plays until the result is proven. An opening that is too level gets no moves.
    fn play_out(&self, engine: &mut Engine, game: &mut Game) -> Result<(Vec<(Point, Score)>, Outcome)> {
        let (limits, mut moves) = (Limits::new().nodes(self.nodes.get()), Vec::new());
        while moves.len() < LONGEST_GAME && game.outcome().is_none() && !self.has_died_down(game, &moves) {
            let report = engine.search(game, &limits)?;
            let (score, winner) = match report.evaluation {
                Evaluation::Estimate(points) => (Score::estimate(points), None),
                Evaluation::WinIn(plies) => (Score::win_in(plies as usize), Some(game.to_move())),
                Evaluation::LossIn(plies) => (Score::loss_in(plies as usize), Some(!game.to_move())),
            };
            if moves.is_empty() && score.points().abs() < self.lead.into() {
                break;
            }
            moves.push((report.best_move, score));
            match winner {
                Some(winner) => return Ok((moves, Outcome::Win(winner))),
                None => game.play(report.best_move)?,
            }
        }
        Ok((moves, game.outcome().unwrap_or(Outcome::Draw)))
    }

    /// On a small board most moves come after the fight is over.
    fn has_died_down(&self, game: &Game, moves: &[(Point, Score)]) -> bool {
        let level = moves.iter().rev().take_while(|(_, score)| score.points().abs() <= LEVEL).count();
        self.draw_after.is_some_and(|enough| level >= enough.get() && 4 * game.moves().len() >= game.size().area())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Games of every rule, on three sizes.
    pub fn quick_games(games: u32) -> Vec<Record> {
        let rules = vec![Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro5, Rule::Caro6];
        let sizes = ["15", "20", "9x12"].map(|text| parse_size(text).unwrap()).to_vec();
        let play = Play { games, nodes: NonZeroU64::new(200).unwrap(), rules, sizes, draw_after: None, lead: 0 };
        (0..games).map(|number| play.game(GameId { seed: 1, number }, &Options::new()).unwrap()).collect()
    }

    fn small_games(draw_after: usize, lead: u16) -> Vec<Record> {
        let (rules, sizes) = (vec![Rule::Freestyle], vec![Size::square(10).unwrap()]);
        let (nodes, draw_after) = (NonZeroU64::new(200).unwrap(), NonZeroUsize::new(draw_after));
        let play = Play { games: 20, nodes, rules, sizes, draw_after, lead };
        (0..20).map(|number| play.game(GameId { seed: 1, number }, &Options::new()).unwrap()).collect()
    }

    #[test]
    fn a_game_is_drawn_at_its_first_run_of_level_scores_on_a_quarter_of_the_board() {
        let mut shortened = 0;
        for (whole, cut) in small_games(0, 0).iter().zip(small_games(4, 0)) {
            let is_level = |end: usize| whole.moves[end - 4..end].iter().all(|(_, score)| score.points().abs() <= 30);
            let end = (25 - whole.opening.len()..whole.moves.len()).find(|&end| is_level(end));
            assert_eq!(cut.moves, whole.moves[..end.unwrap_or(whole.moves.len())]);
            assert_eq!(cut.outcome, if end.is_some() { Outcome::Draw } else { whole.outcome });
            shortened += usize::from(end.is_some());
        }
        assert!(shortened > 0);
    }

    #[test]
    fn a_level_opening_is_dealt_again() {
        let least_lead = |lead| small_games(4, lead).iter().map(|game| game.moves[0].1.points().abs()).min().unwrap();
        assert!(least_lead(0) < 100 && least_lead(100) >= 100);
    }
}
