//! Files of records, read in bounded memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::record::{Decoded, MAX_BYTES, Record};

/// Calls `visit` with each intact record in a range of a file's bytes, and the range that the
/// record takes. Returns the number of bytes that belong to none.
pub fn read(path: &Path, range: Range<u64>, mut visit: impl FnMut(Record, Range<u64>)) -> Result<u64> {
    let context = || format!("cannot read {}", path.display());
    let mut file = File::open(path).with_context(context)?;
    file.seek(SeekFrom::Start(range.start)).with_context(context)?;
    let mut file = file.take(range.end - range.start);
    let (mut buffer, mut offset, mut damaged) = (Vec::new(), range.start, 0);
    loop {
        let is_last = file.by_ref().take(4 * MAX_BYTES as u64).read_to_end(&mut buffer).with_context(context)? == 0;
        // Until the end, a whole record is always left in view.
        let end = if is_last { buffer.len() } else { buffer.len().saturating_sub(MAX_BYTES) };
        let mut at = 0;
        while at < end {
            at += match Record::decode(&buffer[at..]) {
                Decoded::Record(record, length) => {
                    visit(record, offset + at as u64..offset + (at + length) as u64);
                    length
                }
                Decoded::Newer(version) => {
                    bail!("{} has games of format {version}: use a newer trainer", path.display())
                }
                Decoded::Damage => {
                    damaged += 1;
                    1
                }
            };
        }
        if is_last {
            return Ok(damaged);
        }
        buffer.drain(..at);
        offset += at as u64;
    }
}

/// Reads a whole file, with a warning if part of it is cut off or damaged. A file with bytes and
/// no game is something else, unless it is too short to tell.
pub fn read_all(path: &Path, mut visit: impl FnMut(Record, Range<u64>)) -> Result<()> {
    let mut games = 0;
    let damaged = read(path, 0..u64::MAX, |record, range| {
        games += 1;
        visit(record, range);
    })?;
    if damaged > 0 && games == 0 && !begins_like_a_record(path)? {
        bail!("{} is not a file of self-play games", path.display());
    }
    if damaged > 0 {
        eprintln!("warning: skipped {damaged} cut-off or damaged bytes of {}", path.display());
    }
    Ok(())
}

fn begins_like_a_record(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(crate::record::MARK.len() as u64).read_to_end(&mut start)?;
    Ok(crate::record::MARK.starts_with(&start))
}
