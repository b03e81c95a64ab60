//! A puzzle, and a player's way through it.

use serde::{Serialize, Serializer};

use super::exact::{self, Attacks};
use crate::board::{Board, Threat};
use crate::format;
use crate::game::{Game, IllegalMove, Point, Size};

/// A position in which one move alone makes five within [`Puzzle::win_in`] moves, and none sooner.
///
/// It is serialised as `puzzles --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its moves are those of a game from the empty board.
    pub game: Game,
    /// The moves of the side to move, the five included.
    pub win_in: usize,
    /// The play of both sides up to the five, with the longest defence.
    pub solution: Vec<Point>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// What `--size` would take.
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Sides {
            Square(usize),
            Oblong(Size),
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            position: String,
            size: Sides,
            solution: &'a [Point],
        }
        let size = self.game.size();
        let size = if size.width() == size.height() { Sides::Square(size.width()) } else { Sides::Oblong(size) };
        Fields { position: format::pos(self.game.moves()), size, solution: &self.solution }.serialize(serializer)
    }
}

/// What a player's move comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// It wins the game.
    Solved,
    /// It keeps the win, and this is the longest defence.
    Right(Point),
    /// It does not force five in the moves that are left, as this reply shows if there is one.
    Wrong(Option<Point>),
}

/// A puzzle that is being solved. After the first move, more than one may be right.
#[derive(Clone, Debug)]
pub struct Solving {
    puzzle: Puzzle,
    game: Game,
}

impl Solving {
    /// At the puzzle's own position.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: puzzle.game.clone(), puzzle }
    }

    /// The position after the right moves so far, and their defences.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Judges a move. A right one is played, and its defence too.
    pub fn play(&mut self, point: Point) -> Result<Judgement, IllegalMove> {
        let (after, judgement) = (self.game.after(point)?, self.judge(point));
        match judgement {
            Judgement::Solved => self.game = after,
            Judgement::Right(defence) => self.game = after.after(defence)?,
            Judgement::Wrong(_) => {}
        }
        Ok(judgement)
    }

    /// A right move, unless it is solved.
    pub fn hint(&self) -> Option<Point> {
        let mut board = Board::new(&self.game);
        let wins = |&point: &Point| exact::move_wins(&mut board, point.into(), self.moves_left(), Attacks::All);
        self.game.legal_points().into_iter().find(wins)
    }

    /// Less than a hint: the stones on the board that will be part of the five.
    pub fn nudge(&self) -> Vec<Point> {
        let mut solved = self.clone();
        while solved.hint().is_some_and(|point| solved.play(point).is_ok()) {}
        solved.game.winning_line().into_iter().filter(|&point| self.game.stone(point).is_some()).collect()
    }

    /// The solver's moves that are left, the five included.
    pub fn moves_left(&self) -> usize {
        self.puzzle.win_in.saturating_sub((self.game.moves().len() - self.puzzle.game.moves().len()) / 2)
    }

    /// Goes back to the puzzle's own position.
    pub fn restart(&mut self) {
        self.game.clone_from(&self.puzzle.game);
    }

    /// For a legal move.
    fn judge(&self, point: Point) -> Judgement {
        let (mut board, moves) = (Board::new(&self.game), self.moves_left());
        if board.makes_five(point.into()) {
            return Judgement::Solved;
        }
        let wins = exact::move_wins(&mut board, point.into(), moves, Attacks::All);
        board.make(point.into());
        if !wins {
            let five = board.threats(board.to_move(), Threat::Five).first();
            let reply = five.or_else(|| Some(exact::longest_defence(&mut board, moves)?.0));
            return Judgement::Wrong(reply.map(Point::from));
        }
        exact::longest_defence(&mut board, moves - 1)
            .map_or(Judgement::Solved, |(cell, _)| Judgement::Right(cell.into()))
    }
}
