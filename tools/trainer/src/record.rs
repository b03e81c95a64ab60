//! One self-play game, and its bytes.
//!
//! A record stands alone, with a mark, a version, a length and a checksum. So files concatenate,
//! and a reader finds its footing again after a damaged stretch. `docs/training.md` has the layout.

use pentad::unstable::Score;
use pentad::{Color, Outcome, Point, Rule, Size};

pub const MARK: [u8; 3] = *b"PGR";
const VERSION: u8 = 1;
/// The mark, the version and the length of the body.
const HEADER_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 4;
/// No record is longer, whatever its version.
pub const MAX_BYTES: usize = HEADER_BYTES + u16::MAX as usize + CHECKSUM_BYTES;

/// The order of these two lists is part of the format.
pub const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro5, Rule::Caro6];
const OUTCOMES: [Outcome; 3] = [Outcome::Draw, Outcome::Win(Color::Black), Outcome::Win(Color::White)];

/// Which game of which shard. It decides all that is random in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    pub seed: u32,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub id: GameId,
    pub rule: Rule,
    pub size: Size,
    pub outcome: Outcome,
    /// The random stones that the game began with, Black first.
    pub opening: Vec<Point>,
    /// Each searched move, with the score of the side that played it.
    pub moves: Vec<(Point, Score)>,
}

/// What some bytes begin with.
#[derive(Debug, PartialEq, Eq)]
pub enum Decoded {
    /// A record, and its length.
    Record(Record, usize),
    /// An intact record of a version that this program does not know.
    Newer(u8),
    Damage,
}

impl Record {
    pub fn encode(&self) -> Vec<u8> {
        let point = |point: &Point| [point.x() as u8, point.y() as u8];
        let mut body = [self.id.seed.to_le_bytes(), self.id.number.to_le_bytes()].concat();
        body.push(RULES.iter().take_while(|&&rule| rule != self.rule).count() as u8);
        body.extend([self.size.width() as u8, self.size.height() as u8]);
        body.push(OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count() as u8);
        body.push(self.opening.len() as u8);
        body.extend(self.opening.iter().flat_map(point));
        body.extend(self.moves.iter().flat_map(|(at, score)| [point(at), score.to_bits().to_le_bytes()].concat()));
        let mut bytes = [&MARK[..], &[VERSION], &(body.len() as u16).to_le_bytes(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Decoded {
        match unwrap(bytes) {
            Some((VERSION, body)) => Self::from_body(body)
                .map_or(Decoded::Damage, |record| Decoded::Record(record, HEADER_BYTES + body.len() + CHECKSUM_BYTES)),
            Some((version, _)) => Decoded::Newer(version),
            None => Decoded::Damage,
        }
    }

    fn from_body(body: &[u8]) -> Option<Self> {
        let (seed, body) = body.split_first_chunk()?;
        let (number, body) = body.split_first_chunk()?;
        let (&[rule, width, height, outcome, opening], body) = body.split_first_chunk()?;
        let (opening, moves) = body.split_at_checked(2 * usize::from(opening))?;
        let size = Size::new(width.into(), height.into()).ok()?;
        // A game that uses a point twice could not be replayed.
        let mut taken = [[false; Size::MAX]; Size::MAX];
        let mut point = |x: u8, y: u8| {
            let point = Point::new(x.into(), y.into()).filter(|&point| size.contains(point))?;
            (!std::mem::replace(&mut taken[point.y()][point.x()], true)).then_some(point)
        };
        Some(Self {
            id: GameId { seed: u32::from_le_bytes(*seed), number: u32::from_le_bytes(*number) },
            rule: *RULES.get(usize::from(rule))?,
            size,
            outcome: *OUTCOMES.get(usize::from(outcome))?,
            opening: opening.as_chunks().0.iter().map(|&[x, y]| point(x, y)).collect::<Option<_>>()?,
            moves: (moves.as_chunks().0.iter())
                .map(|&[x, y, low, high]| Some((point(x, y)?, Score::from_bits(u16::from_le_bytes([low, high])))))
                .collect::<Option<_>>()?,
        })
    }
}

/// The version and body of the intact record that `bytes` begin with.
fn unwrap(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let &[version, low, high] = bytes.strip_prefix(&MARK)?.first_chunk()?;
    let (checked, rest) = bytes.split_at_checked(HEADER_BYTES + usize::from(u16::from_le_bytes([low, high])))?;
    (crc32fast::hash(checked).to_le_bytes() == *rest.first_chunk()?).then(|| (version, &checked[HEADER_BYTES..]))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Version 1, which every later release must read.
    const STORED: [u8; 35] = [
        b'P', b'G', b'R', 1, 25, 0, 7, 0, 0, 0, 2, 1, 0, 0, 2, 15, 14, 2, 2, 7, 7, 8, 8, 6, 7, 0xdd, 0xff, 0, 13, 0x2b,
        0x75, 0xea, 0x8e, 0x36, 0x55,
    ];

    pub fn stored_game() -> Record {
        let points = Point::parse_list("h8 i9 g8 a14").unwrap();
        Record {
            id: GameId { seed: 7, number: 258 },
            rule: Rule::Renju,
            size: Size::new(15, 14).unwrap(),
            outcome: Outcome::Win(Color::White),
            opening: points[..2].to_vec(),
            moves: vec![(points[2], Score::estimate(-35)), (points[3], Score::win_in(5))],
        }
    }

    #[test]
    fn version_1_reads_and_writes_as_released() {
        assert_eq!(stored_game().encode(), STORED);
        assert_eq!(Record::decode(&STORED), Decoded::Record(stored_game(), STORED.len()));
    }

    #[test]
    fn any_cut_or_changed_byte_is_damage() {
        for at in 0..STORED.len() {
            let mut changed = STORED;
            changed[at] ^= 4;
            assert_eq!(Record::decode(&changed), Decoded::Damage, "byte {at}");
            assert_eq!(Record::decode(&STORED[..at]), Decoded::Damage, "cut at {at}");
        }
    }

    #[test]
    fn a_later_version_is_not_mistaken_for_damage() {
        let mut newer = STORED[..31].to_vec();
        newer[3] = 2;
        newer.extend(crc32fast::hash(&newer).to_le_bytes());
        assert_eq!(Record::decode(&newer), Decoded::Newer(2));
    }
}
