//! The one way in which a file is written: whole or not at all, and in place of nothing that would be missed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Record;
use super::sgf::{self, Purpose};

/// What a file holds. Each but a saved game can be made again, so it may replace an earlier one of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// SGF, for this purpose.
    Sgf(Purpose),
    /// A file that does not show who wrote it, and so replaces none.
    Unmarked,
    /// A file that is known by how it starts, and what to call it.
    Marked {
        /// What every such file starts with.
        start: &'static str,
        /// Such as `a table`.
        name: &'static str,
    },
}

impl OutputKind {
    fn may_replace(self, start: &[u8]) -> bool {
        match self {
            Self::Sgf(Purpose::Game) | Self::Unmarked => false,
            Self::Sgf(purpose) => sgf::is_signed(&String::from_utf8_lossy(start), purpose),
            Self::Marked { start: mark, .. } => start.starts_with(mark.as_bytes()),
        }
    }

    fn objection(self) -> String {
        let name = match self {
            Self::Sgf(Purpose::Game) | Self::Unmarked => return "it exists already".into(),
            Self::Sgf(Purpose::Review) => "a review",
            Self::Sgf(Purpose::Proof) => "a proof",
            Self::Sgf(Purpose::Match) => "a match",
            Self::Marked { name, .. } => name,
        };
        format!("it exists, and is not {name} that Pentad wrote")
    }
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A folder has the name.
    #[error("it is a folder")]
    Folder,
    /// A file has the name, and would be lost.
    #[error("{}", .0.objection())]
    Taken(OutputKind),
}

/// A file that is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Output<'a> {
    /// Its name.
    pub path: &'a Path,
    /// What it will hold.
    pub kind: OutputKind,
    /// The user has said that whatever has the name may go.
    pub force: bool,
}

impl Output<'_> {
    /// Where a file is or would be, with links followed. Its folder must exist.
    pub fn destination(path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path).or_else(|missing| {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
            Ok(fs::canonicalize(folder)?.join(name))
        })
    }

    /// Refuses what [`Output::write`] would refuse, so that no work is done in vain.
    pub fn check(&self) -> Result<(), OutputError> {
        let old = match fs::metadata(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::destination(self.path).map(drop)?),
            old => old?,
        };
        if old.is_dir() {
            return Err(OutputError::Folder);
        }
        if old.is_file() && old.len() > 0 && !self.force {
            let mut start = Vec::new();
            File::open(self.path)?.take(1024).read_to_end(&mut start)?;
            if !self.kind.may_replace(&start) {
                return Err(OutputError::Taken(self.kind));
            }
        }
        Ok(())
    }

    /// Puts what `write` writes in the file. After any failure, what was there before is still there.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), OutputError> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())
        };
        self.check()?;
        let old = fs::metadata(self.path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A pipe or a device is written to, never replaced.
            return Ok(fill(&File::create(self.path)?)?);
        }
        let path = Self::destination(self.path)?;
        let draft =
            tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        // Another program may have taken the name meanwhile.
        self.check()?;
        draft.persist(path).map_err(io::Error::from)?;
        Ok(())
    }
}

impl Record {
    /// Saves it as SGF. A file that has the name already is refused, unless `force` says that it may go.
    pub fn save(&self, path: impl AsRef<Path>, force: bool) -> Result<(), OutputError> {
        let output = Output { path: path.as_ref(), kind: OutputKind::Sgf(Purpose::Game), force };
        output.write(|out| sgf::write(out, self, Purpose::Game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("game.sgf");
        let output = Output { path, kind: OutputKind::Sgf(Purpose::Game), force: true };
        output.write(|out| out.write_all(b"old")).unwrap();
        output.write(|out| out.write_all(&[0; 100_000]).and(Err(io::Error::other("full")))).unwrap_err();
        assert_eq!(fs::read(path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
