//! The threat that must be answered now, as one player would point it out to another.

use serde::Serialize;

use crate::board::{Board, Cell, Direction, LineClass, Threat};
use crate::game::{Game, Point, Stone};

/// What the opponent has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WarningKind {
    /// One more stone makes five.
    Four,
    /// One more stone makes a four that is open at both ends.
    OpenThree,
    /// One more stone makes two fours.
    Fork,
}

/// A threat that wins for the opponent unless the side to move answers it.
///
/// ```
/// use pentad::{Game, Point, Rule, Size, Warning, WarningKind};
///
/// let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("h8 a1 i8 o1 j8")?)?;
/// let warning = Warning::of(&game).ok_or("White must block")?;
/// assert_eq!((warning.kind, warning.stones), (WarningKind::OpenThree, Point::parse_list("h8 i8 j8")?));
/// assert_eq!(warning.blocks, Point::parse_list("g8 k8")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What it is.
    pub kind: WarningKind,
    /// The stones that make it.
    pub stones: Vec<Point>,
    /// The legal moves that block it, if there are any.
    pub blocks: Vec<Point>,
}

impl Warning {
    /// `None` if there is no such threat, or the side to move wins first.
    pub fn of(game: &Game) -> Option<Self> {
        let (mut board, them) = (Board::new(game), !game.to_move());
        if game.outcome().is_some() || board.win_in_sight().is_some() {
            return None;
        }
        let (threat, class, blocks) = match board.faces_four() {
            true => (Threat::Five, LineClass::Five, board.blocks().into_iter().collect()),
            false => (Threat::OpenFour, LineClass::Four, board.open_four_blocks()?),
        };
        let lines =
            board.threats(them, threat).iter().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
        let lines: Vec<_> = lines.filter(|&(cell, direction)| board.class(cell, them, direction) >= class).collect();
        let kind = match lines.iter().map(|&(cell, direction)| board.class(cell, them, direction)).max()? {
            LineClass::Five => WarningKind::Four,
            LineClass::OpenFour => WarningKind::OpenThree,
            _ => WarningKind::Fork,
        };
        let mut stones: Vec<_> = lines.into_iter().flat_map(|(cell, direction)| row(game, cell, direction)).collect();
        stones.sort_unstable();
        stones.dedup();
        Some(Self { kind, stones, blocks: blocks.iter().map(Point::from).filter(|&at| game.is_playable(at)).collect() })
    }
}

/// The opponent's stones on both sides of `cell`, up to the second gap.
fn row(game: &Game, cell: Cell, direction: Direction) -> impl Iterator<Item = Point> {
    let theirs = Some(Stone::Live(!game.to_move()));
    [-1, 1].into_iter().flat_map(move |way| {
        let mut gaps = 0;
        let points = (1..5)
            .map_while(move |steps| game.size().points().find(|&at| cell.step(direction, way * steps) == at.into()));
        let unbroken = points.take_while(move |&point| {
            gaps += usize::from(game.stone(point).is_none());
            game.stone(point) == theirs || game.stone(point).is_none() && gaps < 2
        });
        unbroken.filter(move |&point| game.stone(point) == theirs)
    })
}
