//! 1,000 games between friends, each with a move a second, beside two analyses: how long does a move take to arrive?

#[path = "../tests/server/client.rs"]
mod client;

use std::time::Duration;

use client::{Page, Server};
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

const GAMES: usize = 1_000;
/// Fewer than four rows, so that nobody makes five.
const MOVES: usize = 25;
const SECOND: Duration = Duration::from_secs(1);

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(4 * GAMES as u64)?;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = Server::start(folder.path(), &["--crowd", "1000"]);
    let mut pairs = Vec::new();
    for game in 0..GAMES {
        let [host, friend] = [0, 1].map(|seat| server.visitor(2 * game + seat));
        let path = host.new_game("link").await;
        let mut pages = [host.open(&path).await?, friend.open(&path).await?];
        pages[1].until("type", "state").await;
        pairs.push(pages);
    }
    let mut analysts = Vec::new();
    for _ in 0..2 {
        let mut page = server.visitor(0).open("/api/study/socket").await?;
        page.send(json!({"type": "work", "task": "analyse"})).await;
        analysts.push(page);
    }

    let start = Instant::now() + SECOND;
    let games = (0..).zip(pairs).map(|(game, pages)| play(pages, start + SECOND * game / GAMES as u32));
    let mut delays = JoinSet::from_iter(games).join_all().await.concat();
    delays.sort();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100];
    println!("{} moves: median {:.1?}, 99th percentile {:.1?}, slowest {:.1?}", delays.len(), at(50), at(99), at(100));
    // Only Linux has this file.
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("peak memory {}", peak.trim()));
    Ok(())
}

/// Each delay counts from when the move was due, so that one late move cannot hide the next.
async fn play(mut pages: [Page; 2], start: Instant) -> Vec<Duration> {
    let mut delays = Vec::new();
    for ply in 0..MOVES {
        let due = start + SECOND * ply as u32;
        sleep_until(due).await;
        pages[ply % 2].play(&format!("{}{}", char::from(b'a' + (ply % 15) as u8), ply / 15 + 1)).await;
        pages[1 - ply % 2].until("events", ply + 1).await;
        delays.push(due.elapsed());
        pages[ply % 2].until("events", ply + 1).await;
    }
    delays
}
