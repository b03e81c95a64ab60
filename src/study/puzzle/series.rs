//! Where puzzles come from.
//!
//! Nothing here, in `exact.rs` or in `players.rs` may use the network, the search, a float or the order of a hash map. Any
//! change to their numbers changes the puzzles of every day, past ones included.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::exact::{self, Attacks};
use super::players;
use super::solving::Puzzle;
use crate::board::{Board, Cell, Key, LineClass};
use crate::game::{Game, Point, Rule, Size};

/// An endless row of puzzles, which these fields decide.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// The day.
    pub date: Option<Date>,
    /// Any number, for other puzzles than the day's.
    pub seed: Option<u64>,
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The winner's moves, the five included: one of [`Series::WIN_IN`].
    pub win_in: usize,
}

/// Why a series has no puzzle to give.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NoPuzzle {
    /// Its number of moves is not one of [`Series::WIN_IN`].
    #[error("a puzzle is a win in {} to {} moves, and not in {}", Series::WIN_IN.start(), Series::WIN_IN.end(), .0)]
    Length(usize),
    /// The board is too small for such a puzzle, or for another one.
    #[error("found no new win in {} on {} in {} games: try a larger board", .0.win_in, .0.size, Series::GAMES)]
    NotFound(Series),
}

/// Today's date in UTC.
pub fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

impl Series {
    /// How many puzzles a day has.
    pub const DAILY: usize = 5;
    /// The lengths that there are puzzles of. Each further move makes it about a hundred times harder to rule out a second solution.
    pub const WIN_IN: RangeInclusive<usize> = 1..=5;
    /// The games that are tried for one puzzle.
    const GAMES: usize = 20_000;

    /// The day's puzzles are the first [`Series::DAILY`] of this.
    pub fn daily(date: Date) -> Self {
        let size = Size::square(11).expect("11 is a supported size");
        Self { date: Some(date), seed: None, rule: Rule::Freestyle, size, win_in: 2 }
    }

    /// The puzzles, no two of which are alike.
    pub fn puzzles(self) -> impl Iterator<Item = Result<Puzzle, NoPuzzle>> {
        let mut random = ChaCha8Rng::from_seed(self.key());
        let mut posed = Vec::new();
        (0..).map(move |number| {
            if !Self::WIN_IN.contains(&self.win_in) {
                return Err(NoPuzzle::Length(self.win_in));
            }
            // An open three is easy to see, so the last three of each five wins in 2 have none.
            let hidden = self.win_in == 2 && number % Self::DAILY >= 2;
            let mut found = (0..Self::GAMES).filter_map(|_| self.puzzle_from_a_game(&mut random, hidden));
            let (key, puzzle) = found.find(|(key, _)| !posed.contains(key)).ok_or(NoPuzzle::NotFound(self))?;
            posed.push(key);
            Ok(puzzle)
        })
    }

    fn key(self) -> [u8; 32] {
        let day = |date: Date| i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.date.map_or(0, day).to_le_bytes());
        key[8..16].copy_from_slice(&self.seed.unwrap_or(0).to_le_bytes());
        key[16..18].copy_from_slice(&[self.seed.is_some().into(), self.win_in as u8]);
        key
    }

    /// Plays a game, and stops at the first position that makes a puzzle.
    fn puzzle_from_a_game(self, random: &mut ChaCha8Rng, hidden: bool) -> Option<(Key, Puzzle)> {
        let mut board = Board::new(&Game::new(self.rule, self.size));
        let fewest_stones = (self.size.area() / 4).min(16);
        let mut moves = Vec::new();
        let first = loop {
            let cell = players::choose(&mut board, self.size, random).filter(|&cell| !board.makes_five(cell))?;
            board.make(cell);
            moves.push(cell);
            if moves.len() >= fewest_stones
                && let Some(first) = only_solution(&mut board, self.win_in, hidden)
            {
                break first;
            }
        };
        let game = Game::from_moves(self.rule, self.size, moves.into_iter().map(Point::from)).ok()?;
        let key = board.key();
        let solution = exact::play_out(&mut board, first, self.win_in)?.into_iter().map(Point::from).collect();
        Some((key, Puzzle { game, win_in: self.win_in, solution }))
    }
}

/// The first move, if the position is a puzzle. The cheap tests come first.
fn only_solution(board: &mut Board, win_in: usize, hidden: bool) -> Option<Cell> {
    // Having to block would give the move away.
    if board.faces_four() || exact::wins(board, win_in - 1, Attacks::Threats) {
        return None;
    }
    let [first] = exact::winning_moves(board, win_in, Attacks::Threats)[..] else { return None };
    let is_plain = hidden && board.classes(first, board.to_move()).contains(&LineClass::OpenFour);
    let is_sound = |board: &mut Board| {
        !exact::wins(board, win_in - 1, Attacks::All) && exact::winning_moves(board, win_in, Attacks::All) == [first]
    };
    (!is_plain && is_sound(board)).then_some(first)
}
