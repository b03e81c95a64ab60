//! `db`: what is done to a position database as a whole.

mod expand;
mod show;
mod transfer;

use std::io::Write;

use anyhow::{Result, ensure};
use pentad::Options;
use pentad::database::Database;

use super::common::CommonArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct DbArgs {
    #[command(subcommand)]
    command: DbCommand,
}

#[derive(clap::Subcommand)]
enum DbCommand {
    /// Add libraries, other databases, SGF trees and games, and create the database if need be
    Import(transfer::ImportArgs),
    /// Write a RenLib library or an SGF tree
    Export(transfer::ExportArgs),
    /// Draw a position with what is known of it
    Show(show::ShowArgs),
    /// Count the positions
    Stats(show::StatsArgs),
    /// Search on below a position, where it matters most, and back the results up
    Expand(expand::ExpandArgs),
}

const EXAMPLE: &str = "Without --rule and --size, each takes those that the database's positions have.

Examples:
  pbrain-pentad db import my.db openings.lib
  pbrain-pentad db expand my.db h8i9f6 --time 60000
  pbrain-pentad db show my.db h8i9f6";

impl DbArgs {
    pub fn run(self, options: Options, out: &mut impl Write) -> Result<()> {
        match self.command {
            DbCommand::Import(import) => import.run(out),
            DbCommand::Export(export) => export.run(out),
            DbCommand::Show(show) => show.run(out),
            DbCommand::Stats(stats) => stats.run(out),
            DbCommand::Expand(expand) => expand.run(options, out),
        }
    }
}

/// Fills in the rule and the size from the database. With `must_be_one`, several that fit are refused.
fn choose_league(common: &mut CommonArgs, database: &Database, must_be_one: bool) -> Result<()> {
    let mut leagues = database.leagues();
    leagues.retain(|league| common.admits(league));
    let names: Vec<_> = leagues.iter().map(|league| format!("{} {}", league.rule, league.size)).collect();
    ensure!(leagues.len() <= 1 || !must_be_one, "the database has {}: choose with --rule and --size", names.join(", "));
    if let [only] = leagues[..] {
        (common.rule, common.size) = (Some(only.rule), Some(only.size));
    }
    Ok(())
}
