//! The database that a command is given.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentad::database::{Database, DatabaseFile, KnownMove, MoveResult};
use pentad::format::Encoding;

use super::words::printable;

#[derive(clap::Args)]
pub struct DatabaseArg {
    /// Use what this database holds, and store in it what is found. It is created if need be
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

impl DatabaseArg {
    pub fn open(&self) -> Result<Option<DatabaseFile>> {
        self.db.as_deref().map(|path| open(path, None)).transpose()
    }
}

/// To change it.
pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<DatabaseFile> {
    DatabaseFile::open(path, encoding).with_context(|| format!("cannot open {}", path.display()))
}

/// Only to look at it, which another program's writing does not hinder.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Database> {
    let read = || anyhow::Ok(Database::read(File::open(path)?, encoding)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn save(file: &mut DatabaseFile) -> Result<()> {
    file.save().with_context(|| format!("cannot save {}", file.path().display()))
}

/// A row for each move, under a heading that says whose word it is.
pub fn table(moves: &[KnownMove]) -> String {
    let row = |KnownMove { point, mark, appraisal, has_comment, .. }: &KnownMove| {
        let result = appraisal.result().map(|result| match result {
            MoveResult::Win => "win",
            MoveResult::Loss => "loss",
            MoveResult::Draw => "draw",
        });
        let worth = match (result, appraisal.plies(), appraisal.score()) {
            (Some(result), Some(plies), _) => format!("{result} in {plies}"),
            (Some(result), ..) => result.into(),
            (.., Some(score)) => format!("{score} ({appraisal})"),
            _ => appraisal.to_string(),
        };
        let depth =
            appraisal.depth().filter(|&depth| depth > 0).map_or(String::new(), |depth| format!("depth {depth}"));
        let (mark, comment) =
            (printable(mark.as_deref().unwrap_or_default()), if *has_comment { "(comment)" } else { "" });
        format!("  {:4} {worth:12} {depth:9} {mark} {comment}", point.to_string()).trim_end().to_owned() + "\n"
    };
    match moves {
        [] => "The database has no moves here\n".into(),
        moves => format!("The database says, unchecked:\n{}", moves.iter().map(row).collect::<String>()),
    }
}
