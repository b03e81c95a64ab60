//! Games against the computer, on one device, and by link.

mod log;
mod rooms;
mod session;
mod state;
mod table;

use std::sync::Arc;

use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::response::Response;
use axum::{Extension, Json};
use pentad::format::sgf::{self, Purpose};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::guard::Visitor;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::socket::{self, Socket};
use crate::token::Token;
use log::{Guest, Log, Terms};
pub use rooms::Rooms;
use session::GameSession;

#[derive(Serialize)]
pub struct Created {
    id: Token,
}

#[derive(Deserialize)]
pub struct Arrival {
    /// The page has just been opened, and takes a free seat. One that reconnects does not.
    #[serde(default)]
    sit: bool,
}

pub async fn create(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Json(terms): Json<Terms>,
) -> Result<Json<Created>> {
    app.quotas.count_new_game(visitor.address)?;
    let host = Guest { key: visitor.key()?, name: String::new(), is_settled: true };
    Ok(Json(Created { id: app.rooms.create(Log::new(terms, host)?).await? }))
}

pub async fn connect(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    Query(arrival): Query<Arrival>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A page cannot read why a socket was not opened, so refusals go through it.
    socket::configure(upgrade, limits::MESSAGE_BYTES).on_upgrade(async move |socket| {
        let mut socket = Socket::new(socket);
        let session = async {
            let _place = app.quotas.sockets.take(visitor.address)?;
            let room = app.rooms.enter(&id).await?;
            GameSession::new(&app, &room, &visitor, &mut socket)?.run(arrival.sit).await
        };
        let result = session.await;
        socket.tell_refusal(result).await;
    })
}

pub async fn sgf(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<String> {
    let record = app.rooms.enter(&id).await?.lock().await.table.record();
    let mut text = Vec::new();
    sgf::write(&mut text, &record, Purpose::Game).map_err(Refusal::failure)?;
    String::from_utf8(text).map_err(Refusal::failure)
}
