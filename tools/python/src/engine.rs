//! `Engine`, and what it reports.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use pentad::{Level, Limits, Network, Options};
use pyo3::prelude::*;

use crate::convert::{Parsed, invalid, labels, seconds};
use crate::game::Game;
use crate::work::interruptibly;

const USUAL_TIME: Duration = Duration::from_secs(1);

/// Finds moves, and keeps what it learns from one search to the next.
#[pyclass(module = "pentad")]
pub struct Engine(pentad::Engine);

/// The state of a search, or its result.
#[pyclass(module = "pentad", frozen, get_all)]
pub struct Report {
    best_move: String,
    score: String,
    win_rate: f64,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    time: f64,
    lines: Vec<Variation>,
}

/// One move, and what a search makes of it.
#[pyclass(module = "pentad", frozen, get_all, skip_from_py_object)]
#[derive(Clone)]
pub struct Variation {
    r#move: String,
    score: String,
    win_rate: f64,
    line: Vec<String>,
}

pub fn load_network(path: Option<PathBuf>) -> PyResult<Network> {
    let load =
        |path: PathBuf| Network::load(&path).map_err(|error| invalid(format_args!("{}: {error}", path.display())));
    path.map_or(Ok(Network::default()), load)
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, level = None, threads = NonZeroUsize::MIN, seed = None, network = None))]
    fn new(
        level: Option<Parsed<Level>>,
        threads: NonZeroUsize,
        seed: Option<u64>,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        let options =
            seed.into_iter().fold(Options::new().threads(threads.get()).network(load_network(network)?), Options::seed);
        Ok(Self(pentad::Engine::new(level.into_iter().fold(options, |options, Parsed(level)| level.options(options)))))
    }

    /// Searches until the first of its limits, or for a second if it has none.
    #[pyo3(signature = (game, *, nodes = None, time = None, depth = None, lines = None, on_progress = None))]
    fn search(
        mut this: PyRefMut<Self>,
        game: Game,
        nodes: Option<u64>,
        time: Option<f64>,
        depth: Option<u32>,
        lines: Option<NonZeroUsize>,
        on_progress: Option<Bound<PyAny>>,
    ) -> PyResult<Report> {
        if game.0.outcome().is_some() {
            return Err(invalid(pentad::IllegalMove::GameOver));
        }
        let time = time.map(seconds).transpose()?.or((nodes.is_none() && depth.is_none()).then_some(USUAL_TIME));
        let limits = time.into_iter().fold(nodes.into_iter().fold(Limits::new(), Limits::nodes), Limits::move_time);
        let limits =
            lines.map(NonZeroUsize::get).into_iter().fold(depth.into_iter().fold(limits, Limits::depth), Limits::lines);
        let (py, engine) = (this.py(), &mut this.0);
        let report = interruptibly(
            py,
            |signal, tell| engine.search_with(&game.0, &limits.stop_on(signal), tell),
            |report| on_progress.iter().try_for_each(|callback| callback.call1((Report::from(&report),)).map(drop)),
        );
        Ok(Report::from(&report?.map_err(invalid)?))
    }

    /// Forgets all that earlier searches found.
    fn clear(&mut self) {
        self.0.clear();
    }
}

impl From<&pentad::Report> for Report {
    fn from(report: &pentad::Report) -> Self {
        let variation = |found: &pentad::Variation| Variation {
            r#move: found.first_move.to_string(),
            score: found.evaluation.to_string(),
            win_rate: found.evaluation.win_rate(),
            line: labels(&found.line),
        };
        Self {
            best_move: report.best_move.to_string(),
            score: report.evaluation.to_string(),
            win_rate: report.evaluation.win_rate(),
            line: labels(&report.line),
            depth: report.depth,
            nodes: report.nodes,
            time: report.elapsed.as_secs_f64(),
            lines: report.variations.iter().map(variation).collect(),
        }
    }
}

#[pymethods]
impl Report {
    fn __repr__(&self) -> String {
        format!("<Report {} at depth {}: {}>", self.score, self.depth, self.line.join(" "))
    }
}

#[pymethods]
impl Variation {
    fn __repr__(&self) -> String {
        format!("<Variation {}: {}>", self.score, self.line.join(" "))
    }
}
