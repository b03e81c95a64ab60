//! How a game ended, by replay, and why a long row did not end it.

use std::fmt;

use crate::format::{BadMove, Replay};
use crate::game::Foul;
use crate::{Color, Game, IllegalMove, Outcome, Point, Rule};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This colour made a row that wins.
    Five(Color),
    /// Black played this forbidden point.
    ForbiddenMove(Point, Foul),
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
        let game = &replay.end;
        match (game.outcome(), &replay.bad_move) {
            (Some(Outcome::Win(_)), _) => Some(game.winner_by_five().map_or(Self::NoLegalMove, Self::Five)),
            (Some(Outcome::Draw), _) => Some(Self::Draw(game.stones().count())),
            (None, &Some(BadMove::Illegal(_, IllegalMove::Forbidden(point)))) => {
                game.foul(point).map(|foul| Self::ForbiddenMove(point, foul))
            }
            (None, _) => forbidden_block(game).map(Self::ForbiddenBlock),
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        match *self {
            Self::Five(winner) => Outcome::Win(winner),
            Self::ForbiddenMove(..) | Self::ForbiddenBlock(_) | Self::NoLegalMove => Outcome::Win(Color::White),
            Self::Draw(_) => Outcome::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Five(winner) => Outcome::Win(*winner).fmt(f),
            Self::ForbiddenMove(point, foul) => {
                let made = match foul {
                    Foul::Overline => "six or more in a row",
                    Foul::DoubleFour => "a double four",
                    Foul::DoubleThree => "a double three",
                };
                write!(f, "White wins: Black played {point}, which is forbidden: it makes {made}")
            }
            Self::ForbiddenBlock(point) => write!(f, "White wins: Black's only block, {point}, is forbidden"),
            Self::NoLegalMove => write!(f, "White wins: every empty point is forbidden to Black"),
            Self::Draw(stones) => write!(f, "Draw after {stones} stones"),
        }
    }
}

/// Five or more in a row that do not win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoidRun {
    length: usize,
    rule: Rule,
}

impl VoidRun {
    /// The one that the side to move makes on `point`.
    pub(super) fn made_by(before: &Game, point: Point) -> Option<Self> {
        let length = before.longest_run(point);
        (length >= 5 && !wins_with(before, before.to_move(), point)).then_some(Self { length, rule: before.rule() })
    }
}

impl fmt::Display for VoidRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { length: 5, rule } => write!(f, "five that is blocked at both ends does not win under {rule}"),
            Self { length: 6, rule } => write!(f, "six in a row does not win under {rule}, which needs exactly five"),
            Self { length, rule } => write!(f, "{length} in a row does not win under {rule}, which needs exactly five"),
        }
    }
}

fn forbidden_block(game: &Game) -> Option<Point> {
    let blocks = winning_points(game, Color::White);
    let is_helpless = blocks.iter().all(|&block| game.is_forbidden(block));
    blocks.first().copied().filter(|_| is_helpless && winning_points(game, Color::Black).is_empty())
}

pub(super) fn winning_points(game: &Game, color: Color) -> Vec<Point> {
    game.size().points().filter(|&point| wins_with(game, color, point)).collect()
}

fn wins_with(game: &Game, color: Color, point: Point) -> bool {
    let mut game = game.clone();
    game.set_to_move(color);
    game.play(point).is_ok() && game.winner_by_five() == Some(color)
}
