//! `openings`: deals near-even openings.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::common::{Common, progress};
use super::diagram::Diagram;
use super::words::{labels, win_rate};
use crate::opening::{Dealer, Opening};
use crate::{Engine, Evaluation, Game, Limits, Options, Point};

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,

    /// Another seed gives other openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// How each is written [default: board on a terminal, and pos elsewhere]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    common: Common,
}

const EXAMPLE: &str = "Each attempt at an opening gets 2000000 nodes, unless --time or --nodes is given.\n\n\
    Example:\n  pbrain-pentad openings --rule renju --count 20 --seed 7 --format offset > openings.txt";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// h8i9j7, for c-gomoku-cli's type=pos
    Pos,
    /// 0,0, 1,1, 2,-1, for Piskvork and c-gomoku-cli
    Offset,
    /// A drawing, with the moves and the score
    Board,
}

impl Arguments {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let (rule, size) = (self.common.rule(), self.common.size());
        let (mut engine, mut dealer) = (Engine::new(self.common.options(options)), Dealer::new(rule, size));
        let limits = self.common.limits(Limits::new().nodes(Dealer::USUAL_NODES));
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let format = self.format.unwrap_or(if io::stdout().is_terminal() { Format::Board } else { Format::Pos });
        let (bar, mut entries) = (progress(Some(self.count as usize), "openings")?, Vec::new());
        for dealt in 0..self.count {
            let opening = dealer.deal(&mut engine, &limits, &mut random)?;
            let opening = opening.with_context(|| format!("found only {dealt} even openings for {rule} on {size}"))?;
            if self.common.json {
                entries.push(entry(&opening));
            } else {
                bar.suspend(|| writeln!(out, "{}", format.write(&opening)))?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        if self.common.json {
            writeln!(out, "{}", Value::from(entries))?;
        }
        Ok(())
    }
}

impl Format {
    fn write(self, Opening { game, score }: &Opening) -> String {
        match self {
            Self::Pos => pos(game),
            Self::Offset => offsets(game),
            Self::Board => {
                format!("{}\n{}: {score} for Black, {} to move\n", Diagram::new(game), pos(game), game.to_move())
            }
        }
    }
}

fn entry(Opening { game, score }: &Opening) -> Value {
    json!({ "position": pos(game), "offset": offsets(game), "black_win_rate": win_rate(Evaluation::Estimate(*score)) })
}

fn pos(game: &Game) -> String {
    labels(game.moves()).concat()
}

/// Column and row from the centre. They name the same points to a manager as [`pos`] does.
fn offsets(game: &Game) -> String {
    let from_centre = |at: usize, side: usize| at as isize - side as isize / 2;
    let (width, height) = (game.size().width(), game.size().height());
    let offset = |point: &Point| format!("{},{}", from_centre(point.x(), width), from_centre(point.y(), height));
    game.moves().iter().map(offset).collect::<Vec<_>>().join(", ")
}
