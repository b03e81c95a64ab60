//! The games on disk. One thread owns the database, and commits at once all that has come in meanwhile.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{bail, ensure};
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use tokio::sync::oneshot;

use crate::refusal::{Refusal, Result};
use crate::token::Token;

const FILE: &str = "games.sqlite";
/// "Pntd", by which the file is known as ours.
const APPLICATION_ID: i32 = 0x506e_7464;
/// Of the table, and of the JSON in it.
const VERSION: i32 = 1;

/// Does its work in a transaction, and returns what to call once that has ended, with the error if it failed.
type Query = Box<dyn FnOnce(&Connection) -> Box<dyn FnOnce(Option<&rusqlite::Error>)> + Send>;

#[derive(Clone)]
pub struct Store(mpsc::Sender<Query>);

impl Store {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let database = Connection::open(folder.join(FILE))?;
        if let Err(error) = prepare(&database) {
            let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            ensure!(code != Some(ErrorCode::DatabaseBusy), "another server is using it");
            return Err(error);
        }
        let (sender, queries) = mpsc::channel::<Query>();
        std::thread::Builder::new().name("store".into()).spawn(move || {
            for first in &queries {
                let transaction = database.unchecked_transaction();
                let replies: Vec<_> =
                    [first].into_iter().chain(queries.try_iter()).map(|query| query(&database)).collect();
                let committed = transaction.and_then(rusqlite::Transaction::commit);
                replies.into_iter().for_each(|reply| reply(committed.as_ref().err()));
            }
        })?;
        Ok(Self(sender))
    }

    /// Returns once the log is on disk.
    pub async fn save(&self, id: &Token, log: String) -> Result<()> {
        let id = id.to_string();
        let sql = "INSERT INTO games VALUES (?1, unixepoch(), ?2) \
            ON CONFLICT (id) DO UPDATE SET touched = excluded.touched, log = excluded.log";
        self.ask(move |database| database.prepare_cached(sql)?.execute([id, log]).map(drop)).await
    }

    pub async fn load(&self, id: &Token) -> Result<Option<String>> {
        let id = id.to_string();
        self.ask(|database| {
            database.query_row("SELECT log FROM games WHERE id = ?1", [id], |row| row.get(0)).optional()
        })
        .await
    }

    pub async fn count(&self) -> Result<usize> {
        self.ask(|database| database.query_row("SELECT count(*) FROM games", [], |row| row.get(0))).await
    }

    pub async fn expire(&self, idle: Duration) -> Result<()> {
        let sql = "DELETE FROM games WHERE touched < unixepoch() - ?1";
        self.ask(move |database| database.execute(sql, params![idle.as_secs()]).map(drop)).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let query: Query = Box::new(|database| {
            let result = query(database).map_err(Refusal::failure);
            Box::new(|failure| _ = sender.send(failure.map_or(result, |error| Err(Refusal::failure(error)))))
        });
        self.0.send(query).map_err(Refusal::failure)?;
        answer.await.map_err(Refusal::failure)?
    }
}

/// Changes nothing in a file that is not ours.
fn prepare(database: &Connection) -> anyhow::Result<()> {
    database.busy_timeout(Duration::from_secs(1))?;
    database.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?;
    let number = |sql| database.query_row(sql, [], |row| row.get::<_, i32>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, VERSION) => {}
        (APPLICATION_ID, other) => bail!("{FILE} has version {other}, and this server reads version {VERSION}"),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => database.execute_batch(&format!(
            "BEGIN;
            CREATE TABLE games (id TEXT PRIMARY KEY, touched INTEGER NOT NULL, log TEXT NOT NULL) STRICT;
            CREATE INDEX by_age ON games (touched);
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};
            COMMIT"
        ))?,
        _ => bail!("{FILE} belongs to another program"),
    }
    Ok(database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?)
}
