//! Files of games and labels as a stream of samples, in memory that hardly grows with them.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::frame::{self, Frame, FrameKind};
use crate::header::{GameId, Header, Reader};
use crate::labels;
use crate::record::SelfPlayGame;
use crate::sample::Sample;

/// Where a record lies. It holds a hundred positions or so.
#[derive(Clone, Copy)]
struct FramePlace {
    id: GameId,
    checksum: u32,
    file: u32,
    offset: u64,
    length: u32,
    samples: u32,
}

/// Some of the records of some files.
#[derive(Clone)]
pub struct Store {
    paths: Vec<PathBuf>,
    places: Vec<FramePlace>,
    /// Then games teach only the value. A policy that learns the engine's own moves grows narrow, and plays worse.
    has_labels: bool,
}

impl Store {
    /// The records to learn from, and those held out. One that stands twice counts once.
    pub fn open(paths: &[PathBuf]) -> Result<[Self; 2]> {
        let (mut places, mut has_labels) = (Vec::new(), false);
        for (file, path) in (0..).zip(paths) {
            frame::scan(path, |frame, offset| {
                has_labels |= frame.kind == FrameKind::Labels;
                if frame.kind != FrameKind::Settings {
                    let (id, samples) = decode(&frame)?;
                    let (length, samples) = (frame.length() as u32, samples.len() as u32);
                    places.push(FramePlace { id, checksum: frame.checksum, file, offset, length, samples });
                }
                Ok(())
            })?;
        }
        places.sort_unstable_by_key(|place| (place.id, place.checksum));
        places.dedup_by_key(|place| (place.id, place.checksum));
        let held_out = places.extract_if(.., |place| place.id.is_held_out()).collect();
        Ok([places, held_out].map(|places| Self { paths: paths.to_vec(), places, has_labels }))
    }

    pub fn samples(&self) -> u64 {
        self.places.iter().map(|place| u64::from(place.samples)).sum()
    }

    /// Differs between stores that hold other records, whatever files they are in.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.places.iter().for_each(|place| hasher.update(&place.checksum.to_le_bytes()));
        hasher.finalize()
    }

    /// The samples of every record, in a random order of records.
    pub fn shuffled(mut self, mut random: ChaCha8Rng) -> impl Iterator<Item = Result<Vec<Sample>>> {
        self.places.shuffle(&mut random);
        self.places.into_iter().map(move |place| {
            let path = &self.paths[place.file as usize];
            read(path, place, self.has_labels).with_context(|| format!("cannot read {}", path.display()))
        })
    }
}

fn read(path: &Path, place: FramePlace, has_labels: bool) -> Result<Vec<Sample>> {
    let (mut file, mut bytes) = (File::open(path)?, vec![0; place.length as usize]);
    file.seek(SeekFrom::Start(place.offset))?;
    file.read_exact(&mut bytes)?;
    let frame = Frame::parse(&bytes).context("it has changed since it was opened")?;
    let (_, mut samples) = decode(&frame)?;
    if has_labels && frame.kind == FrameKind::Game {
        samples.iter_mut().for_each(|sample| sample.policy.clear());
    }
    Ok(samples)
}

fn decode(frame: &Frame) -> Result<(GameId, Vec<Sample>)> {
    let samples = match frame.kind {
        FrameKind::Game => SelfPlayGame::decode(frame.body).map(|record| record.samples()),
        FrameKind::Labels | FrameKind::Settings => labels::decode(frame.body),
    };
    let id = Header::decode(&mut Reader(frame.body)).map(|header| header.id);
    id.zip(samples).context("a record holds a game that cannot be played")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use pentad::{Point, Size};

    use super::*;
    use crate::deal::random;
    use crate::header::{League, RULES};
    use crate::selfplay::tests::quick_play;
    use crate::shuffle::Epoch;

    /// Four samples, whose first move tells the game and whose second the sample.
    fn game(number: u32) -> Vec<u8> {
        let league = League { rule: RULES[0], size: Size::square(15).unwrap() };
        let first = Point::new(number as usize % 10, number as usize / 10).unwrap();
        let moves = (0..4).map(|nth| vec![first, Point::new(14, nth).unwrap()]);
        let sample = |moves| Sample { league, moves, win_rate: Some(0.5), result: None, policy: vec![(first, 1.0)] };
        labels::encode(Header { id: GameId { seed: 3, number }, league }, &moves.map(sample).collect::<Vec<_>>())
    }

    #[test]
    fn an_epoch_mixes_each_sample_in_once_and_whole_games_are_held_out() {
        let folder = tempfile::tempdir().unwrap();
        // Twenty games stand in both files.
        let paths = [("a", 0..60), ("b", 40..100)].map(|(name, numbers)| {
            std::fs::write(folder.path().join(name), numbers.flat_map(game).collect::<Vec<_>>()).unwrap();
            folder.path().join(name)
        });
        let [training, held_out] = Store::open(&paths).unwrap().map(|store| {
            let drawn = Epoch::new(Box::new(store.shuffled(random(1, 0))), random(1, 1)).draw(1_000).unwrap();
            drawn.iter().map(|sample| [0, 1].map(|nth| sample.moves[nth].to_string())).collect::<Vec<_>>()
        });
        assert_eq!((training.len(), held_out.len()), (384, 16));
        assert_eq!(training.iter().chain(&held_out).collect::<BTreeSet<_>>().len(), 400);
        assert!(held_out.iter().all(|held| training.iter().all(|learned| learned[0] != held[0])));
        assert!(training.array_windows().filter(|[a, b]| a[0] == b[0]).count() < 20);
    }

    #[test]
    fn a_game_teaches_its_moves_only_where_there_are_no_labels() {
        let folder = tempfile::tempdir().unwrap();
        let played = quick_play().game(GameId { seed: 3, number: 1 }).unwrap().record;
        let paths = [("games", played.encode()), ("labels", game(1))].map(|(name, bytes)| {
            std::fs::write(folder.path().join(name), bytes).unwrap();
            folder.path().join(name)
        });
        let values_and_policies = |paths| {
            let records = Store::open(paths).unwrap().into_iter().flat_map(|store| store.shuffled(random(1, 0)));
            let samples: Vec<_> = records.flat_map(Result::unwrap).collect();
            let values = samples.iter().filter(|sample| sample.win_rate.is_some()).count();
            (values, samples.iter().filter(|sample| !sample.policy.is_empty()).count())
        };
        let (values, policies) = values_and_policies(&paths[..1]);
        assert!(policies > 0);
        assert_eq!(values_and_policies(&paths), (values + 4, 4));
    }
}
