//! The open database, as the session and the search thread share it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::database::{DatabaseFile, KnownMove};
use crate::engine::{Engine, Limits, Report};
use crate::game::{Game, Point};

/// Under a rule that it has no key for, it knows nothing and learns nothing.
#[derive(Clone)]
pub struct Book {
    file: Arc<Mutex<Option<DatabaseFile>>>,
    pub is_read_only: bool,
}

pub enum Consultation {
    Move(KnownMove),
    /// The engine has been told what is stored.
    Search {
        barred: Vec<Point>,
    },
}

impl Book {
    pub fn new(file: Option<DatabaseFile>) -> Self {
        Self { file: Arc::new(Mutex::new(file)), is_read_only: false }
    }

    pub fn lock(&self) -> MutexGuard<'_, Option<DatabaseFile>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn consult(&self, engine: &mut Engine, game: &Game, limits: &Limits, is_move: bool) -> Consultation {
        let file = self.lock();
        let known = file.as_ref().filter(|_| is_move).and_then(|file| file.book_move(engine, game, limits).ok()?);
        let mut barred = || file.as_ref().and_then(|file| file.brief(engine, game).ok()).unwrap_or_default();
        known.map_or_else(|| Consultation::Search { barred: barred() }, Consultation::Move)
    }

    /// Of a game's moves only proofs are stored, or a quick guess would be the book's move for ever after.
    pub fn learn(&self, game: &Game, limits: &Limits, report: &Report, is_analysis: bool) {
        let is_worthy = (is_analysis || report.evaluation.is_proven()) && !limits.has_bans() && !self.is_read_only;
        if let Some(file) = self.lock().as_mut().filter(|_| is_worthy) {
            let _ = file.store_lines(game, &report.variations, report.depth, !limits.restricts_root());
        }
    }
}
