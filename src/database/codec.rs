//! The bytes of a `.db` file: a count and the entries, perhaps in an LZ4 frame.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::error::{DatabaseError, Result};
use super::key::PositionKey;
use super::notes::MAX_TEXT_BYTES;
use super::positions::{Database, Entry};
use crate::format::{Appraisal, Encoding, text};

const LZ4: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// The first entry says that the texts are UTF-8.
const METADATA_KEY: [u8; 3] = [0; 3];
const CHARSET: &[u8] = b"charset=\"UTF-8\"";

impl Database {
    /// Reads a `.db` file, whole or not at all. `encoding` is for an old one that names none, and else is detected.
    pub fn read(mut input: impl Read, encoding: Option<&'static Encoding>) -> Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(LZ4.len() as u64).read_to_end(&mut head)?;
        let input = BufReader::with_capacity(1 << 16, head.as_slice().chain(input));
        let read = match head.as_slice() {
            [] => return Ok(Self::default()),
            head if head == LZ4 => entries(FrameDecoder::new(input.chain(CutOff))),
            _ => entries(input),
        };
        let (mut entries, is_utf8) = read.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => DatabaseError::Damaged("it is cut off".into()),
            ErrorKind::InvalidData | ErrorKind::Other => DatabaseError::Damaged(error.to_string()),
            _ => error.into(),
        })?;
        if !is_utf8 {
            let encoding = encoding.unwrap_or_else(|| text::detect_in_pieces(entries.iter().map(|(_, it)| &*it.text)));
            for (_, Entry { text, .. }) in &mut entries {
                *text = text::decode_part(text, encoding).as_bytes().into();
                (text.len() <= MAX_TEXT_BYTES).then_some(()).ok_or(DatabaseError::TooLong)?;
            }
        }
        Ok(Self { entries: entries.into_iter().collect(), revision: 0 })
    }

    /// Writes a compressed `.db` file.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let frame =
            FrameInfo::new().block_size(BlockSize::Max64KB).block_mode(BlockMode::Linked).content_checksum(true);
        let mut out = BufWriter::with_capacity(1 << 16, FrameEncoder::with_frame_info(frame, out));
        out.write_all(&u32::try_from(self.entries.len() + 1).map_err(io::Error::other)?.to_le_bytes())?;
        write_entry(&mut out, &METADATA_KEY, Appraisal::labelled(0), CHARSET)?;
        for (key, entry) in &self.entries {
            write_entry(&mut out, key.bytes(), entry.appraisal, &entry.text)?;
        }
        out.into_inner()?.finish()?;
        Ok(())
    }
}

/// Follows a frame, whose decoder would take a missing checksum for the end.
struct CutOff;

impl Read for CutOff {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("it is cut off"))
    }
}

/// Also says whether their texts are UTF-8.
fn entries(mut input: impl BufRead) -> io::Result<(Vec<(PositionKey, Entry)>, bool)> {
    let damaged = |cause: String| io::Error::new(ErrorKind::InvalidData, cause);
    let (mut entries, mut is_utf8, mut count) = (Vec::new(), false, [0; 4]);
    let (mut key, mut record) = (Vec::new(), Vec::new());
    input.read_exact(&mut count)?;
    for number in 1..=u32::from_le_bytes(count) {
        read_field(&mut input, &mut key)?;
        if key.is_empty() {
            continue;
        }
        read_field(&mut input, &mut record)?;
        // A field that does not fit is zero.
        let number_at = |at| record.get(at..at + 2).map_or(0, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]));
        let (label, text) = (record.first().copied().unwrap_or(0), record.get(5..).unwrap_or_default());
        if key == METADATA_KEY {
            is_utf8 = text.windows(CHARSET.len()).any(|part| part.eq_ignore_ascii_case(CHARSET));
            continue;
        }
        let key = PositionKey::new(&key).ok_or_else(|| damaged(format!("entry {number} is no position")))?;
        let appraisal = Appraisal { label, value: number_at(1), depth_and_bound: number_at(3) };
        entries.push((key, Entry { appraisal, text: text.into() }));
    }
    // Reading to the end also checks the frame's checksum.
    if input.fill_buf()?.is_empty() {
        Ok((entries, is_utf8))
    } else {
        Err(damaged("it goes on after its last entry".into()))
    }
}

fn read_field(input: &mut impl Read, field: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(field)
}

fn write_entry(out: &mut impl Write, key: &[u8], appraisal: Appraisal, text: &[u8]) -> io::Result<()> {
    let [key_length, length] = [key.len(), 5 + text.len()].map(|length| (length as u16).to_le_bytes());
    let [value, depth] = [appraisal.value, appraisal.depth_and_bound].map(i16::to_le_bytes);
    [&key_length, key, &length, &[appraisal.label], &value, &depth, text]
        .iter()
        .try_for_each(|part| out.write_all(part))
}
