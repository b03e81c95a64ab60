//! The output folder. The journal is its truth: the other files are made from it again on resuming.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::journal::{self, Journal};
use crate::{GameRecord, Match, Summary, page, pgn, psq, sgf};

const SGF: &str = "games.sgf";
const PGN: &str = "games.pgn";
const SUMMARY: &str = "summary.json";
const PAGE: &str = "standings.html";

/// Each file, and the ways in which ours start.
const FILES: [(&str, &[&str]); 5] = [
    (journal::NAME, &[journal::START]),
    (SGF, sgf::STARTS),
    (PGN, &[pgn::START]),
    (SUMMARY, &["{\n  \"format\":"]),
    (PAGE, &[page::START]),
];

pub struct Folder<'a> {
    settings: &'a Match,
    journal: Journal,
    sgf: File,
    pgn: File,
    games: usize,
}

impl<'a> Folder<'a> {
    /// Opens or makes the folder, if nothing of anyone else's would be replaced in it, and returns its journal.
    pub fn claim(path: &Path) -> Result<Journal> {
        fs::create_dir_all(path)?;
        for (name, starts) in FILES.into_iter().filter(|(name, _)| path.join(name).exists()) {
            let has_journal = path.join(journal::NAME).exists();
            ensure!(has_journal, "it holds a {name} but no {}: choose another folder", journal::NAME);
            ensure!(
                is_ours(&path.join(name), starts)?,
                "its {name} is not one that the arena wrote: move it, or choose another folder"
            );
        }
        Journal::open(path)
    }

    /// Writes the games that the journal holds.
    pub fn new(settings: &'a Match, journal: Journal, played: &[GameRecord]) -> Result<Self> {
        let create = |name| File::create(settings.folder.join(name));
        let mut folder = Self { settings, journal, sgf: create(SGF)?, pgn: create(PGN)?, games: 0 };
        played.iter().try_for_each(|game| folder.export(game))?;
        Ok(folder)
    }

    pub fn save_game(&mut self, game: &GameRecord) -> Result<()> {
        self.journal.append(game)?;
        self.export(game)
    }

    pub fn save_summary(&self, summary: &Summary) -> Result<()> {
        self.replace(SUMMARY, &(serde_json::to_string_pretty(summary)? + "\n"))?;
        self.replace(PAGE, &page::render(summary, self.settings))
    }

    fn export(&mut self, game: &GameRecord) -> Result<()> {
        sgf::append(&mut self.sgf, game, self.settings)?;
        self.pgn.write_all(pgn::text(game, self.settings.variant).as_bytes())?;
        self.games += 1;
        if self.settings.psq {
            let folder = self.settings.folder.join("psq");
            fs::create_dir_all(&folder)?;
            match File::create_new(folder.join(format!("{}.psq", self.games))) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => file?.write_all(psq::text(game, self.settings.variant).as_bytes())?,
            }
        }
        Ok(())
    }

    /// In one step, so that a reader never sees half of it.
    fn replace(&self, name: &str, text: &str) -> Result<()> {
        let folder = &self.settings.folder;
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(text.as_bytes())?;
        draft.persist(folder.join(name))?;
        Ok(())
    }
}

/// Whether the file begins as ours do, as far as it goes.
fn is_ours(path: &Path, starts: &[&str]) -> Result<bool> {
    let mut found = Vec::new();
    File::open(path)?.take(128).read_to_end(&mut found)?;
    Ok(starts.iter().any(|start| start.bytes().zip(&found).all(|(ours, &byte)| ours == byte)))
}
