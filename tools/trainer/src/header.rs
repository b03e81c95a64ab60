//! What every record of a game begins with, and the reading of a record's bytes.

use pentad::{Point, Rule, Size};

/// Their order is part of the formats.
pub const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro5, Rule::Caro6];

/// Which game of which shard. It decides all that is random in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId {
    pub seed: u32,
    pub number: u32,
}

impl GameId {
    /// Positions of one game are too alike to sit on both sides, so one game in 25 is held out whole.
    pub fn is_held_out(self) -> bool {
        self.seed.wrapping_add(self.number).is_multiple_of(25)
    }
}

/// A rule and a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct League {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub id: GameId,
    pub league: League,
}

impl Header {
    pub fn encode(self) -> Vec<u8> {
        let Self { id, league: League { rule, size } } = self;
        let rule = RULES.iter().take_while(|&&other| other != rule).count();
        let league = [rule, size.width(), size.height()].map(|number| number as u8);
        [&id.seed.to_le_bytes()[..], &id.number.to_le_bytes(), &league].concat()
    }

    pub fn decode(body: &mut Reader) -> Option<Self> {
        let id = GameId { seed: u32::from_le_bytes(body.bytes()?), number: u32::from_le_bytes(body.bytes()?) };
        let [rule, width, height] = body.bytes()?.map(usize::from);
        Some(Self { id, league: League { rule: *RULES.get(rule)?, size: Size::new(width, height).ok()? } })
    }
}

pub fn encode_point(point: Point) -> [u8; 2] {
    [point.x() as u8, point.y() as u8]
}

/// Whether no point comes twice, which a replay could not bear.
pub fn are_distinct(points: impl IntoIterator<Item = Point>) -> bool {
    let mut taken = [[false; Size::MAX]; Size::MAX];
    points.into_iter().all(|point| !std::mem::replace(&mut taken[point.y()][point.x()], true))
}

/// What is left of a record's body.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    pub fn short(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn point(&mut self, size: Size) -> Option<Point> {
        let [x, y] = self.bytes()?.map(usize::from);
        Point::new(x, y).filter(|&point| size.contains(point))
    }
}
