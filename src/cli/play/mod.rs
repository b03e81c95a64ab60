//! `play`: a game, or the day's puzzles, in the terminal.

mod command;
mod console;
mod game;
mod puzzle;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use pentad::opening::OpeningRule;
use pentad::play::{LiveGame, Seat, Setup};
use pentad::puzzle::{Date, Series, today};
use pentad::{Color, Level, Options};

use super::common::CommonArgs;
use super::database;
use super::position::{PositionArgs, color};
use console::Console;

/// The arguments that give a position.
const POSITION: [&str; 5] = ["InputArgs", "ply", "black", "white", "to_move"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct PlayArgs {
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

    /// Open by a tournament's rule, such as taraguchi10 or swap2. --color is then the one that you start with
    #[arg(long, value_name = "RULE", conflicts_with_all = ["empty", "puzzle"], conflicts_with_all = POSITION)]
    opening: Option<OpeningRule>,

    /// The strongest level plays from this database as a book
    #[arg(long, value_name = "FILE", conflicts_with_all = ["friend", "puzzle"])]
    db: Option<PathBuf>,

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
    position: PositionArgs,

    #[command(flatten)]
    common: CommonArgs,
}

const EXAMPLE: &str = "Type a move such as h8, or undo, hint, draw, resign, save [FILE], help or quit, one a line.\n\
    A move or a hint takes 1000 ms at most, unless --time or --nodes is given.\n\n\
    Examples:\n  pbrain-pentad play --level beginner --size 11\n  pbrain-pentad play --friend --empty --rule renju\n  \
    pbrain-pentad play game-1.sgf\n  pbrain-pentad play --puzzle";

impl PlayArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let mut console = Console::new(out, self.common.json);
        if self.puzzle {
            let daily = Series::daily(self.date.unwrap_or_else(today));
            let series = Series { rule: self.common.rule(), size: self.common.size.unwrap_or(daily.size), ..daily };
            return puzzle::pose_all(series, &mut console);
        }
        let book = self.db.as_deref().map(|path| database::read(path, None)).transpose()?;
        let game = self.start(self.seed.into_iter().fold(self.common.options(options), Options::seed))?;
        game::run(game, book, console)
    }

    fn start(&self, options: Options) -> Result<LiveGame> {
        let replay = self.position.replay(&self.common)?;
        let saved = Color::BOTH.into_iter().find_map(|color| match Seat::in_record(&replay.record, color) {
            Seat::Engine(level) => Some((color, level)),
            Seat::Person => None,
        });
        let (color, level) = saved.unwrap_or((Color::White, Level::default()));
        let (color, level) = (self.color.map_or(color, |ours| !ours), self.level.unwrap_or(level));
        let seat = |own| if own == color && !self.friend { Seat::Engine(level) } else { Seat::Person };
        let setup = Setup::new(seat(Color::Black), seat(Color::White)).options(options);
        let setup = self.common.limits().into_iter().fold(setup, Setup::limits);
        if let Some(opening) = self.opening {
            return Ok(setup.open(opening, opening.game_rule(self.common.rule)?, self.common.size())?);
        }
        Ok(match (self.empty || self.position.is_given(), self.position.is_typed()) {
            (false, _) => setup.deal(replay.end.rule(), replay.end.size())?,
            // A file knows its own opening.
            (true, false) => setup.resume(replay),
            (true, true) => setup.resume(replay.all_imposed()),
        })
    }
}
