//! Answers of format 1: for each position a header and then each point, row by row, in 12 bytes each.

use anyhow::{Context, Result};
use pentad::unstable::features::nearness;
use pentad::{Point, Rule, Size};

use crate::header::{GameId, Header, League, RULES};
use crate::labels;
use crate::sample::Sample;

const ROW_BYTES: usize = 12;
type AnswerRow = [u8; ROW_BYTES];

/// In the header, after the win rate.
const RULE: usize = 8;
/// In a point: how it lies to the last two moves, what stands on it, and the root of its probability in 255ths.
const NEARNESS: usize = 8;
const ROLE: usize = 10;
const PROBABILITY: usize = 11;

/// The records of labels. The games that the positions came from are not known, so all count as one.
pub fn convert(size: Size, bytes: &[u8]) -> Result<Vec<u8>> {
    let positions = bytes.as_chunks().0.chunks_exact(1 + size.area()).map(|rows| sample(size, rows));
    let samples = positions.collect::<Option<Vec<_>>>().context("it holds a position that no game could reach")?;
    let id = GameId { seed: crc32fast::hash(bytes), number: 0 };
    let records = RULES.into_iter().flat_map(|rule| {
        let samples: Vec<_> = samples.iter().filter(|sample| sample.league.rule == rule).cloned().collect();
        labels::encode(Header { id, league: League { rule, size } }, &samples)
    });
    Ok(records.collect())
}

fn sample(size: Size, rows: &[AnswerRow]) -> Option<Sample> {
    let (header, rows) = rows.split_first()?;
    let points = || size.points().zip(rows);
    // The opponent's stones and then the mover's, each with its last move at the end.
    let mut sides = [(2, 0), (1, 1)].map(|(role, ago)| {
        let mut stones: Vec<Point> = points().filter(|(_, row)| row[ROLE] == role).map(|(point, _)| point).collect();
        let fits = |stone: Point, (point, row): (Point, &AnswerRow)| {
            matches!(row[ROLE], 1 | 2) || nearness(point.into(), Some(stone.into())) == usize::from(row[NEARNESS + ago])
        };
        stones.sort_by_cached_key(|&stone| points().all(|point| fits(stone, point)));
        stones
    });
    let stones = sides[0].len() + sides[1].len();
    let mut moves = (0..stones).map(|ago| sides[ago % 2].pop()).collect::<Option<Vec<_>>>()?;
    moves.reverse();
    let rated = points().filter(|(_, row)| row[PROBABILITY] > 0);
    Some(Sample {
        // Renju has a second number, for White.
        league: League { rule: RULES.get(usize::from(header[RULE])).copied().unwrap_or(Rule::Renju), size },
        moves,
        win_rate: Some(f32::from_le_bytes(*header.first_chunk()?)).filter(|&rate| rate < 1.0),
        result: None,
        policy: rated.map(|(point, row)| (point, (f32::from(row[PROBABILITY]) / 255.0).powi(2))).collect(),
    })
}
