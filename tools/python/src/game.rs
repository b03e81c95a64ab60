//! `Game`.

use std::path::PathBuf;

use pentad::format::{self, Diagram};
use pentad::{Color, Point, Rule, Size, Stone};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::{Array, boards, fill_legal, fill_stones};
use crate::convert::{self, Parsed, Points, color_name, invalid, labels, outcome_name};
use crate::{picture, record};

/// A position under a rule, with the moves that led to it.
#[pyclass(module = "pentad", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game(pub pentad::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rule = Parsed(Rule::Freestyle), size = Parsed(Size::STANDARD), moves = Points::default(),
        *, black = Points::default(), white = Points::default(), to_move = None, max_moves = None,
    ))]
    fn new(
        rule: Parsed<Rule>,
        size: Parsed<Size>,
        moves: Points,
        black: Points,
        white: Points,
        to_move: Option<&str>,
        max_moves: Option<usize>,
    ) -> PyResult<Self> {
        let mut game = pentad::Game::new(rule.0, size.0);
        for (color, Points(stones)) in Color::BOTH.into_iter().zip([black, white]) {
            stones.into_iter().try_for_each(|point| game.place(point, Stone::Live(color))).map_err(invalid)?;
        }
        let named = |name| Color::BOTH.into_iter().find(|&color| color_name(color) == name);
        let mover = to_move.map_or(Some(game.usual_mover()), named);
        game.set_to_move(mover.ok_or_else(|| invalid("to_move must be \"black\" or \"white\""))?);
        game.set_max_moves(max_moves);
        for (number, point) in (1..).zip(moves.0) {
            game.play(point).map_err(|error| invalid(format_args!("move {number}: {error}")))?;
        }
        Ok(Self(game))
    }

    /// Plays a point such as "h8", or an action. An illegal one raises ValueError, and changes nothing.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let point = match r#move.extract() {
            Ok(action) => convert::point(self.0.size(), action)?,
            Err(_) => r#move.extract::<Parsed<Point>>()?.0,
        };
        self.0.play(point).map_err(invalid)
    }

    /// Takes back the last move and returns it, if there is one.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|point| point.to_string())
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        labels(self.0.moves())
    }

    #[getter]
    fn to_move(&self) -> &'static str {
        color_name(self.0.to_move())
    }

    /// "black", "white" or "draw"; None until the game is over.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.outcome().map(outcome_name)
    }

    fn winning_line(&self) -> Vec<String> {
        labels(&self.0.winning_line())
    }

    fn forbidden_points(&self) -> Vec<String> {
        labels(&self.0.forbidden_points())
    }

    fn legal_moves(&self) -> Vec<String> {
        labels(&self.0.legal_points())
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_points().into_iter().map(|point| convert::action(self.0.size(), point)).collect()
    }

    /// True where the side to move may play, by row and column.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        boards(py, &[], self.0.size(), |_, board| fill_legal(&self.0, board))
    }

    /// 1 for a black stone and -1 for a white one, by row and column.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        boards(py, &[], self.0.size(), |_, board| fill_stones(&self.0, board))
    }

    /// The action of a point such as "h8".
    fn action(&self, point: Parsed<Point>) -> PyResult<usize> {
        let action = self.0.size().contains(point.0).then(|| convert::action(self.0.size(), point.0));
        action.ok_or_else(|| invalid(pentad::IllegalMove::OffBoard(point.0)))
    }

    /// The point of an action.
    fn point(&self, action: i64) -> PyResult<String> {
        Ok(convert::point(self.0.size(), action)?.to_string())
    }

    fn sgf(&self) -> PyResult<String> {
        record::sgf_text(&format::Record::of_game(&self.0))
    }

    /// Writes SGF. A file that exists raises FileExistsError, unless `force` is true.
    #[pyo3(signature = (path, *, force = false))]
    fn save(&self, path: PathBuf, force: bool) -> PyResult<()> {
        record::save(&format::Record::of_game(&self.0), &path, force)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let (mut start, keywords) = (self.0.clone(), PyDict::new(py));
        while start.undo().is_some() {}
        for color in Color::BOTH {
            let stones = start.stones().filter(|&(_, stone)| stone == Stone::Live(color));
            keywords.set_item(color_name(color), Vec::from_iter(stones.map(|(point, _)| point.to_string())))?;
        }
        keywords.set_item("to_move", color_name(start.to_move()))?;
        keywords.set_item("max_moves", start.stones().count() + start.moves_left())?;
        Ok(((self.rule(), start.size().to_string(), self.moves()).into_pyobject(py)?, keywords))
    }

    fn __str__(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} on {}: {}>", self.0.rule(), self.0.size(), self.moves().join(" "))
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0)
    }
}
