//! One self-play game, and its bytes. `docs/training.md` has the layout.

use pentad::unstable::Score;
use pentad::unstable::weights::SCORE_PER_LOGIT;
use pentad::{Color, Outcome, Point};

use crate::frame::FrameKind;
use crate::header::{Header, Reader, are_distinct, encode_point};
use crate::sample::{Sample, points_of, sigmoid};

/// Their order is part of the format.
const OUTCOMES: [Outcome; 3] = [Outcome::Draw, Outcome::Win(Color::Black), Outcome::Win(Color::White)];
/// λ in TD(λ): the share of a position's target that comes from the next position's.
const LAMBDA: f32 = 0.85;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelfPlayGame {
    pub header: Header,
    pub outcome: Outcome,
    /// The random stones that the game began with, Black first.
    pub opening: Vec<Point>,
    /// Each searched move, with the score of the side that played it.
    pub moves: Vec<(Point, Score)>,
}

impl SelfPlayGame {
    pub fn encode(&self) -> Vec<u8> {
        let mut body = self.header.encode();
        body.push(OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count() as u8);
        body.push(self.opening.len() as u8);
        body.extend(self.opening.iter().copied().flat_map(encode_point));
        body.extend(
            self.moves.iter().flat_map(|&(at, score)| [encode_point(at), score.to_bits().to_le_bytes()].concat()),
        );
        FrameKind::Game.wrap(&body)
    }

    pub fn decode(body: &[u8]) -> Option<Self> {
        let body = &mut Reader(body);
        let header = Header::decode(body)?;
        let [outcome, stones] = body.bytes()?.map(usize::from);
        let opening = (0..stones).map(|_| body.point(header.league.size)).collect::<Option<_>>()?;
        let mut record = Self { header, outcome: *OUTCOMES.get(outcome)?, opening, moves: Vec::new() };
        while !body.0.is_empty() {
            record.moves.push((body.point(header.league.size)?, Score::from_bits(body.short()?)));
        }
        are_distinct(record.points()).then_some(record)
    }

    /// The opening, and then the moves.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.moves.iter().map(|&(point, _)| point))
    }

    /// The position before each searched move. Its policy is that move, unless all moves lose.
    pub fn samples(&self) -> Vec<Sample> {
        let points: Vec<_> = self.points().collect();
        let mut later = points_of(self.outcome, points.len());
        let mut samples: Vec<_> = (self.moves.iter().enumerate().rev())
            .map(|(nth, &(point, score))| {
                let stones = self.opening.len() + nth;
                let searched = sigmoid(score.points() as f32 / SCORE_PER_LOGIT as f32);
                later = (1.0 - LAMBDA) * searched + LAMBDA * (1.0 - later);
                Sample {
                    league: self.header.league,
                    moves: points[..stones].to_vec(),
                    win_rate: Some(later),
                    result: Some(points_of(self.outcome, stones)),
                    policy: (!score.is_loss()).then_some((point, 1.0)).into_iter().collect(),
                }
            })
            .collect();
        samples.reverse();
        samples
    }
}

#[cfg(test)]
mod tests {
    use pentad::{Rule, Size};

    use super::*;
    use crate::frame::Frame;
    use crate::header::{GameId, League};

    /// Version 1, which every later release must read.
    const STORED: [u8; 35] = [
        b'P', b'G', b'R', 1, 25, 0, 7, 0, 0, 0, 2, 1, 0, 0, 2, 15, 14, 2, 2, 7, 7, 8, 8, 6, 7, 0xdd, 0xff, 0, 13, 0x2b,
        0x75, 0xea, 0x8e, 0x36, 0x55,
    ];

    fn stored_game() -> SelfPlayGame {
        let points = Point::parse_list("h8 i9 g8 a14").unwrap();
        let league = League { rule: Rule::Renju, size: Size::new(15, 14).unwrap() };
        SelfPlayGame {
            header: Header { id: GameId { seed: 7, number: 258 }, league },
            outcome: Outcome::Win(Color::White),
            opening: points[..2].to_vec(),
            moves: vec![(points[2], Score::estimate(-35)), (points[3], Score::win_in(5))],
        }
    }

    #[test]
    fn version_1_reads_and_writes_as_released() {
        assert_eq!(stored_game().encode(), STORED);
        assert_eq!(SelfPlayGame::decode(Frame::parse(&STORED).unwrap().body), Some(stored_game()));
    }

    #[test]
    fn a_target_blends_the_search_with_what_followed() {
        // Black's move had a score of -35, and then White proved a win.
        let labels: Vec<_> = stored_game().samples().iter().map(|s| (s.moves.len(), s.win_rate, s.result)).collect();
        assert_eq!(labels, [(2, Some((1.0 - LAMBDA) * sigmoid(-0.175)), Some(0.0)), (3, Some(1.0), Some(1.0))]);
    }
}
