//! One position, and what a network should say of it.

use pentad::unstable::{Board, CellSet};
use pentad::{Color, Game, IllegalMove, Outcome, Point, Stone};

use crate::header::League;

/// A position and its labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// Its rule and board.
    pub league: League,
    /// From the empty board, Black first. No point comes twice.
    pub moves: Vec<Point>,
    /// The mover's. There is none to learn where fours win, as the search finds such wins itself.
    pub win_rate: Option<f32>,
    /// What the mover went on to score, if the game was played on from here.
    pub result: Option<f32>,
    /// The best moves, with their probabilities.
    pub policy: Vec<(Point, f32)>,
}

impl Sample {
    /// A position with no label yet.
    pub fn of(board: &Board) -> Self {
        let moves = (0..board.ply()).map(|ply| board.changes(ply)[0].cell.into()).collect();
        let league = League { rule: board.rule(), size: board.size() };
        Self { league, moves, win_rate: None, result: None, policy: Vec::new() }
    }

    /// Whether it has neither a win rate nor a policy yet.
    pub fn is_unlabelled(&self) -> bool {
        self.win_rate.is_none() && self.policy.is_empty()
    }

    /// Whether it has a win rate, and a search would ask the network for one.
    pub fn has_value_to_learn(&self) -> bool {
        self.win_rate.is_some() && needs_evaluation(&self.board())
    }

    /// Its board, which knows the last two moves.
    pub fn board(&self) -> Board {
        let (game, last_moves) = self.set_up();
        let mut board = Board::new(&game);
        last_moves.iter().for_each(|&point| board.make(point.into()));
        board
    }

    /// The same as a game, if those moves are legal.
    pub fn game(&self) -> Result<Game, IllegalMove> {
        let (mut game, last_moves) = self.set_up();
        last_moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// The position before the last two moves, and those.
    fn set_up(&self) -> (Game, &[Point]) {
        let (placed, last_moves) = self.moves.split_at(self.moves.len().saturating_sub(2));
        let mut game = Game::new(self.league.rule, self.league.size);
        for (stones, &point) in placed.iter().enumerate() {
            game.place(point, Stone::Live(mover(stones))).expect("the moves are distinct, and on the board");
        }
        game.set_to_move(mover(placed.len()));
        (game, last_moves)
    }
}

/// The side to move with this many stones on the board.
pub fn mover(stones: usize) -> Color {
    if stones.is_multiple_of(2) { Color::Black } else { Color::White }
}

/// What that side scores.
pub fn points_of(outcome: Outcome, stones: usize) -> f32 {
    match outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(winner) => f32::from(winner == mover(stones)),
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Whether the search would ask the network about this position.
pub fn needs_evaluation(board: &Board) -> bool {
    board.win_in_sight().is_none() && !board.faces_four()
}

/// The legal moves that it would then rate.
pub fn candidates(board: &mut Board) -> CellSet {
    let cells = board.danger().map_or_else(|| board.near_cells(), |danger| danger.defences);
    cells.iter().filter(|&cell| !board.is_forbidden(cell)).collect()
}
