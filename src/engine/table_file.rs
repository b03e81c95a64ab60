//! The transposition table as a file: a header, the used entries, and a CRC-32 of both.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::{Engine, SearchError};
use crate::format::{Output, OutputError, OutputKind};
use crate::search::TranspositionTable;

const MARK: &str = "PENTADTT";
/// To be raised with any change to the keys, or to the packing of what an entry keeps when the network is another.
const VERSION: u32 = 1;

/// Why a table was not saved or loaded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TableFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("it is not a Pentad table")]
    Foreign,
    #[error("it has format {0}, and this release reads format {VERSION}")]
    Version(u32),
    #[error("it is damaged: it is cut off, or has bytes added")]
    Length,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error(transparent)]
    Memory(#[from] SearchError),
}

impl Engine {
    /// Writes the table, all or nothing, and returns the number of its entries.
    pub(crate) fn save_table(&self, path: &Path) -> Result<u64, TableFileError> {
        let entries = || self.table.iter().flat_map(TranspositionTable::packed_entries);
        let count = entries().count() as u64;
        Output { path, kind: OutputKind::Marked { start: MARK, name: "a table" }, force: false }.write(|file| {
            let mut checksum = crc32fast::Hasher::new();
            let mut write = |bytes: &[u8]| {
                checksum.update(bytes);
                file.write_all(bytes)
            };
            write(&[MARK.as_bytes(), &VERSION.to_le_bytes(), &self.network_id(), &count.to_le_bytes()].concat())?;
            entries().try_for_each(|entry| write(&entry.to_le_bytes()))?;
            file.write_all(&checksum.finalize().to_le_bytes())
        })?;
        Ok(count)
    }

    /// Replaces the table with a file's, and returns the number of its entries. A bad file changes nothing.
    ///
    /// What another network estimated is dropped, and the proofs and moves are kept.
    pub(crate) fn load_table(&mut self, path: &Path) -> Result<u64, TableFileError> {
        // The file is read twice, since the memory limit may not hold two tables.
        let file = File::open(path)?;
        self.read_entries(&file, |_, _| {})?;
        self.table = None;
        // No later search can want a larger one.
        let table = self.take_table(usize::MAX)?;
        let count = self.read_entries(&file, |entry, is_ours| table.store_packed(entry, is_ours))?;
        self.table = Some(table);
        Ok(count)
    }

    fn read_entries(&self, mut file: &File, mut visit: impl FnMut(u128, bool)) -> Result<u64, TableFileError> {
        file.rewind()?;
        let mut source = ChecksumReader { reader: BufReader::new(file), checksum: crc32fast::Hasher::new() };
        match source.next::<{ MARK.len() }>() {
            Ok(mark) if mark == MARK.as_bytes() => {}
            Ok(_) | Err(TableFileError::Length) => return Err(TableFileError::Foreign),
            Err(error) => return Err(error),
        }
        match u32::from_le_bytes(source.next()?) {
            VERSION => {}
            other => return Err(TableFileError::Version(other)),
        }
        let (is_ours, count) = (source.next()? == self.network_id(), u64::from_le_bytes(source.next()?));
        for _ in 0..count {
            visit(u128::from_le_bytes(source.next()?), is_ours);
        }
        match (source.checksum.clone().finalize().to_le_bytes(), source.next()?) {
            (computed, stored) if computed != stored => Err(TableFileError::Checksum),
            _ if source.next::<1>().is_ok() => Err(TableFileError::Length),
            _ => Ok(count),
        }
    }

    fn network_id(&self) -> [u8; 4] {
        self.options.network.checksum().to_le_bytes()
    }
}

/// A file, and the checksum of all that has been read from it.
struct ChecksumReader<'a> {
    reader: BufReader<&'a File>,
    checksum: crc32fast::Hasher,
}

impl ChecksumReader<'_> {
    fn next<const BYTES: usize>(&mut self) -> Result<[u8; BYTES], TableFileError> {
        let mut bytes = [0; BYTES];
        self.reader.read_exact(&mut bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => TableFileError::Length,
            _ => error.into(),
        })?;
        self.checksum.update(&bytes);
        Ok(bytes)
    }
}
