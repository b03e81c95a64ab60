//! `Batch`: many games that move together.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use numpy::{PyArray1, PyArrayLike1};
use pentad::{Network, Outcome, Prediction, Rule, Size};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::arrays::{Array, boards, fill_legal, fill_policy, fill_stones, sign};
use crate::convert::{self, Parsed, invalid};
use crate::engine::load_network;
use crate::game::Game;

const MAX_GAMES: usize = 1 << 20;
/// Points that are tried by chance before all legal ones are listed.
const GUESSES: usize = 8;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Many games on one size of board. Each array has a row for each.
#[pyclass(module = "pentad", sequence)]
pub struct Batch {
    games: Vec<pentad::Game>,
    empty: pentad::Game,
    network: Network,
    random: ChaCha8Rng,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (count, rule = Parsed(Rule::Freestyle), size = Parsed(Size::STANDARD), *, seed = None, network = None))]
    fn new(
        count: usize,
        rule: Parsed<Rule>,
        size: Parsed<Size>,
        seed: Option<u64>,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        if count > MAX_GAMES {
            return Err(invalid(format_args!("a batch has {MAX_GAMES} games at most")));
        }
        let random = ChaCha8Rng::seed_from_u64(seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        let empty = pentad::Game::new(rule.0, size.0);
        Ok(Self { games: vec![empty.clone(); count], empty, network: load_network(network)?, random })
    }

    /// Plays an action in each game that is not over. Returns what each move earned, 1 for a win, and which games are
    /// now over. An illegal action raises ValueError, and changes no game.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyArrayLike1<i64>,
    ) -> PyResult<(Column<'py, f32>, Column<'py, bool>)> {
        let actions = actions.as_array();
        self.check_length(actions.len())?;
        let was_over = self.are_over();
        for (number, &action) in actions.iter().enumerate().filter(|&(number, _)| !was_over[number]) {
            let played =
                convert::point(self.empty.size(), action).and_then(|at| self.games[number].play(at).map_err(invalid));
            if let Err(error) = played {
                (0..number).filter(|&earlier| !was_over[earlier]).for_each(|earlier| _ = self.games[earlier].undo());
                return Err(invalid(format_args!("game {number}: {}", error.value(py))));
            }
        }
        let result = |(game, was_over): (&pentad::Game, bool)| {
            let outcome = game.outcome();
            (f32::from(!was_over && outcome == Some(Outcome::Win(!game.to_move()))), outcome.is_some())
        };
        let (rewards, done) = self.games.iter().zip(was_over).map(result).unzip();
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, done)))
    }

    /// Empties the boards where `which` is true, or all.
    #[pyo3(signature = (which = None))]
    fn reset(&mut self, which: Option<PyArrayLike1<bool>>) -> PyResult<()> {
        let which = which.map_or(vec![true; self.games.len()], |which| which.as_array().to_vec());
        self.check_length(which.len())?;
        self.games
            .iter_mut()
            .zip(which)
            .filter(|&(_, is_due)| is_due)
            .for_each(|(game, _)| game.clone_from(&self.empty));
        Ok(())
    }

    /// A legal action for each game, all equally likely; -1 for one that is over.
    fn sample<'py>(&mut self, py: Python<'py>) -> Column<'py, i64> {
        let (size, points) = (self.empty.size(), Vec::from_iter(self.empty.size().points()));
        let sample = |game: &pentad::Game| {
            let mut guesses = (0..GUESSES).map(|_| points[self.random.random_range(..points.len())]);
            let guess = guesses.find(|&point| game.stone(point).is_none() && !game.is_forbidden(point));
            let point = guess
                .filter(|_| game.outcome().is_none())
                .or_else(|| game.legal_points().choose(&mut self.random).copied());
            point.map_or(-1, |point| convert::action(size, point) as i64)
        };
        PyArray1::from_iter(py, self.games.iter().map(sample))
    }

    /// The network's win rate for each side to move, and its probability for each move.
    fn evaluate<'py>(&self, py: Python<'py>) -> PyResult<(Column<'py, f32>, Array<'py, f32>)> {
        let predictions =
            py.detach(|| Vec::from_iter(self.games.iter().map(|game| Prediction::new(game, &self.network))));
        let size = self.empty.size();
        let policies = boards(py, &[predictions.len()], size, |number, board| {
            fill_policy(size, &predictions[number].policy, board)
        })?;
        Ok((PyArray1::from_iter(py, predictions.iter().map(|prediction| prediction.win_rate)), policies))
    }

    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        boards(py, &[self.games.len()], self.empty.size(), |number, board| fill_legal(&self.games[number], board))
    }

    /// 1 for a black stone, and -1 for a white one.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        boards(py, &[self.games.len()], self.empty.size(), |number, board| fill_stones(&self.games[number], board))
    }

    /// 1 where Black is to move, and -1 where White is.
    fn to_move<'py>(&self, py: Python<'py>) -> Column<'py, i8> {
        PyArray1::from_iter(py, self.games.iter().map(|game| sign(game.to_move())))
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    /// A copy of one game.
    fn __getitem__(&self, index: isize) -> PyResult<Game> {
        Ok(Game(self.games[self.place(index)?].clone()))
    }

    fn __setitem__(&mut self, index: isize, game: Game) -> PyResult<()> {
        if game.0.size() != self.empty.size() {
            return Err(invalid(format_args!(
                "the batch is on {}, and the game on {}",
                self.empty.size(),
                game.0.size()
            )));
        }
        let place = self.place(index)?;
        self.games[place] = game.0;
        Ok(())
    }
}

impl Batch {
    fn are_over(&self) -> Vec<bool> {
        self.games.iter().map(|game| game.outcome().is_some()).collect()
    }

    fn check_length(&self, length: usize) -> PyResult<()> {
        let count = self.games.len();
        (length == count)
            .then_some(())
            .ok_or_else(|| invalid(format_args!("expected a value for each of {count} games, got {length}")))
    }

    fn place(&self, index: isize) -> PyResult<usize> {
        let place = usize::try_from(index).ok().or(self.games.len().checked_add_signed(index));
        place
            .filter(|&place| place < self.games.len())
            .ok_or_else(|| PyIndexError::new_err("the batch has no such game"))
    }
}
