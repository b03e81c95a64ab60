//! The labelled positions of one game, and their bytes. `docs/training.md` has the layout.

use pentad::Point;

use crate::frame::{FrameKind, MAX_BODY_BYTES};
use crate::header::{Header, League, Reader, are_distinct, encode_point};
use crate::sample::Sample;

const NO_WIN_RATE: u16 = u16::MAX;
const WHOLE_WIN_RATE: f32 = (NO_WIN_RATE - 1) as f32;
const NO_RESULT: u8 = 3;

/// One record, or several if one cannot hold them all.
pub fn encode(header: Header, samples: &[Sample]) -> Vec<u8> {
    let (mut records, mut body, mut earlier) = (Vec::new(), header.encode(), &[][..]);
    for sample in samples {
        let mut bytes = encode_sample(sample, earlier);
        if body.len() + bytes.len() > MAX_BODY_BYTES {
            records.extend(FrameKind::Labels.wrap(&std::mem::replace(&mut body, header.encode())));
            bytes = encode_sample(sample, &[]);
        }
        body.extend(bytes);
        earlier = &sample.moves;
    }
    records.extend(FrameKind::Labels.wrap(&body));
    records
}

/// A position shares most of its moves with the `earlier` one, so only the rest are written.
fn encode_sample(sample: &Sample, earlier: &[Point]) -> Vec<u8> {
    let shared = sample.moves.iter().zip(earlier).take_while(|(a, b)| a == b).count();
    let win_rate = sample.win_rate.map_or(NO_WIN_RATE, |rate| (rate.clamp(0.0, 1.0) * WHOLE_WIN_RATE).round() as u16);
    let counts = [shared, sample.moves.len() - shared, sample.policy.len()].map(|count| count as u16);
    let mut bytes: Vec<u8> = counts.into_iter().chain([win_rate]).flat_map(u16::to_le_bytes).collect();
    bytes.push(sample.result.map_or(NO_RESULT, |points| (2.0 * points) as u8));
    bytes.extend(sample.moves[shared..].iter().copied().flat_map(encode_point));
    for &(point, probability) in &sample.policy {
        bytes.extend(encode_point(point));
        // The root keeps small probabilities apart.
        bytes.push((255.0 * probability.sqrt()).round() as u8);
    }
    bytes
}

pub fn decode(body: &[u8]) -> Option<Vec<Sample>> {
    let body = &mut Reader(body);
    let (league, mut samples) = (Header::decode(body)?.league, Vec::<Sample>::new());
    while !body.0.is_empty() {
        samples.push(decode_sample(body, league, samples.last().map_or(&[], |earlier| &earlier.moves))?);
    }
    Some(samples)
}

fn decode_sample(body: &mut Reader, league: League, earlier: &[Point]) -> Option<Sample> {
    let (shared, added, rated, win_rate) = (body.short()?, body.short()?, body.short()?, body.short()?);
    let [result] = body.bytes()?;
    let mut moves = earlier.get(..shared.into())?.to_vec();
    for _ in 0..added {
        moves.push(body.point(league.size)?);
    }
    let mut rate = || Some((body.point(league.size)?, (f32::from(body.bytes::<1>()?[0]) / 255.0).powi(2)));
    let policy = (0..rated).map(|_| rate()).collect::<Option<_>>()?;
    are_distinct(moves.iter().copied()).then(|| Sample {
        league,
        moves,
        win_rate: (win_rate != NO_WIN_RATE).then(|| f32::from(win_rate) / WHOLE_WIN_RATE),
        result: (result < NO_RESULT).then(|| f32::from(result) / 2.0),
        policy,
    })
}

#[cfg(test)]
mod tests {
    use pentad::{Rule, Size};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::frame::Frame;
    use crate::header::GameId;

    fn header() -> Header {
        let league = League { rule: Rule::Renju, size: Size::square(20).unwrap() };
        Header { id: GameId { seed: 7, number: 258 }, league }
    }

    fn sample(moves: &str, win_rate: Option<f32>, result: Option<f32>) -> Sample {
        let (moves, policy) = (Point::parse_list(moves).unwrap(), vec![(Point::new(19, 1).unwrap(), 1.0)]);
        Sample { league: header().league, moves, win_rate, result, policy }
    }

    #[test]
    fn version_1_reads_and_writes_as_documented() {
        let samples = [sample("h8 i9", Some(0.5), Some(1.0)), sample("h8 a1", None, None)];
        let body = [
            &[7, 0, 0, 0, 2, 1, 0, 0, 2, 20, 20][..],
            &[0, 0, 2, 0, 1, 0, 0xff, 0x7f, 2, 7, 7, 8, 8, 19, 1, 255],
            &[1, 0, 1, 0, 1, 0, 0xff, 0xff, 3, 0, 0, 19, 1, 255],
        ]
        .concat();
        assert_eq!(encode(header(), &samples), FrameKind::Labels.wrap(&body));
        assert_eq!(decode(&body).unwrap(), samples);
    }

    #[test]
    fn a_long_game_goes_on_in_further_records() {
        let samples = vec![sample("h8 i9 j10", Some(1.0), None); 6_000];
        let bytes = encode(header(), &samples);
        let first = Frame::parse(&bytes).unwrap();
        let second = Frame::parse(&bytes[first.length()..]).unwrap();
        assert_eq!([decode(first.body).unwrap(), decode(second.body).unwrap()].concat(), samples);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn whatever_decodes_has_its_stones_on_the_board(at in 0..40_usize, byte in 0..24_u8) {
            let bytes = encode(header(), &[sample("h8 i9 h9", None, None), sample("h8 i9 a1", None, None)]);
            let mut body = Frame::parse(&bytes).unwrap().body.to_vec();
            body[at] = byte;
            for sample in decode(&body).unwrap_or_default() {
                let empty = sample.board().empty_cells().iter().count();
                prop_assert_eq!(empty + sample.moves.len(), sample.league.size.area());
            }
        }
    }
}
