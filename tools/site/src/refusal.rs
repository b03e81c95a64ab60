//! Why a request is not carried out, in words for the visitor.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Refusal>;

/// It reads the same in a response and on a socket.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "refusal")]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    message: String,
    /// The same request may succeed later.
    temporary: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        let temporary = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        Self { status, message: message.to_string(), temporary }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn busy(message: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// The cause goes to the log, and not to the visitor.
    pub fn failure(cause: impl Display) -> Self {
        eprintln!("error: {cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed to do that")
    }
}

/// The library's errors name their cause in a player's words.
impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::invalid(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

pub fn require(condition: bool, message: impl Display) -> Result<()> {
    if condition { Ok(()) } else { Err(Refusal::invalid(message)) }
}
