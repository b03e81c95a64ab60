//! Puzzles that are the same on every machine and in every release.
//!
//! Nothing here may use the network, the search, a float or the order of a hash map. Any change to
//! the numbers in this folder changes the puzzles of every day, past ones included.

mod exact;
mod players;

use std::ops::RangeInclusive;

use jiff::civil::Date;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, Cell, Key, LineClass};
use crate::game::{Game, IllegalMove, Point, Rule, Size};
use exact::Attacks;

/// A position in which one move alone makes five within [`Puzzle::win_in`] moves, and none sooner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its moves are those of a game from the empty board.
    pub game: Game,
    /// The moves of the side to move, the five included.
    pub win_in: usize,
    /// The play of both sides up to the five, with the longest defence.
    pub solution: Vec<Point>,
}

/// What a player's move comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It makes five.
    Solved,
    /// It keeps the win, and this is the longest defence.
    Right(Point),
    /// It does not force five in the moves that are left.
    Wrong,
}

impl Puzzle {
    /// Judges a move in `game`, which is the puzzle's own after any right moves and their defences.
    /// After the first move, more than one may be right.
    pub fn judge(&self, game: &Game, point: Point) -> Result<Verdict, IllegalMove> {
        game.clone().play(point)?;
        let played = game.moves().len().saturating_sub(self.game.moves().len()) / 2;
        let (mut board, moves) = (Board::new(game), self.win_in.saturating_sub(played));
        if exact::is_five(&board, point.into()) {
            return Ok(Verdict::Solved);
        }
        if !exact::move_wins(&mut board, point.into(), moves, Attacks::All) {
            return Ok(Verdict::Wrong);
        }
        board.make(point.into());
        Ok(exact::longest_defence(&mut board, moves - 1)
            .map_or(Verdict::Solved, |(cell, _)| Verdict::Right(cell.into())))
    }
}

/// An endless row of puzzles, which these fields decide.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub date: Option<Date>,
    pub seed: Option<u64>,
    pub rule: Rule,
    pub size: Size,
    pub win_in: usize,
}

/// The board is too small for such a puzzle, or for another one.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("found no new win in {} on {} in {} games: try a larger board", .0.win_in, .0.size, Series::GAMES)]
pub struct NoPuzzle(Series);

/// Today's date in UTC.
pub fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

impl Series {
    /// How many puzzles a day has.
    pub const DAILY: usize = 5;
    /// Each further move makes it about a hundred times harder to rule out a second solution.
    pub const WIN_IN: RangeInclusive<usize> = 1..=5;
    /// The games that are tried for one puzzle.
    const GAMES: usize = 20_000;

    /// The day's puzzles are the first [`Series::DAILY`] of this.
    pub fn daily(date: Date) -> Self {
        let size = Size::square(11).expect("11 is a supported size");
        Self { date: Some(date), seed: None, rule: Rule::Freestyle, size, win_in: 2 }
    }

    pub fn puzzles(self) -> impl Iterator<Item = Result<Puzzle, NoPuzzle>> {
        let mut random = ChaCha8Rng::from_seed(self.key());
        let mut posed = Vec::new();
        (0..).map(move |number| {
            // An open three is easy to see, so the last three of each five wins in 2 have none.
            let hidden = self.win_in == 2 && number % Self::DAILY >= 2;
            let mut found = (0..Self::GAMES).filter_map(|_| self.puzzle_from_a_game(&mut random, hidden));
            let (key, puzzle) = found.find(|(key, _)| !posed.contains(key)).ok_or(NoPuzzle(self))?;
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
        let mut game = Game::new(self.rule, self.size);
        let mut board = Board::new(&game);
        let fewest_stones = (self.size.area() / 4).min(16);
        let mut moves = Vec::new();
        let first = loop {
            let cell = players::choose(&mut board, self.size, random).filter(|&cell| !exact::is_five(&board, cell))?;
            board.make(cell);
            moves.push(cell);
            if moves.len() >= fewest_stones
                && let Some(first) = only_solution(&mut board, self.win_in, hidden)
            {
                break first;
            }
        };
        moves.into_iter().try_for_each(|cell| game.play(cell.into())).ok()?;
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
