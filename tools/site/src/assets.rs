//! The pages, and the files that they load.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

use crate::app::App;
use crate::refusal::{Refusal, Result};

#[derive(Embed)]
#[folder = "web"]
struct Web;

/// The board and the graph, as `review --html` draws them too.
#[derive(Embed)]
#[folder = "../../src/cli/review/shared"]
#[prefix = "shared/"]
struct Shared;

pub async fn serve(State(app): State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    let (status, name, title) = match path {
        "" => (StatusCode::OK, "home", "Five in a row"),
        "puzzles" => (StatusCode::OK, "puzzles", "Daily puzzles"),
        "learn" => (StatusCode::OK, "learn", "How to play"),
        "study" => (StatusCode::OK, "study", "Study board"),
        _ if path.starts_with("game/") => (StatusCode::OK, "game", "A game of five in a row"),
        _ => match Web::get(path).or_else(|| Shared::get(path)) {
            Some(found) => return Ok(file(found, &headers)),
            None => (StatusCode::NOT_FOUND, "missing", "No such page"),
        },
    };
    let page = text("pages/layout.html")?.replace("{name}", name).replace("{title}", title);
    let page = page.replace("{main}", &text(&format!("pages/{name}.html"))?);
    let headers = [(SET_COOKIE, app.guard.cookie(&headers)?), (CACHE_CONTROL, "private, no-cache".into())];
    Ok((status, headers, Html(page)).into_response())
}

fn text(path: &str) -> Result<String> {
    let file = Web::get(path).ok_or_else(|| Refusal::failure(format!("{path} is missing")))?;
    Ok(String::from_utf8_lossy(&file.data).into_owned())
}

fn file(file: EmbeddedFile, request: &HeaderMap) -> Response {
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let headers = [(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, "no-cache"), (ETAG, &tag)];
    match request.get(IF_NONE_MATCH) {
        Some(known) if *known == tag => (StatusCode::NOT_MODIFIED, headers).into_response(),
        _ => (headers, file.data.clone()).into_response(),
    }
}
