//! What runs in the worker.

use std::time::Duration;

use js_sys::Function;
use pentad::puzzle::Series;
use pentad::solve::{Mode, Solver};
use pentad::{Engine, Evaluation, IllegalMove, Level, Limits, Options, Point, Report, Rule, Size, Variation};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::game::GameSpec;
use crate::{Result, from_js, to_js};

const USUAL_SEARCH_MS: u64 = 1_000;
const USUAL_SOLVING_MS: u64 = 10_000;
/// A module's memory never shrinks, and a phone has little.
const MEMORY_BYTES: usize = 128 << 20;

/// An engine, which keeps what it learns.
#[wasm_bindgen]
pub struct Thinker(Engine);

#[derive(Deserialize)]
struct SearchRequest {
    game: GameSpec,
    nodes: Option<u64>,
    time: Option<u64>,
    depth: Option<u32>,
    lines: Option<usize>,
}

#[derive(Deserialize)]
struct SolveRequest {
    game: GameSpec,
    mode: Option<String>,
    nodes: Option<u64>,
    time: Option<u64>,
    shortest: Option<bool>,
}

#[derive(Deserialize)]
struct PuzzleRequest {
    date: Option<String>,
    seed: Option<u64>,
    rule: Rule,
    size: Size,
    win_in: usize,
    count: usize,
}

#[derive(Serialize)]
struct Progress<'a> {
    best_move: Point,
    #[serde(flatten)]
    evaluation: Evaluation,
    line: &'a [Point],
    depth: u32,
    nodes: u64,
    time_ms: u64,
    lines: &'a [Variation],
}

#[wasm_bindgen]
impl Thinker {
    /// With no level it plays at full strength, and always alike.
    #[wasm_bindgen(constructor)]
    pub fn new(level: Option<String>, seed: u32) -> Result<Self> {
        let options = Options::new().seed(seed.into()).table_bytes(Some(MEMORY_BYTES));
        let level = level.map(|level| level.parse::<Level>()).transpose()?;
        Ok(Self(Engine::new(level.into_iter().fold(options, |options, level| level.options(options)))))
    }

    /// Calls `on_report` after each iteration that another follows.
    pub fn search(&mut self, request: JsValue, on_report: &Function) -> Result<JsValue> {
        let SearchRequest { game, nodes, time, depth, lines } = from_js(request)?;
        let game = Some(game.replay()?).filter(|game| game.outcome().is_none()).ok_or(IllegalMove::GameOver)?;
        let time = time.or((nodes.is_none() && depth.is_none()).then_some(USUAL_SEARCH_MS)).map(Duration::from_millis);
        let limits = time.into_iter().fold(nodes.into_iter().fold(Limits::new(), Limits::nodes), Limits::move_time);
        let limits = lines.into_iter().fold(depth.into_iter().fold(limits, Limits::depth), Limits::lines);
        let tell = |report| _ = progress(&report).map(|news| on_report.call1(&JsValue::NULL, &news));
        progress(&self.0.search_with(&game, &limits, tell)?)
    }
}

/// As `solve --json`.
#[wasm_bindgen]
pub fn solve(request: JsValue) -> Result<JsValue> {
    let SolveRequest { game, mode, nodes, time, shortest } = from_js(request)?;
    let mode = mode.map_or(Ok(Mode::Full), |mode| mode.parse())?;
    let time = time.or(nodes.is_none().then_some(USUAL_SOLVING_MS)).map(Duration::from_millis);
    let solver = Solver::new(Options::new()).mode(mode).shortest(shortest == Some(true)).memory(MEMORY_BYTES);
    to_js(&time.into_iter().fold(nodes.into_iter().fold(solver, Solver::nodes), Solver::time).solve(&game.replay()?)?)
}

/// As `puzzles --json`.
#[wasm_bindgen]
pub fn puzzles(request: JsValue) -> Result<JsValue> {
    let PuzzleRequest { date, seed, rule, size, win_in, count } = from_js(request)?;
    let series = Series { date: date.map(|date| date.parse()).transpose()?, seed, rule, size, win_in };
    to_js(&series.puzzles().take(count).collect::<std::result::Result<Vec<_>, _>>()?)
}

fn progress(report: &Report) -> Result<JsValue> {
    let &Report { best_move, evaluation, ref line, depth, nodes, elapsed, variations: ref lines, .. } = report;
    to_js(&Progress { best_move, evaluation, line, depth, nodes, time_ms: elapsed.as_millis() as u64, lines })
}
