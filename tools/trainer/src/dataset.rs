//! The games to learn from. Only their places in the files are kept in memory.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::sample::{Lesson, Sample, samples};
use crate::shard;

const CHUNK_GAMES: usize = 16;
/// Every so many chunks, one is held out.
const HELD_OUT_EVERY: usize = 25;
/// The chunks that are decoded and shuffled together: some 40,000 positions.
pub const CHUNKS_AT_ONCE: usize = 128;

/// Some whole games that lie together in a file.
#[derive(Clone)]
pub struct Chunk<'a> {
    path: &'a Path,
    bytes: Range<u64>,
}

pub struct Dataset<'a> {
    pub training: Vec<Chunk<'a>>,
    pub held_out: Vec<Chunk<'a>>,
    pub games: usize,
    /// Changes when the games do.
    pub checksum: u32,
}

impl<'a> Dataset<'a> {
    pub fn scan(paths: &'a [PathBuf]) -> Result<Self> {
        let (mut chunks, mut games, mut checksum) = (Vec::<Chunk>::new(), 0, crc32fast::Hasher::new());
        for path in paths {
            let mut room = 0;
            shard::read_all(path, |record, bytes| {
                match chunks.last_mut() {
                    Some(chunk) if room > 0 => chunk.bytes.end = bytes.end,
                    _ => {
                        chunks.push(Chunk { path, bytes });
                        room = CHUNK_GAMES;
                    }
                }
                (room, games) = (room - 1, games + 1);
                // Without the record's own checksum, which would cancel it out.
                checksum.update(record.encode().split_last_chunk::<4>().map_or(&[], |(checked, _)| checked));
            })?;
        }
        ensure!(
            chunks.len() >= 2,
            "{games} games are too few to train on and hold some out: more than {CHUNK_GAMES} are needed"
        );
        let mut dataset = Self { training: Vec::new(), held_out: Vec::new(), games, checksum: checksum.finalize() };
        for (nth, chunk) in chunks.into_iter().enumerate() {
            if nth % HELD_OUT_EVERY == 1 { &mut dataset.held_out } else { &mut dataset.training }.push(chunk);
        }
        Ok(dataset)
    }
}

/// The samples of these chunks, in order.
pub fn load(chunks: &[Chunk], lesson: Lesson) -> Result<Vec<Sample>> {
    let decode = |chunk: &Chunk| {
        let mut all = Vec::new();
        shard::read(chunk.path, chunk.bytes.clone(), |record, _| all.extend(samples(&record, lesson))).map(|_| all)
    };
    Ok(chunks.par_iter().map(decode).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
