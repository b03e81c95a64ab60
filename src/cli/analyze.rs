//! `analyze`: the best moves of a position.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::common::{CommonArgs, progress};
use super::database::{DatabaseArg, save, table};
use super::position::PositionArgs;
use super::words::{announce, labels, write_json};
use pentad::database::{Database, Known};
use pentad::format::Diagram;
use pentad::{Analysis, Engine, Game, Limits, Options, Point, Report, Variation};

const USUAL_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    position: PositionArgs,

    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,

    /// Score these moves too; may be repeated
    #[arg(long = "move", value_name = "POINTS")]
    moves: Vec<String>,

    #[command(flatten)]
    database: DatabaseArg,

    #[command(flatten)]
    common: CommonArgs,
}

const EXAMPLE: &str = "It searches for 2000 ms, unless --time or --nodes is given.\n\n\
    Example:\n  pbrain-pentad analyze h8i9j7 --rule renju --lines 5 --time 3000";

#[derive(Serialize)]
struct Analysed {
    #[serde(flatten)]
    analysis: Analysis,
    /// What it held before.
    #[serde(skip_serializing_if = "Option::is_none")]
    database: Option<Known>,
}

impl AnalyzeArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let game = self.position.game(&self.common)?;
        let mut database = self.database.open()?;
        let known = database.as_ref().map(|database| database.known(&game)).transpose()?;
        let analysis = self.analyse(&game, options, database.as_deref_mut())?;
        database.iter_mut().try_for_each(save)?;
        if self.common.json {
            return Ok(write_json(out, &Analysed { analysis, database: known })?);
        }
        let Analysis { to_move, result, depth, nodes, time_ms, lines, .. } = analysis;
        if result.is_some() {
            writeln!(out, "{}\n", Diagram::new(&game).marking(&game.winning_line()))?;
            return Ok(writeln!(out, "{}", announce(result))?);
        }
        let best: Vec<Point> = lines.iter().map(|variation| variation.first_move).collect();
        writeln!(out, "{}\n", Diagram::new(&game).marking(&best))?;
        writeln!(out, "{to_move} to move: depth {depth}, {nodes} nodes, {time_ms} ms")?;
        writeln!(out, "     move  score  win rate  line")?;
        for (rank, Variation { first_move, evaluation, line, twins, .. }) in (1..).zip(&lines) {
            let (point, score, rate) = (first_move.to_string(), evaluation.to_string(), 100.0 * evaluation.win_rate());
            let twins = if twins.is_empty() { String::new() } else { format!("  (same as {})", labels(twins, ", ")) };
            writeln!(out, "{rank:3}  {point:4} {score:>6}  {rate:6.1} %  {}{twins}", labels(line, " "))?;
        }
        Ok(known.map_or(Ok(()), |known| write!(out, "{}", table(&known.moves)))?)
    }

    fn analyse(&self, game: &Game, options: Options, database: Option<&mut Database>) -> Result<Analysis> {
        let moves = Point::parse_list(&self.moves.join(" ")).context("in --move")?;
        moves.iter().try_for_each(|&point| game.after(point).map(drop)).context("in --move")?;
        let limits = self.common.limits().unwrap_or_else(|| Limits::new().move_time(USUAL_TIME));
        let bar = progress(None, "searching:")?;
        let show = |Report { depth, best_move, evaluation, .. }| {
            bar.set_message(format!("depth {depth}, {best_move} scores {evaluation}"));
        };
        let engine = &mut Engine::new(self.common.options(options));
        let barred = database.as_ref().map(|database| database.brief(engine, game)).transpose()?.unwrap_or_default();
        let mut analysis =
            Analysis::new(engine, game, self.lines.into(), &limits.clone().barring(barred.clone()), show)?;
        analysis.add_moves(engine, game, &moves, &limits)?;
        database
            .map(|database| database.store_lines(game, &analysis.lines, analysis.depth, barred.is_empty()))
            .transpose()?;
        Ok(analysis)
    }
}
