//! `db import` and `db export`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pentad::database::{DatabaseError, DatabaseFile};
use pentad::format::sgf::{self, Purpose};
use pentad::format::{self, Encoding, Output, OutputKind, ReadOptions};
use serde::Serialize;

use super::choose_league;
use crate::cli::common::{CommonArgs, progress};
use crate::cli::database::{open, read, save};
use crate::cli::failures::Failures;
use crate::cli::input::encoding;
use crate::cli::output::{ForceArg, refusal};
use crate::cli::words::write_json;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// The database
    #[arg(value_name = "DB")]
    path: PathBuf,

    /// Files of any kind that Pentad reads, and other databases, which end in .db
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The encoding of their text, such as gbk or cp1251 [default: as the file says, or detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The database
    #[arg(value_name = "DB")]
    path: PathBuf,

    /// The file to write, which ends in .lib or .sgf
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The encoding of a library's text. RenLib itself reads its machine's own, such as gbk or cp1251
    #[arg(long, value_name = "NAME", value_parser = encoding, default_value = "utf-8")]
    encoding: &'static Encoding,

    #[command(flatten)]
    force: ForceArg,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Serialize)]
struct Imported {
    positions: usize,
    added: usize,
}

impl ImportArgs {
    pub fn run(mut self, out: &mut impl Write) -> Result<()> {
        let (mut database, mut failures) = (open(&self.path, self.encoding)?, Failures::default());
        choose_league(&mut self.common, &database, false)?;
        let before = database.positions();
        for path in &self.files {
            let imported = self.import(path, &mut database, &mut failures);
            failures.note(imported.with_context(|| format!("cannot import {}", path.display())));
        }
        save(&mut database)?;
        let imported = Imported { positions: database.positions(), added: database.positions() - before };
        if self.common.json {
            write_json(out, &imported)?;
        } else {
            writeln!(out, "{} positions, of which {} are new", imported.positions, imported.added)?;
        }
        failures.check("the import is incomplete")
    }

    /// A game or a line that cannot be stored is noted, and costs none of the others.
    fn import(&self, path: &Path, database: &mut DatabaseFile, failures: &mut Failures) -> Result<()> {
        if has_extension(path, "db") {
            let too_long = database.merge(read(path, self.encoding)?);
            ensure!(too_long == 0, "{too_long} texts were left out: {}", DatabaseError::TooLong);
            return Ok(());
        }
        let CommonArgs { rule, size, .. } = self.common;
        let options = ReadOptions { rule, size, encoding: self.encoding, name: Some(path), ..ReadOptions::default() };
        let bar = progress(None, "importing:")?;
        for (number, record) in (1_u64..).zip(format::read(File::open(path)?, options)?) {
            let place = || format!("{}, game {number}", path.display());
            let left_out = record.map_err(DatabaseError::from).and_then(|record| database.import(record, rule));
            for why in left_out.unwrap_or_else(|why| vec![why]) {
                bar.suspend(|| failures.note(Err::<(), _>(why).with_context(place)));
            }
            bar.set_message(format!("{} positions", database.positions()));
            database.save_now_and_then()?;
        }
        Ok(())
    }
}

impl ExportArgs {
    pub fn run(mut self, out: &mut impl Write) -> Result<()> {
        let is_library = has_extension(&self.out, "lib");
        ensure!(is_library || has_extension(&self.out, "sgf"), "--out must end in .lib or .sgf");
        let database = read(&self.path, None)?;
        choose_league(&mut self.common, &database, true)?;
        let Some(league) = database.leagues().into_iter().find(|league| self.common.admits(league)) else {
            bail!("the database has no such positions")
        };
        let output = self.force.output(&self.out, OutputKind::Unmarked);
        output.check().map_err(|error| refusal(output, error))?;
        ensure!(Output::destination(&self.out)? != Output::destination(&self.path)?, "--out is the database itself");

        let record = database.export(league.rule, league.size)?;
        let library = is_library.then(|| record.to_renlib(self.encoding)).transpose()?;
        let written = output.write(|out| match library {
            Some(bytes) => out.write_all(&bytes),
            None => sgf::write(out, &record, Purpose::Game),
        });
        written.map_err(|error| refusal(output, error))?;
        Ok(if self.common.json { write_json(out, &league) } else { writeln!(out, "{} positions", league.positions) }?)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
