//! What all requests share.

use std::sync::Arc;
use std::time::Duration;

use crate::game::Rooms;
use crate::guard::Guard;
use crate::limits::{self, Quotas};
use crate::pool::Pool;
use crate::store::Store;
use crate::study::Library;

pub struct App {
    pub rooms: Rooms,
    pub pool: Pool,
    pub guard: Guard,
    pub quotas: Quotas,
    pub library: Option<Library>,
    store: Store,
}

impl App {
    pub fn new(store: Store, pool: Pool, guard: Guard, quotas: Quotas, library: Option<Library>) -> Self {
        Self { rooms: Rooms::new(store.clone()), pool, guard, quotas, library, store }
    }

    /// Forgets what is no longer needed, now and every minute.
    pub async fn sweep(self: Arc<Self>) {
        loop {
            // The store has logged a failure, and the next sweep tries again.
            let _ = self.store.expire(limits::IDLE_GAME).await;
            self.rooms.sweep().await;
            self.quotas.sweep();
            tokio::time::sleep(Duration::from_secs(60)).await;
        }
    }
}
