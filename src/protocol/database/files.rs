//! The commands that move positions between the open database and another file.

use std::fs::File;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::database::{Database, DatabaseError, DatabaseFile};
use crate::format::{self, Output, OutputKind, ReadOptions};
use crate::game::Game;

type Result<T> = std::result::Result<T, DatabaseError>;

/// Each returns how many lines or texts it had to leave out.
pub fn merge(database: &mut Database, path: &Path) -> Result<usize> {
    Ok(database.merge(Database::read(File::open(path)?, None)?))
}

/// A file that is there already keeps what it has.
pub fn split(database: &Database, game: &Game, path: &Path) -> Result<usize> {
    let mut part = DatabaseFile::open(path, None)?;
    let left_out = part.import(database.export_below(game)?, None)?;
    part.save().map(|()| left_out.len())
}

pub fn import(database: &mut Database, game: &Game, path: &Path) -> Result<usize> {
    let options =
        ReadOptions { rule: Some(game.rule()), size: Some(game.size()), name: Some(path), ..ReadOptions::default() };
    format::read(File::open(path)?, options)?.map(|record| Ok(database.import(record?, options.rule)?.len())).sum()
}

pub fn export_library(database: &Database, game: &Game, path: &Path) -> Result<usize> {
    let bytes = database.export_below(game)?.to_renlib(UTF_8)?;
    Output { path, kind: OutputKind::Unmarked, force: false }.write(|out| out.write_all(&bytes))?;
    Ok(0)
}

/// With no game, of every rule and size.
pub fn export_table(database: &Database, game: Option<&Game>, path: &Path) -> Result<usize> {
    let league = game.map(|game| (game.rule(), game.size()));
    Output { path, kind: OutputKind::Unmarked, force: false }.write(|out| database.write_csv(out, league))?;
    Ok(0)
}
