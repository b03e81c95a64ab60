//! `analyze`: the best moves of a position.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::common::{CommonArgs, progress};
use super::position::PositionArgs;
use super::words::{announce, labels, write_json};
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

    #[command(flatten)]
    common: CommonArgs,
}

const EXAMPLE: &str = "It searches for 2000 ms, unless --time or --nodes is given.\n\n\
    Example:\n  pbrain-pentad analyze h8i9j7 --rule renju --lines 5 --time 3000";

impl AnalyzeArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let game = self.position.game(&self.common)?;
        let analysis = self.analyse(&game, options)?;
        if self.common.json {
            return Ok(write_json(out, &analysis)?);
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
        Ok(())
    }

    fn analyse(&self, game: &Game, options: Options) -> Result<Analysis> {
        let limits = self.common.limits().unwrap_or_else(|| Limits::new().move_time(USUAL_TIME));
        let bar = progress(None, "searching:")?;
        let show = |Report { depth, best_move, evaluation, .. }| {
            bar.set_message(format!("depth {depth}, {best_move} scores {evaluation}"));
        };
        Ok(Analysis::new(&mut Engine::new(self.common.options(options)), game, self.lines.into(), &limits, show)?)
    }
}
