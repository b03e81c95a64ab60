//! A socket that speaks JSON, keeps its visitor to a rate, and notices when the page has gone.

use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep_until, timeout};

use crate::limits;
use crate::refusal::{Refusal, Result};

const HEARTBEAT: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(25);

/// A page cannot see pings, so it gets this too.
#[derive(Serialize)]
#[serde(tag = "type", rename = "heartbeat")]
struct Heartbeat {}

pub struct Socket {
    inner: WebSocket,
    rate: DefaultDirectRateLimiter,
    heard: Instant,
    next_beat: Instant,
    is_broken: bool,
}

/// The usual buffers, of 128 KiB a socket, would be most of the server's memory.
pub fn configure(upgrade: WebSocketUpgrade, message_bytes: usize) -> WebSocketUpgrade {
    upgrade.read_buffer_size(1 << 10).write_buffer_size(0).max_message_size(message_bytes).max_frame_size(message_bytes)
}

impl Socket {
    pub fn new(inner: WebSocket) -> Self {
        let (rate, now) = (RateLimiter::direct(limits::message_quota()), Instant::now());
        Self { inner, rate, heard: now, next_beat: now + HEARTBEAT, is_broken: false }
    }

    /// The next request, or `None` once the page has gone. It may be cancelled without loss.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Option<Result<T>> {
        while !self.is_broken && self.heard.elapsed() < SILENCE {
            let message = tokio::select! {
                message = self.inner.recv() => message?,
                () = sleep_until(self.next_beat) => {
                    self.next_beat = Instant::now() + HEARTBEAT;
                    self.write(Message::Ping(Default::default())).await;
                    self.send(&Heartbeat {}).await;
                    continue;
                }
            };
            self.heard = Instant::now();
            match message {
                Ok(Message::Text(_)) if self.rate.check().is_err() => return Some(Err(limits::too_fast("messages"))),
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).map_err(Refusal::invalid)),
                Ok(Message::Binary(_)) => return Some(Err(Refusal::invalid("a message must be text"))),
                Ok(_) => {}
                // Such as a message that is too long, after which nothing more can be read.
                Err(error) => {
                    self.send(&Refusal::invalid(error)).await;
                    break;
                }
            }
        }
        None
    }

    /// After a failure, [`Socket::receive`] says that the page has gone.
    pub async fn send(&mut self, message: &impl Serialize) {
        match serde_json::to_string(message) {
            Ok(text) => self.write(text.into()).await,
            Err(_) => self.is_broken = true,
        }
    }

    pub async fn tell_refusal(&mut self, result: Result<()>) {
        if let Err(refusal) = result {
            self.send(&refusal).await;
        }
    }

    async fn write(&mut self, message: Message) {
        self.is_broken = self.is_broken || !matches!(timeout(SILENCE, self.inner.send(message)).await, Ok(Ok(())));
    }
}
