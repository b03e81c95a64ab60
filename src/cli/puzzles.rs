//! `puzzles`.

use std::io::Write;

use anyhow::{Context, Result};

use super::common::{CommonArgs, progress};
use super::words::{labels, write_json};
use pentad::Options;
use pentad::format::{Diagram, pos};
use pentad::puzzle::{Date, Puzzle, Series, today};

const EXAMPLE: &str = "\
The puzzles come from no search, so --time, --nodes and --threads do not change them.

Examples:
  pbrain-pentad puzzles --date 2027-01-01
  pbrain-pentad puzzles --win-in 3 --size 15 --count 20 --seed 7 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct PuzzlesArgs {
    /// The day [default: today in UTC, unless there is a --seed]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<Date>,

    /// The winner's moves, the five included, from 1 to 5
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = win_in)]
    win_in: usize,

    /// How many puzzles, up to 10000
    #[arg(long, default_value_t = Series::DAILY as u16, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,

    /// Any number, for other puzzles than the day's
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    common: CommonArgs,
}

impl PuzzlesArgs {
    pub fn run(&self, _: Options, out: &mut impl Write) -> Result<()> {
        let puzzles = self.find()?;
        if self.common.json {
            return Ok(write_json(out, &puzzles)?);
        }
        for (number, Puzzle { game, win_in, .. }) in (1..).zip(&puzzles) {
            writeln!(out, "Puzzle {number}: {} to move and win in {win_in}", game.to_move())?;
            writeln!(out, "{}\n{}\n", Diagram::new(game), pos(game.moves()))?;
        }
        writeln!(out, "Solutions")?;
        for (number, puzzle) in (1..).zip(&puzzles) {
            writeln!(out, "{number}: {}", labels(&puzzle.solution, " "))?;
        }
        Ok(())
    }

    fn find(&self) -> Result<Vec<Puzzle>> {
        let daily = Series::daily(today());
        let series = Series {
            date: self.date.or(daily.date.filter(|_| self.seed.is_none())),
            seed: self.seed,
            rule: self.common.rule(),
            size: self.common.size.unwrap_or(daily.size),
            win_in: self.win_in,
        };
        let bar = progress(Some(self.count.into()), "puzzles")?;
        Ok(bar.wrap_iter(series.puzzles().take(self.count.into())).collect::<Result<_, _>>()?)
    }
}

pub fn date(text: &str) -> Result<Date> {
    Date::strptime("%Y-%m-%d", text.trim())
        .map_err(|error| anyhow::anyhow!("expected a date such as 2027-01-31: {error}"))
}

fn win_in(text: &str) -> Result<usize> {
    let moves = text.trim().parse().ok().filter(|moves| Series::WIN_IN.contains(moves));
    moves.with_context(|| format!("expected a number from {} to {}", Series::WIN_IN.start(), Series::WIN_IN.end()))
}
