//! The position database that `--db` names, as the study board shows and edits it.

use std::path::Path;
use std::sync::Arc;

use axum::http::StatusCode;
use pentad::database::{DatabaseError, DatabaseFile, Known};
use pentad::{Game, Rule, Size};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::guard::Visitor;
use crate::refusal::{Refusal, Result};

pub struct Library {
    file: Arc<Mutex<DatabaseFile>>,
    /// The rule and the size that it had most of when it was opened.
    pub league: Option<(Rule, Size)>,
}

/// What it holds of the position on the board.
#[derive(Serialize)]
pub struct Stored {
    #[serde(flatten)]
    known: Known,
    /// On the move that led here.
    last_mark: Option<String>,
    editable: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Annotation {
    Comment(String),
    LastMark(String),
}

impl Library {
    pub fn open(path: &Path) -> std::result::Result<Self, DatabaseError> {
        let file = DatabaseFile::open(path, None)?;
        let largest = file.leagues().into_iter().max_by_key(|league| league.positions);
        Ok(Self { file: Arc::new(Mutex::new(file)), league: largest.map(|league| (league.rule, league.size)) })
    }

    /// `None` under a rule that the format has no place for.
    pub async fn look_up(&self, game: &Game, visitor: &Visitor) -> Option<Stored> {
        let (file, mut before) = (self.file.lock().await, game.clone());
        let last = before.undo();
        let last = file.known(&before).ok()?.moves.into_iter().find(|known| Some(known.point) == last);
        Some(Stored {
            known: file.known(game).ok()?,
            last_mark: last.and_then(|known| known.mark),
            editable: visitor.is_local,
        })
    }

    /// It is on disk when this returns.
    pub async fn annotate(&self, mut game: Game, annotation: Annotation, visitor: &Visitor) -> Result<()> {
        if !visitor.is_local {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "the database is edited only from the server's own machine",
            ));
        }
        let mut file = self.file.clone().lock_owned().await;
        match annotation {
            Annotation::Comment(text) => file.set_comment(&game, &text)?,
            Annotation::LastMark(text) => {
                let point = game.undo().ok_or_else(|| Refusal::invalid("there is no move to mark"))?;
                file.set_mark(&game, point, &text)?;
            }
        }
        let saved = tokio::task::spawn_blocking(move || file.save()).await.map_err(Refusal::failure)?;
        saved.map_err(|error| Refusal::invalid(format_args!("the database is not saved: {error}")))
    }
}
