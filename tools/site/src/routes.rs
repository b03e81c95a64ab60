//! Which request goes where, and what all of them pass on the way.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{ConnectInfo, DefaultBodyLimit, Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY, UPGRADE, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use crate::app::App;
use crate::refusal::Result;
use crate::{assets, game, limits, puzzles, study};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/games", post(game::create))
        .route("/games/{id}/socket", get(game::connect))
        .route("/games/{id}/sgf", get(game::sgf))
        .route("/puzzles", post(puzzles::answer))
        .route("/study/socket", get(study::connect))
        .layer(DefaultBodyLimit::max(limits::MESSAGE_BYTES))
        .layer(from_fn_with_state(app.clone(), admit));
    Router::new().nest("/api", api).fallback(get(assets::serve)).layer(map_response(secure)).with_state(app)
}

async fn admit(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    if !request.method().is_safe() || request.headers().contains_key(UPGRADE) {
        app.guard.check_origin(request.headers())?;
    }
    let visitor = app.guard.visitor(peer.ip(), request.headers());
    app.quotas.count_request(visitor.address)?;
    request.extensions_mut().insert(visitor);
    Ok(next.run(request).await)
}

async fn secure(response: Response) -> impl IntoResponse {
    (
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (REFERRER_POLICY, "same-origin")],
        response,
    )
}
