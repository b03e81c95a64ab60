//! `selfplay`: the engine plays itself at a fixed number of nodes a move.

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use pentad::unstable::Score;
use pentad::{Engine, Evaluation, Game, Limits, Options, Outcome, Rule, Size};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::deal::random_opening;
use crate::record::{GameId, Record};
use crate::shard;

/// A game that is still open after this many searched moves is called a draw: the rest teaches little.
const LONGEST_GAME: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to add games to
    #[arg(long)]
    pub out: PathBuf,
    /// Decides the games. Give each shard its own
    #[arg(long)]
    pub seed: u32,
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
    #[arg(long, default_value = "2500")]
    nodes: NonZeroU64,
    /// Rules to draw from. Repeat one to play it more often
    #[arg(long = "rule", value_delimiter = ',', default_value = DEFAULT_RULES)]
    rules: Vec<Rule>,
    /// Sizes to draw from, as 15 or 15x12. Repeat one to play it more often
    #[arg(long = "size", value_delimiter = ',', default_value = "15,15,15,15,15,15,15,15,20,11", value_parser = size)]
    sizes: Vec<Size>,
}

const DEFAULT_RULES: &str =
    "freestyle,freestyle,freestyle,freestyle,freestyle,freestyle,freestyle,standard,renju,renju,caro5,caro6";

fn size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    Ok(Size::new(width.parse()?, height.parse()?)?)
}

pub fn run(Arguments { out, seed, play }: &Arguments) -> Result<()> {
    let context = || format!("cannot write {}", out.display());
    let file = OpenOptions::new().create(true).append(true).open(out).with_context(context)?;
    let mut done = HashSet::new();
    shard::read_all(out, |record, _| done.extend((record.id.seed == *seed).then_some(record.id.number)))?;

    let (start, written) = (Instant::now(), Mutex::new((file, 0, 0)));
    let missing = (0..play.games).filter(|number| !done.contains(number));
    missing.par_bridge().try_for_each(|number| -> Result<()> {
        let record = play.game(GameId { seed: *seed, number })?;
        let (file, games, positions) = &mut *written.lock().map_err(|_| anyhow!("another thread failed"))?;
        file.write_all(&record.encode()).with_context(context)?;
        (*games, *positions) = (*games + 1, *positions + record.moves.len());
        if *games % 2000 == 0 {
            eprintln!("{games} {positions} {:?}", start.elapsed());
        }
        Ok(())
    })
}

impl Play {
    /// An opening that is already decided is dealt again.
    fn game(&self, id: GameId) -> Result<Record> {
        let mut random = ChaCha8Rng::seed_from_u64(u64::from(id.seed) << 32 | u64::from(id.number));
        let rule = *self.rules.choose(&mut random).context("no rule to play")?;
        let size = *self.sizes.choose(&mut random).context("no size to play")?;
        let mut engine = Engine::new(Options::new());
        loop {
            let mut game = random_opening(rule, size, &mut random);
            let opening = game.moves().to_vec();
            let (moves, outcome) = self.play_out(&mut engine, &mut game)?;
            if moves.len() > 1 {
                return Ok(Record { id, rule, size, outcome, opening, moves });
            }
        }
    }

    /// Plays until the result is proven.
    fn play_out(&self, engine: &mut Engine, game: &mut Game) -> Result<(Vec<(pentad::Point, Score)>, Outcome)> {
        let (limits, mut moves) = (Limits::new().nodes(self.nodes.get()), Vec::new());
        while moves.len() < LONGEST_GAME && game.outcome().is_none() {
            let report = engine.search(game, &limits)?;
            let (score, winner) = match report.evaluation {
                Evaluation::Estimate(points) => (Score::estimate(points), None),
                Evaluation::WinIn(plies) => (Score::win_in(plies as usize), Some(game.to_move())),
                Evaluation::LossIn(plies) => (Score::loss_in(plies as usize), Some(!game.to_move())),
            };
            moves.push((report.best_move, score));
            match winner {
                Some(winner) => return Ok((moves, Outcome::Win(winner))),
                None => game.play(report.best_move)?,
            }
        }
        Ok((moves, game.outcome().unwrap_or(Outcome::Draw)))
    }
}
