//! `play`: a game, or the day's puzzles, in the terminal.

mod command;
mod console;
mod puzzle;
mod table;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use jiff::civil::Date;

use super::common::Common;
use super::position::{Position, color};
use crate::opening::{Dealer, shipped};
use crate::study::level::Level;
use crate::study::puzzles::{Series, today};
use crate::{Color, Engine, Game, Limits, Options};
use console::Console;
use table::{Computer, Table};

const USUAL_TIME: Duration = Duration::from_secs(1);
/// For an opening on a size that has no shipped set: too few to keep anyone waiting.
const DEALING_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// The opponent: 1 or beginner, 2 or club, 3 or expert, 4 or master
    #[arg(long, value_name = "1..4", default_value = "2")]
    level: Level,

    /// Your colour: black or white
    #[arg(long, default_value = "black", value_parser = color)]
    color: Color,

    /// Two people play at one keyboard
    #[arg(long, conflicts_with_all = ["level", "color"])]
    friend: bool,

    /// Start from an empty board, and not from a dealt opening
    #[arg(long, conflicts_with = "Position")]
    empty: bool,

    /// Makes the opening and the opponent's choices repeat
    #[arg(long)]
    seed: Option<u64>,

    /// Solve the day's puzzles
    #[arg(long, conflicts_with_all = ["level", "color", "friend", "empty", "seed", "Position"])]
    puzzle: bool,

    /// The day of the puzzles [default: today in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", requires = "puzzle", value_parser = super::puzzles::date)]
    date: Option<Date>,

    #[command(flatten)]
    position: Position,

    #[command(flatten)]
    common: Common,
}

const EXAMPLE: &str = "Type a move such as h8, or undo, hint, draw, resign, save [FILE], help or quit, one a line.\n\
    A move or a hint takes 1000 ms at most, unless --time or --nodes is given.\n\n\
    Examples:\n  pbrain-pentad play --level beginner --size 11\n  pbrain-pentad play --friend --empty --rule renju\n  \
    pbrain-pentad play --puzzle";

impl Arguments {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let mut console = Console::new(out, self.common.json);
        if self.puzzle {
            let daily = Series::daily(self.date.unwrap_or_else(today));
            let series = Series { rule: self.common.rule(), size: self.common.size.unwrap_or(daily.size), ..daily };
            return puzzle::pose_all(series, &mut console);
        }
        let options = self.seed.into_iter().fold(self.common.options(options), Options::seed);
        let mut adviser = Engine::new(options.clone());
        let game = self.start(&mut adviser)?;
        let computer = (!self.friend).then(|| Computer {
            engine: Engine::new(self.level.options(options)),
            level: self.level,
            color: !self.color,
        });
        let limits = self.common.limits(Limits::new().move_time(USUAL_TIME));
        Table::new(game, computer, adviser, limits, console).play()
    }

    fn start(&self, engine: &mut Engine) -> Result<Game> {
        let given = self.position.game(&self.common)?;
        if self.empty || self.position.is_given() {
            return Ok(given);
        }
        let (rule, size, random) = (given.rule(), given.size(), &mut engine.random().clone());
        if let Some(game) = shipped(rule, size, random) {
            return Ok(game);
        }
        let dealt = Dealer::new(rule, size).deal(engine, &Limits::new().nodes(DEALING_NODES), random)?;
        Ok(dealt.map_or(given, |opening| opening.game))
    }
}
