//! `bench`: a fixed search whose node count is a signature of the engine's play.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use serde::Serialize;

use super::words::write_json;
use pentad::{Engine, Game, Limits, Options, Point, Rule, Size};

const DEPTH: u32 = 16;

const POSITIONS: [(Rule, usize, &str); 12] = [
    (Rule::Freestyle, 15, "f3e6g7e7i5g5f6"),
    (Rule::Freestyle, 15, "i11d11e12k11l11"),
    (Rule::Freestyle, 15, "l11k9h10h6h9k8i5i8"),
    (Rule::Freestyle, 20, "j7l6n5n7n3m3h2j6"),
    (Rule::Freestyle, 20, "o9r11r13o13o10q11t12m11"),
    (Rule::Standard, 15, "c8c10c13f7g12e12"),
    (Rule::Standard, 15, "i7h10g9h11h8f10g14h14"),
    (Rule::Renju, 15, "e4g6i5h3j4h7j6"),
    (Rule::Renju, 15, "h13g12h11j10k11h9e8f9"),
    (Rule::Renju, 15, "k12j9l9j13i11m9m6"),
    (Rule::Caro5, 15, "d10g11f10g13a8d8f11"),
    (Rule::Caro6, 15, "g10i8f5g7"),
];

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Search threads. Only with one is the node count the same on every run
    #[arg(long, default_value_t = 1, value_parser = super::common::thread_count)]
    threads: usize,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Totals {
    nodes: u64,
    nps: u64,
    time_ms: u64,
    threads: usize,
    depth: u32,
    positions: Vec<Searched>,
}

#[derive(Serialize)]
struct Searched {
    rule: Rule,
    size: usize,
    position: &'static str,
    best: Point,
    nodes: u64,
}

impl BenchArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let mut engine = Engine::new(options.threads(self.threads));
        let (mut nodes, mut time, mut positions) = (0, Duration::ZERO, Vec::new());
        for (rule, size, moves) in POSITIONS {
            let game = Game::from_moves(rule, Size::square(size)?, Point::parse_list(moves)?)?;
            let report = engine.search(&game, &Limits::new().depth(DEPTH))?;
            nodes += report.nodes;
            time += report.elapsed;
            let (best, score) = (report.best_move.to_string(), report.evaluation.to_string());
            if !self.json {
                writeln!(out, "{rule:9} {size} {moves:24} best {best:3} ev {score:>5} {:>9} nodes", report.nodes)?;
            }
            positions.push(Searched { rule, size, position: moves, best: report.best_move, nodes: report.nodes });
        }
        let nps = (nodes as f64 / time.as_secs_f64()) as u64;
        if self.json {
            let (threads, time_ms) = (self.threads, time.as_millis() as u64);
            write_json(out, &Totals { nodes, nps, time_ms, threads, depth: DEPTH, positions })?;
        } else {
            writeln!(out, "{nodes} nodes {nps} nps")?;
        }
        Ok(())
    }
}
