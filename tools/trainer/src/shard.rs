//! A file that the games of one seed are added to.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::frame::{self, FrameKind, MAX_BODY_BYTES};
use crate::header::{Header, Reader};

pub struct Shard {
    path: PathBuf,
    file: File,
    /// The numbers of the games that it held when it was opened.
    done: HashSet<u32>,
}

impl Shard {
    /// Refuses a file whose games of this seed were played under other `settings`, as one id would stand for two games.
    pub fn open(path: &Path, seed: u32, settings: &str) -> Result<Self> {
        let name = path.display();
        let file = OpenOptions::new().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write {name}"))?;
        file.try_lock().with_context(|| format!("{name} is in use: give each run a file of its own"))?;
        let settings = &settings[..settings.floor_char_boundary(MAX_BODY_BYTES - size_of_val(&seed))];
        let (mut done, mut earlier) = (HashSet::new(), None);
        frame::scan(path, |frame, _| {
            match (frame.kind, frame.body.strip_prefix(&seed.to_le_bytes())) {
                (_, None) => {}
                (FrameKind::Settings, Some(text)) => earlier = Some(String::from_utf8_lossy(text).into_owned()),
                _ => done.extend(Header::decode(&mut Reader(frame.body)).map(|header| header.id.number)),
            }
            Ok(())
        })?;
        let mut shard = Self { path: path.into(), file, done };
        if earlier.as_deref() != Some(settings) {
            if !shard.done.is_empty() {
                let earlier = earlier.as_deref().unwrap_or("settings that it does not record");
                bail!("{name} has games of seed {seed} with {earlier}, and this run has {settings}: use another seed");
            }
            shard.append(&FrameKind::Settings.wrap(&[&seed.to_le_bytes(), settings.as_bytes()].concat()))?;
        }
        Ok(shard)
    }

    /// The numbers below `games` that it lacked when it was opened.
    pub fn missing(&self, games: u32) -> Vec<u32> {
        (0..games).filter(|number| !self.done.contains(number)).collect()
    }

    pub fn append(&mut self, records: &[u8]) -> Result<()> {
        self.file.write_all(records).with_context(|| format!("cannot write {}", self.path.display()))
    }
}
