//! How a game ended, by replay.

use std::fmt;

use crate::format::{Fault, Replay};
use crate::{Color, Game, IllegalMove, Outcome, Point};

pub enum Ending {
    Five(Color),
    /// Black played this forbidden point.
    ForbiddenMove(Point),
    /// The game stops where Black could only block on this forbidden point.
    ForbiddenBlock(Point),
    /// Every empty point is forbidden to Black.
    NoLegalMove,
    /// After this many stones.
    Draw(usize),
}

impl Ending {
    /// `None` if the game is unfinished.
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let game = &replay.record.game;
        match (game.outcome(), &replay.fault) {
            (Some(Outcome::Win(winner)), _) => Some(Self::Five(winner)),
            (Some(Outcome::Draw), _) => Some(Self::Draw(game.stones().count())),
            (None, Some(Fault::Illegal(_, IllegalMove::Forbidden(point)))) => Some(Self::ForbiddenMove(*point)),
            (None, _) if game.outcome().is_some() => Some(Self::NoLegalMove),
            (None, _) => forbidden_block(game).map(Self::ForbiddenBlock),
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        match *self {
            Self::Five(winner) => Outcome::Win(winner),
            Self::ForbiddenMove(_) | Self::ForbiddenBlock(_) | Self::NoLegalMove => Outcome::Win(Color::White),
            Self::Draw(_) => Outcome::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Five(winner) => write!(f, "{winner} wins"),
            Self::ForbiddenMove(point) => write!(f, "White wins: Black played {point}, which is forbidden"),
            Self::ForbiddenBlock(point) => write!(f, "White wins: Black's only block, {point}, is forbidden"),
            Self::NoLegalMove => write!(f, "White wins: every empty point is forbidden to Black"),
            Self::Draw(stones) => write!(f, "Draw after {stones} stones"),
        }
    }
}

fn forbidden_block(game: &Game) -> Option<Point> {
    let blocks = winning_points(game, Color::White);
    let is_helpless = blocks.iter().all(|&block| game.is_forbidden(block));
    blocks.first().copied().filter(|_| is_helpless && winning_points(game, Color::Black).is_empty())
}

fn winning_points(game: &Game, color: Color) -> Vec<Point> {
    let wins = |&point: &Point| {
        let mut game = game.clone();
        game.set_to_move(color);
        game.play(point).is_ok() && game.outcome() == Some(Outcome::Win(color))
    };
    game.size().points().filter(wins).collect()
}
