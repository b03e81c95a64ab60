//! `analyze`: the best moves of a position.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::common::{Common, progress};
use super::diagram::Diagram;
use super::position::Position;
use super::words::{announce, color_key, labels, result_key, win_rate};
use crate::{Engine, Game, Limits, Options, Point, Report, Variation};

const USUAL_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    #[command(flatten)]
    position: Position,

    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,

    #[command(flatten)]
    common: Common,
}

const EXAMPLE: &str = "It searches for 2000 ms, unless --time or --nodes is given.\n\n\
    Example:\n  pbrain-pentad analyze h8i9j7 --rule renju --lines 5 --time 3000";

impl Arguments {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let game = self.position.game(&self.common)?;
        let report = game.outcome().is_none().then(|| self.search(&game, options)).transpose()?;
        if self.common.json {
            return Ok(writeln!(out, "{}", to_json(&game, report.as_ref()))?);
        }
        let Some(report) = report else {
            writeln!(out, "{}\n", Diagram { game: &game, marked: &game.winning_line() })?;
            return Ok(writeln!(out, "{}", announce(game.outcome()))?);
        };
        let best: Vec<Point> = report.variations.iter().map(|variation| variation.first_move).collect();
        writeln!(out, "{}\n", Diagram { game: &game, marked: &best })?;
        let Report { depth, nodes, elapsed, .. } = report;
        writeln!(out, "{} to move: depth {depth}, {nodes} nodes, {} ms", game.to_move(), elapsed.as_millis())?;
        writeln!(out, "     move  score  win rate  line")?;
        for (rank, Variation { first_move, evaluation, line, twins }) in (1..).zip(&report.variations) {
            let (point, score, rate) = (first_move.to_string(), evaluation.to_string(), 100.0 * evaluation.win_rate());
            let twins =
                if twins.is_empty() { String::new() } else { format!("  (same as {})", labels(twins).join(", ")) };
            writeln!(out, "{rank:3}  {point:4} {score:>6}  {rate:6.1} %  {}{twins}", labels(line).join(" "))?;
        }
        Ok(())
    }

    fn search(&self, game: &Game, options: Options) -> Result<Report> {
        let limits = self.common.limits(Limits::new().move_time(USUAL_TIME)).lines(self.lines.into()).fold_twins();
        let bar = progress(None, "searching:")?;
        let show = |Report { depth, best_move, evaluation, .. }| {
            bar.set_message(format!("depth {depth}, {best_move} scores {evaluation}"));
        };
        Ok(Engine::new(self.common.options(options)).search_with(game, &limits, show)?)
    }
}

/// A game that is over has no report.
fn to_json(game: &Game, report: Option<&Report>) -> Value {
    json!({
        "to_move": color_key(game.to_move()),
        "result": result_key(game.outcome()),
        "depth": report.map_or(0, |report| report.depth),
        "nodes": report.map_or(0, |report| report.nodes),
        "time_ms": report.map_or(0, |report| report.elapsed.as_millis() as u64),
        "lines": Value::from_iter(report.iter().flat_map(|report| &report.variations).map(line_to_json)),
    })
}

fn line_to_json(Variation { first_move, evaluation, line, twins }: &Variation) -> Value {
    json!({
        "move": first_move.to_string(),
        "score": evaluation.to_string(),
        "win_rate": win_rate(*evaluation),
        "line": labels(line),
        "twins": labels(twins),
    })
}
