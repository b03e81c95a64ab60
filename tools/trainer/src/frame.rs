//! The envelope of every stored record: a mark, a version, a length and a checksum.
//!
//! A record stands alone. So files concatenate, and a reader finds its footing again after a damaged stretch.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};

const HEADER_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 4;
pub const MAX_BODY_BYTES: usize = u16::MAX as usize;
const MAX_BYTES: usize = HEADER_BYTES + MAX_BODY_BYTES + CHECKSUM_BYTES;
/// That of every kind.
const VERSION: u8 = 1;

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// A self-play game.
    Game,
    /// Labelled positions of one game.
    Labels,
    /// The settings under which the games of one seed are played.
    Settings,
}

impl FrameKind {
    const ALL: [Self; 3] = [Self::Game, Self::Labels, Self::Settings];

    fn mark(self) -> &'static [u8; 3] {
        match self {
            Self::Game => b"PGR",
            Self::Labels => b"PLB",
            Self::Settings => b"PST",
        }
    }

    /// The record with this body, which has at most [`MAX_BODY_BYTES`].
    pub fn wrap(self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [&self.mark()[..], &[VERSION], &(body.len() as u16).to_le_bytes(), body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// An intact record.
#[derive(Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    pub kind: FrameKind,
    version: u8,
    pub body: &'a [u8],
    pub checksum: u32,
}

impl<'a> Frame<'a> {
    /// The record that `bytes` begin with.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let [mark @ .., version, low, high]: [u8; HEADER_BYTES] = *bytes.first_chunk()?;
        let kind = FrameKind::ALL.into_iter().find(|kind| *kind.mark() == mark)?;
        let (checked, rest) = bytes.split_at_checked(HEADER_BYTES + usize::from(u16::from_le_bytes([low, high])))?;
        let checksum = u32::from_le_bytes(*rest.first_chunk()?);
        (crc32fast::hash(checked) == checksum).then(|| Self { kind, version, body: &checked[HEADER_BYTES..], checksum })
    }

    /// The bytes that it takes in a file.
    pub fn length(&self) -> usize {
        HEADER_BYTES + self.body.len() + CHECKSUM_BYTES
    }
}

/// Calls `visit` with each intact record of a file and its offset, in bounded memory. Warns of bytes that belong to
/// none. A file with bytes and no record is something else, unless it is the start of one.
pub fn scan(path: &Path, mut visit: impl FnMut(Frame, u64) -> Result<()>) -> Result<()> {
    let context = || format!("cannot read {}", path.display());
    let mut file = File::open(path).with_context(context)?;
    let (mut buffer, mut offset, mut damaged, mut is_ours) = (Vec::new(), 0, 0_u64, false);
    loop {
        let is_last = file.by_ref().take(16 * MAX_BYTES as u64).read_to_end(&mut buffer).with_context(context)? == 0;
        is_ours |=
            offset == 0 && FrameKind::ALL.iter().any(|kind| kind.mark().iter().zip(&buffer).all(|(a, b)| a == b));
        // Until the end, a whole record is always left in view.
        let end = if is_last { buffer.len() } else { buffer.len().saturating_sub(MAX_BYTES) };
        let mut at = 0;
        while at < end {
            match Frame::parse(&buffer[at..]) {
                None => (at, damaged) = (at + 1, damaged + 1),
                Some(frame) if frame.version == VERSION => {
                    let length = frame.length();
                    visit(frame, offset + at as u64).with_context(context)?;
                    (at, is_ours) = (at + length, true);
                }
                Some(frame) => bail!("{} has records of format {}: use a newer trainer", path.display(), frame.version),
            }
        }
        if is_last {
            break;
        }
        buffer.drain(..at);
        offset += at as u64;
    }
    if !is_ours {
        bail!("{} is not a file of games or labels; `trainer migrate` converts a file of answers", path.display());
    }
    if damaged > 0 {
        eprintln!("warning: skipped {damaged} cut-off or damaged bytes of {}", path.display());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bodies(contents: &[u8]) -> Result<Vec<(Vec<u8>, u64)>> {
        let (file, mut found) = (tempfile::NamedTempFile::new()?, Vec::new());
        std::fs::write(&file, contents)?;
        scan(file.path(), |frame, offset| {
            found.push((frame.body.to_vec(), offset));
            Ok(())
        })?;
        Ok(found)
    }

    #[test]
    fn any_cut_or_changed_byte_loses_that_record_alone() {
        let (first, second) = (FrameKind::Game.wrap(b"first"), FrameKind::Labels.wrap(b"second"));
        for at in 0..first.len() {
            let mut changed = first.clone();
            changed[at] ^= 4;
            for damaged in [&changed[..], &first[..at]] {
                assert_eq!(bodies(&[damaged, &second].concat()).unwrap(), [(b"second".to_vec(), damaged.len() as u64)]);
            }
        }
    }

    #[test]
    fn records_are_found_across_the_edge_of_the_buffer() {
        let record = FrameKind::Labels.wrap(&[7; 50_000]);
        let offsets: Vec<_> = bodies(&record.repeat(50)).unwrap().into_iter().map(|(_, offset)| offset).collect();
        assert_eq!(offsets, (0..50).map(|nth| nth * 50_010).collect::<Vec<_>>());
    }

    #[test]
    fn a_foreign_file_and_a_later_version_are_refused() {
        let mut newer = b"PGR\x02\0\0".to_vec();
        newer.extend(crc32fast::hash(&newer).to_le_bytes());
        assert!(bodies(&newer).unwrap_err().to_string().contains("format 2"));
        assert!(bodies(b"my notes").unwrap_err().to_string().contains("not a file of games"));
        assert_eq!(bodies(b"PG").unwrap(), []);
    }
}
