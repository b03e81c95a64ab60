//! The games that somebody has open. The rest are only on disk.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use axum::http::StatusCode;
use tokio::sync::{Mutex, watch};

use super::log::Log;
use super::table::Table;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::store::Store;
use crate::token::{KeyHash, Token};

pub struct Rooms {
    store: Store,
    open: Mutex<HashMap<Token, Weak<Mutex<Room>>>>,
}

pub struct Room {
    id: Token,
    store: Store,
    pub table: Table,
    /// One for each open page.
    present: Vec<KeyHash>,
    changes: watch::Sender<()>,
}

impl Rooms {
    pub fn new(store: Store) -> Self {
        Self { store, open: Mutex::default() }
    }

    pub async fn create(&self, log: Log) -> Result<Token> {
        let (id, table) = (Token::random()?, Table::replay(log)?);
        if self.store.count().await? >= limits::GAMES {
            return Err(Refusal::busy("the server has all the games that it can hold"));
        }
        save(&self.store, &id, &table).await.map(|()| id)
    }

    pub async fn enter(&self, id: &str) -> Result<Arc<Mutex<Room>>> {
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such game: it may have expired");
        let id = Token::parse(id).ok_or_else(missing)?;
        // Held while the game loads, so that it is never open twice.
        let mut open = self.open.lock().await;
        if let Some(room) = open.get(&id).and_then(Weak::upgrade) {
            return Ok(room);
        }
        let log = serde_json::from_str(&self.store.load(&id).await?.ok_or_else(missing)?).map_err(Refusal::failure)?;
        let (store, table, changes) = (self.store.clone(), Table::replay(log)?, watch::Sender::default());
        let room = Arc::new(Mutex::new(Room { id: id.clone(), store, table, present: Vec::new(), changes }));
        open.insert(id, Arc::downgrade(&room));
        Ok(room)
    }

    pub async fn sweep(&self) {
        self.open.lock().await.retain(|_, room| room.strong_count() > 0);
    }
}

impl Room {
    /// Nobody sees a change before it is on disk, and one that fails leaves no trace.
    pub async fn change(&mut self, edit: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let mut table = self.table.clone();
        edit(&mut table)?;
        save(&self.store, &self.id, &table).await?;
        self.table = table;
        self.changes.send_replace(());
        Ok(())
    }

    /// Returns what tells of each change, this one included.
    pub fn arrive(&mut self, key: KeyHash) -> watch::Receiver<()> {
        let changes = self.changes.subscribe();
        self.present.push(key);
        self.changes.send_replace(());
        changes
    }

    pub fn leave(&mut self, key: &KeyHash) {
        if let Some(index) = self.present.iter().position(|other| other == key) {
            self.present.swap_remove(index);
        }
        self.changes.send_replace(());
    }

    pub fn present(&self) -> &[KeyHash] {
        &self.present
    }
}

async fn save(store: &Store, id: &Token, table: &Table) -> Result<()> {
    store.save(id, serde_json::to_string(table.log()).map_err(Refusal::failure)?).await
}
