//! Self-play, and training of Pentad's network.
mod deal;
mod record;
mod selfplay;
mod shard;
use clap::Parser;
#[derive(Parser)]
enum Command {
    Selfplay(selfplay::Arguments),
}
fn main() -> anyhow::Result<()> {
    let Command::Selfplay(a) = Command::parse();
    selfplay::run(&a)
}
