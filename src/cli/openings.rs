//! `openings`: deals near-even openings.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use pentad::format::{Diagram, offsets, pos};
use pentad::opening::{Dealer, DealtOpening, OpeningRule};
use pentad::{Engine, Limits, Options};

use super::common::{CommonArgs, progress};
use super::words::write_json;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct OpeningsArgs {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,

    /// Another seed gives other openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// How each is written [default: board on a terminal, and pos elsewhere]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Deal the starts of a tournament's opening rule, such as taraguchi10 or swap2
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,

    #[command(flatten)]
    common: CommonArgs,
}

const EXAMPLE: &str = "Each attempt at an opening gets 1500000 nodes, unless --time or --nodes is given.\n\n\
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

impl OpeningsArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let rule = self.opening.map_or(Ok(self.common.rule()), |opening| opening.game_rule(self.common.rule))?;
        let (mut engine, size) = (Engine::new(self.common.options(options)), self.common.size());
        let mut dealer = self.opening.into_iter().try_fold(Dealer::new(rule, size, self.seed), Dealer::under)?;
        let limits = self.common.limits().unwrap_or_else(|| Limits::new().nodes(Dealer::USUAL_NODES));
        let format = self.format.unwrap_or(if io::stdout().is_terminal() { Format::Board } else { Format::Pos });
        let (bar, mut entries) = (progress(Some(self.count as usize), "openings")?, Vec::new());
        for dealt in 0..self.count {
            let opening = dealer.deal(&mut engine, &limits)?;
            let opening = opening.with_context(|| format!("found only {dealt} even openings for {rule} on {size}"))?;
            if self.common.json {
                entries.push(opening);
            } else {
                bar.suspend(|| writeln!(out, "{}", format.write(&opening)))?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        if self.common.json {
            write_json(out, &entries)?;
        }
        Ok(())
    }
}

impl Format {
    fn write(self, DealtOpening { game, evaluation, .. }: &DealtOpening) -> String {
        match self {
            Self::Pos => pos(game.moves()),
            Self::Offset => offsets(game),
            Self::Board => {
                format!(
                    "{}\n{}: {evaluation} for Black, {} to move\n",
                    Diagram::new(game),
                    pos(game.moves()),
                    game.to_move()
                )
            }
        }
    }
}
