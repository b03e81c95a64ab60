//! A database on disk, with one writer at a time.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use same_file::Handle;

use super::error::{DatabaseError, Result};
use super::positions::Database;
use crate::format::{Encoding, Output, OutputKind};

/// Work goes on for this many times as long as a save takes, before the next.
const WORK_PER_SAVE: u32 = 20;

/// A [`Database`] that is open for writing. Nothing reaches its file until it is saved.
pub struct DatabaseFile {
    database: Database,
    path: PathBuf,
    saved_revision: u64,
    /// The file's length and time, as we last saw them.
    stamp: Option<(u64, SystemTime)>,
    next_save: Instant,
    _lock: Lock,
}

impl DatabaseFile {
    /// Opens a file, or starts one that is missing. `encoding` is as for [`Database::read`].
    pub fn open(path: impl AsRef<Path>, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (path, began) = (Output::destination(path.as_ref())?, Instant::now());
        let (_lock, stamp) = (Lock::take(&path)?, stamp(&path));
        let database = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Database::default(),
            file => Database::read(file?, encoding)?,
        };
        Ok(Self { database, path, saved_revision: 0, stamp, next_save: next_save(began.elapsed()), _lock })
    }

    /// Where it is kept.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it has changes that are not saved.
    pub fn is_changed(&self) -> bool {
        self.database.revision != self.saved_revision
    }

    /// Saves any changes. However that ends, the file is the old one or the new.
    pub fn save(&mut self) -> Result<()> {
        if !self.is_changed() {
            return Ok(());
        }
        // Other programs know nothing of our lock. What one of them has saved meanwhile is kept, and ours wins a tie.
        if stamp(&self.path).is_some_and(|now| Some(now) != self.stamp) {
            let mut theirs = Database::read(File::open(&self.path)?, None)?;
            theirs.merge(self.database.clone());
            self.database.entries = theirs.entries;
        }
        let began = Instant::now();
        Output { path: &self.path, kind: OutputKind::Unmarked, force: true }.write(|out| self.database.write(out))?;
        (self.saved_revision, self.stamp) = (self.database.revision, stamp(&self.path));
        self.next_save = next_save(began.elapsed());
        Ok(())
    }

    /// For long work to call often: it saves, unless that would take more than a twentieth of the time.
    pub fn save_now_and_then(&mut self) -> Result<()> {
        if Instant::now() >= self.next_save { self.save() } else { Ok(()) }
    }
}

impl Deref for DatabaseFile {
    type Target = Database;

    fn deref(&self) -> &Database {
        &self.database
    }
}

impl DerefMut for DatabaseFile {
    fn deref_mut(&mut self) -> &mut Database {
        &mut self.database
    }
}

fn next_save(cost: Duration) -> Instant {
    Instant::now() + WORK_PER_SAVE * cost
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

/// It is on a file beside the database, as each save replaces that. The system lifts it if we are killed.
struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    fn take(database: &Path) -> Result<Self> {
        let path = database.with_added_extension("pentad-lock");
        let file = File::options().append(true).create(true).read(true).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(DatabaseError::InUse),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Ok(()) => {}
        }
        // The last holder may have removed the file since we opened it.
        let held = Handle::from_file(file)?;
        let is_ours = Handle::from_path(&path).is_ok_and(|named| named == held);
        if is_ours { Ok(Self { path, _held: held }) } else { Err(DatabaseError::InUse) }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
