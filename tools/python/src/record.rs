//! Reading and writing games.

use std::fs::File;
use std::path::{Path, PathBuf};

use pentad::format::sgf::{self, Purpose};
use pentad::format::{self, Output, OutputError, OutputKind, ReadError, ReadOptions, Records, Replay};
use pentad::{Color, Rule, Size};
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;

use crate::convert::{Parsed, invalid, outcome_name};
use crate::game::Game;

/// A game as its file has it, with variations, comments and properties.
#[pyclass(module = "pentad", frozen)]
pub struct Record(pub Replay);

#[pymethods]
impl Record {
    /// The end of the main line, or the position after `ply` moves. An illegal move on the way raises ValueError.
    #[pyo3(signature = (ply = None))]
    fn game(&self, ply: Option<usize>) -> PyResult<Game> {
        let (Replay { bad_move, turns, .. }, played) = (&self.0, self.0.turns.len());
        match (ply, bad_move) {
            (_, Some(why)) if ply.is_none_or(|ply| ply > played) => {
                Err(invalid(format_args!("move {}: {why}", played + 1)))
            }
            (Some(ply), _) if ply > played => Err(invalid(format_args!("the game has {} moves", turns.len()))),
            _ => Ok(Game(ply.and_then(|ply| self.0.positions().nth(ply)).unwrap_or_else(|| self.0.end.clone()))),
        }
    }

    #[getter]
    fn black(&self) -> String {
        self.0.record.player(Color::Black)
    }

    #[getter]
    fn white(&self) -> String {
        self.0.record.player(Color::White)
    }

    /// What the file states, which may be a resignation.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.record.result().map(outcome_name)
    }

    fn sgf(&self) -> PyResult<String> {
        sgf_text(&self.0.record)
    }

    /// Writes SGF. A file that exists raises FileExistsError, unless `force` is true.
    #[pyo3(signature = (path, *, force = false))]
    fn save(&self, path: PathBuf, force: bool) -> PyResult<()> {
        save(&self.0.record, &path, force)
    }
}

/// The games of a file. `rule` and `size` are for those that do not state them.
#[pyfunction]
#[pyo3(signature = (path, *, rule = None, size = None, encoding = None))]
pub fn read(
    py: Python,
    path: PathBuf,
    rule: Option<Parsed<Rule>>,
    size: Option<Parsed<Size>>,
    encoding: Option<&str>,
) -> PyResult<Vec<Record>> {
    let named = |name: &str| {
        format::encoding_named(name.as_bytes()).ok_or_else(|| invalid(format_args!("{name:?} is no encoding")))
    };
    let options = ReadOptions { encoding: encoding.map(named).transpose()?, name: Some(&path), ..options(rule, size) };
    replay(py, format::read(File::open(&path)?, options), options)
}

/// The games of a text, such as a list of moves, a link or SGF.
#[pyfunction]
#[pyo3(signature = (text, *, rule = None, size = None))]
pub fn parse(py: Python, text: &str, rule: Option<Parsed<Rule>>, size: Option<Parsed<Size>>) -> PyResult<Vec<Record>> {
    let options = options(rule, size);
    replay(py, format::read_text(text, options), options)
}

fn options<'a>(rule: Option<Parsed<Rule>>, size: Option<Parsed<Size>>) -> ReadOptions<'a> {
    ReadOptions { rule: rule.map(|rule| rule.0), size: size.map(|size| size.0), ..ReadOptions::default() }
}

fn replay(py: Python, records: Result<Records, ReadError>, options: ReadOptions) -> PyResult<Vec<Record>> {
    let replay = |(number, record): (usize, Result<_, ReadError>)| {
        py.check_signals()?;
        let replay = record.and_then(|record| Replay::new(record, options.rule));
        replay.map(Record).map_err(|error| invalid(format_args!("game {number}: {error}")))
    };
    (1..).zip(records.map_err(invalid)?).map(replay).collect()
}

pub fn sgf_text(record: &format::Record) -> PyResult<String> {
    let mut text = Vec::new();
    sgf::write(&mut text, record, Purpose::Game)?;
    Ok(String::from_utf8(text)?)
}

pub fn save(record: &format::Record, path: &Path, force: bool) -> PyResult<()> {
    let output = Output { path, kind: OutputKind::Sgf(Purpose::Game), force };
    output.write(|out| sgf::write(out, record, Purpose::Game)).map_err(|error| match error {
        OutputError::Taken(_) => {
            PyFileExistsError::new_err(format!("{}: {error}; force=True replaces it", path.display()))
        }
        error => PyOSError::new_err(format!("{}: {error}", path.display())),
    })
}
