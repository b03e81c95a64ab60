//! The real binary, and visitors who speak to it as a page does. The benchmark uses them too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// It is killed outright when this is dropped.
pub struct Server {
    pub process: Child,
    pub host: String,
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentad-site"));
    command.args(["--port", "0", "--data"]).arg(folder);
    command
}

impl Server {
    pub fn start(folder: &Path, options: &[&str]) -> Self {
        let mut process = command(folder).args(options).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { process, host: line.split('/').nth(2).unwrap().into() }
    }

    /// Visitors with the same number share a cookie.
    pub fn visitor(&self, number: usize) -> Visitor {
        let (host, origin) = (self.host.clone(), format!("http://{}", self.host));
        let headers = [("Host", host.clone()), ("Origin", origin), ("Cookie", format!("pentad_key={number:032x}"))];
        Visitor { host, headers: headers.into() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

pub struct Visitor {
    host: String,
    pub headers: Vec<(&'static str, String)>,
}

pub struct Page(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Visitor {
    /// The whole response, as text.
    pub async fn request(&self, method_and_path: &str, body: &str) -> String {
        let headers: String = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let framing = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        let (mut stream, mut response) = (TcpStream::connect(&self.host).await.unwrap(), String::new());
        let request = format!("{method_and_path} HTTP/1.1\r\n{headers}{framing}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).await.unwrap();
        stream.read_to_string(&mut response).await.unwrap();
        response
    }

    pub async fn ask_for_game(&self, opponent: &str) -> String {
        let terms =
            json!({"rule": "freestyle", "size": "15", "start": "empty", "opponent": opponent, "color": "black"});
        self.request("POST /api/games", &terms.to_string()).await
    }

    /// Returns the path of its socket.
    pub async fn new_game(&self, opponent: &str) -> String {
        let response = self.ask_for_game(opponent).await;
        let created: Value = serde_json::from_str(response.lines().last().unwrap()).unwrap();
        format!("/api/games/{}/socket?sit=true", created["id"].as_str().expect(&response))
    }

    pub async fn open(&self, path: &str) -> tungstenite::Result<Page> {
        let mut request = format!("ws://{}{path}", self.host).into_client_request()?;
        for (name, value) in &self.headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Ok(Page(connect_async_with_config(request, Some(config), true).await?.0))
    }
}

impl Page {
    pub async fn send(&mut self, request: Value) {
        self.0.send(request.to_string().into()).await.unwrap();
    }

    pub async fn play(&mut self, point: &str) {
        self.send(json!({"type": "step", "step": point})).await;
    }

    /// The next message that has `value` under `key`. A refusal that is not awaited is a failure.
    pub async fn until(&mut self, key: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        loop {
            let Message::Text(text) = self.0.next().await.unwrap().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message[key] == value {
                return message;
            }
            assert_ne!(message["type"], "refusal", "{message}");
        }
    }
}
