//! `db show` and `db stats`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use pentad::database::League;
use pentad::format::{Diagram, Encoding};
use serde::Serialize;

use super::choose_league;
use crate::cli::common::CommonArgs;
use crate::cli::database::{read, table};
use crate::cli::input::encoding;
use crate::cli::position::PositionArgs;
use crate::cli::words::{printable, write_json};

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The database
    #[arg(value_name = "DB")]
    path: PathBuf,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(clap::Args)]
pub struct StatsArgs {
    /// The database
    #[arg(value_name = "DB")]
    path: PathBuf,

    /// The encoding of an old database that names none [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Serialize)]
struct Stats {
    positions: usize,
    leagues: Vec<League>,
}

impl ShowArgs {
    pub fn run(mut self, out: &mut impl Write) -> Result<()> {
        let database = read(&self.path, self.position.encoding())?;
        choose_league(&mut self.common, &database, true)?;
        let game = self.position.game(&self.common)?;
        let known = database.known(&game)?;
        if self.common.json {
            return Ok(write_json(out, &known)?);
        }
        let points: Vec<_> = known.moves.iter().map(|known| known.point).collect();
        writeln!(out, "{}\n\n{}, {} to move", Diagram::new(&game).marking(&points), game.rule(), game.to_move())?;
        known
            .comment
            .iter()
            .flat_map(|comment| comment.lines())
            .try_for_each(|line| writeln!(out, "> {}", printable(line)))?;
        Ok(write!(out, "{}", table(&known.moves))?)
    }
}

impl StatsArgs {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let mut leagues = read(&self.path, self.encoding)?.leagues();
        leagues.retain(|league| self.common.admits(league));
        let stats = Stats { positions: leagues.iter().map(|league| league.positions).sum(), leagues };
        if self.common.json {
            return Ok(write_json(out, &stats)?);
        }
        writeln!(out, "{} positions", stats.positions)?;
        for League { rule, size, positions, results, scores, annotated, .. } in stats.leagues {
            writeln!(
                out,
                "{rule} {size}: {positions}; {results} with a result, {scores} with a score, {annotated} with text"
            )?;
        }
        Ok(())
    }
}
