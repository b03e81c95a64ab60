//! The study board. Its tree lives with the socket, and the page keeps a copy to start from again.

mod library;
mod open;
mod session;
mod tree;
mod work;

use std::sync::Arc;

use axum::Extension;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;

use crate::app::App;
use crate::guard::Visitor;
use crate::limits;
use crate::socket::{self, Socket};
pub use library::Library;
use session::StudySession;

pub async fn connect(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::configure(upgrade, limits::STUDY_MESSAGE_BYTES).on_upgrade(async move |socket| {
        let mut socket = Socket::new(socket);
        let session = async {
            let _place = app.quotas.study_boards.take(visitor.address)?;
            StudySession::new(&app, &visitor, &mut socket)?.run().await;
            Ok(())
        };
        let result = session.await;
        socket.tell_refusal(result).await;
    })
}
