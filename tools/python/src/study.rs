//! The solver, reviews and puzzles.

use std::time::Duration;

use pentad::format::{self, Replay};
use pentad::puzzle::{Date, Series, today};
use pentad::review::{Review, ReviewLimits};
use pentad::solve::{Mode, Solver};
use pentad::{Engine, Limits, Options, Rule, Size};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::convert::{Parsed, invalid, labels, seconds};
use crate::game::Game;
use crate::record::Record;
use crate::work::quietly;

const USUAL_SOLVING_TIME: Duration = Duration::from_secs(10);

/// Proves a win or a loss, within ten seconds if it has no limit. Returns what `solve --json` prints.
#[pyfunction]
#[pyo3(signature = (game, *, mode = Parsed(Mode::Full), nodes = None, time = None, shortest = false, all = false))]
pub fn solve<'py>(
    py: Python<'py>,
    game: Game,
    mode: Parsed<Mode>,
    nodes: Option<u64>,
    time: Option<f64>,
    shortest: bool,
    all: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let time = time.map(seconds).transpose()?.or(nodes.is_none().then_some(USUAL_SOLVING_TIME));
    let solver = Solver::new(Options::new()).mode(mode.0).shortest(shortest).all(all);
    let solver = time.into_iter().fold(nodes.into_iter().fold(solver, Solver::nodes), Solver::time);
    Ok(pythonize(py, &quietly(py, |signal| solver.stop_on(signal).solve(&game.0))?.map_err(invalid)?)?)
}

#[derive(FromPyObject)]
pub enum Reviewable<'py> {
    Game(PyRef<'py, Game>),
    Record(PyRef<'py, Record>),
}

/// Scores each move, and marks the mistakes. Returns what `review --json` prints for a game.
#[pyfunction]
#[pyo3(signature = (game, *, nodes = None))]
pub fn review<'py>(py: Python<'py>, game: Reviewable, nodes: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
    let replay = match game {
        Reviewable::Game(game) => Replay::new(format::Record::of_game(&game.0), None).map_err(invalid)?,
        Reviewable::Record(record) => record.0.clone(),
    };
    let limits = nodes.map_or_else(ReviewLimits::default, |nodes| Limits::new().nodes(nodes).into());
    let review = quietly(py, |signal| Review::new(replay, &mut Engine::default(), &limits.stop_on(&signal), || {}))?;
    Ok(pythonize(py, &review.map_err(invalid)?)?)
}

/// A position in which one move alone wins within `win_in` moves.
#[pyclass(module = "pentad", frozen, get_all)]
pub struct Puzzle {
    game: Game,
    win_in: usize,
    solution: Vec<String>,
}

/// The puzzles of a day, which is today in UTC unless there is a `date` or a `seed`.
#[pyfunction]
#[pyo3(signature = (date = None, *, count = Series::DAILY, win_in = 2, seed = None, rule = None, size = None))]
pub fn puzzles(
    py: Python,
    date: Option<Parsed<Date>>,
    count: usize,
    win_in: usize,
    seed: Option<u64>,
    rule: Option<Parsed<Rule>>,
    size: Option<Parsed<Size>>,
) -> PyResult<Vec<Puzzle>> {
    let daily = Series::daily(today());
    let date = date.map(|date| date.0).or(daily.date.filter(|_| seed.is_none()));
    let (rule, size) = (rule.map_or(daily.rule, |rule| rule.0), size.map_or(daily.size, |size| size.0));
    let mut series = Series { date, seed, rule, size, win_in }.puzzles().take(count);
    let convert = |found: Result<pentad::puzzle::Puzzle, _>| {
        py.check_signals()?;
        let found = found.map_err(invalid)?;
        Ok(Puzzle { game: Game(found.game), win_in, solution: labels(&found.solution) })
    };
    std::iter::from_fn(|| py.detach(|| series.next())).map(convert).collect()
}
