//! `play`: a game, or the day's puzzles, in the terminal.

mod command;
mod console;
mod history;
mod puzzle;
mod table;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use jiff::civil::Date;

use super::common::Common;
use super::position::{Position, color};
use crate::format::{Record, Replay};
use crate::opening::{Dealer, shipped};
use crate::study::level::Level;
use crate::study::puzzles::{Series, today};
use crate::{Color, Engine, Limits, Options};
use console::Console;
use history::History;
use table::{Computer, Table};

const USUAL_TIME: Duration = Duration::from_secs(1);
/// The arguments that give a position.
const POSITION: [&str; 5] = ["Input", "ply", "black", "white", "to_move"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// The opponent: 1 or beginner, 2 or club, 3 or expert, 4 or master [default: as in a saved game, or 2]
    #[arg(long, value_name = "1..4")]
    level: Option<Level>,

    /// Your colour: black or white [default: as in a saved game, or black]
    #[arg(long, value_parser = color)]
    color: Option<Color>,

    /// Two people play at one keyboard
    #[arg(long, conflicts_with_all = ["level", "color"])]
    friend: bool,

    /// Start from an empty board, and not from a dealt opening
    #[arg(long, conflicts_with_all = POSITION)]
    empty: bool,

    /// Makes the opening and the opponent's choices repeat
    #[arg(long)]
    seed: Option<u64>,

    /// Solve the day's puzzles
    #[arg(long, conflicts_with_all = ["level", "color", "friend", "empty", "seed"], conflicts_with_all = POSITION)]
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
    pbrain-pentad play game-1.sgf\n  pbrain-pentad play --puzzle";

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
        let history = History(self.start(&mut adviser)?);
        let (color, level) = history.engine_seat().unwrap_or((Color::White, Level::USUAL));
        let (color, level) = (self.color.map_or(color, |ours| !ours), self.level.unwrap_or(level));
        let computer = (!self.friend).then(|| Computer {
            engine: Engine::new(level.options(options).variety(true)),
            level,
            color,
        });
        let limits = self.common.limits(Limits::new().move_time(USUAL_TIME));
        Table::new(history, computer, adviser, limits, console).play()
    }

    fn start(&self, engine: &mut Engine) -> Result<Replay> {
        let mut start = self.position.replay(&self.common)?;
        if !self.empty && !self.position.is_given() {
            let (rule, size, random) = (start.end.rule(), start.end.size(), &mut engine.random().clone());
            let limits = self.common.limits(Limits::new().nodes(Dealer::USUAL_NODES));
            let opening = match shipped(rule, size, random) {
                None => Dealer::new(rule, size).deal(engine, &limits, random)?.map(|opening| opening.game),
                shipped => shipped,
            };
            start = Replay::new(Record::of_game(&opening.unwrap_or(start.end)), None)?;
        }
        // A file knows its own opening.
        if self.position.is_typed() {
            start.record.set_imposed_moves(start.turns.len());
        }
        Ok(start)
    }
}
