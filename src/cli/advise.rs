//! `advise`: what to do under an opening rule.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use pentad::format::Diagram;
use pentad::opening::{Action, Advice, Circumstances, NamedOpening, Opening, OpeningError, OpeningRule, options};
use pentad::{Engine, Limits, Options, Point};
use serde::Serialize;

use super::common::{CommonArgs, working};
use super::position::PositionArgs;
use super::words::write_json;

const USUAL_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct AdviseArgs {
    /// taraguchi10, soosyrv8, yamaguchi or rif, which are for renju; or swap2, swap, pro or longpro
    #[arg(long, value_name = "RULE")]
    opening: OpeningRule,

    /// The number of fifth moves that has been named
    #[arg(long, alias = "declare", value_name = "N")]
    declared: Option<usize>,

    /// The swap at these stones has been decided, one way or the other
    #[arg(long)]
    after_swap: bool,

    /// The fifth moves that have been offered
    #[arg(long, value_name = "POINTS")]
    offers: Option<String>,

    /// Makes the advice repeat, with --nodes
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    common: CommonArgs,
}

const EXAMPLE: &str = "It thinks for 5000 ms, unless --time or --nodes is given.

Examples:
  pbrain-pentad advise --opening taraguchi10 h8i9j7i7
  pbrain-pentad advise --opening soosyrv8 h8h9h10h7 --offers \"g9 g8 g7\"";

#[derive(Serialize)]
struct Advised {
    name: Option<&'static str>,
    code: Option<String>,
    task: String,
    options: Vec<Advice>,
}

impl AdviseArgs {
    pub fn run(mut self, engine_options: Options, out: &mut impl Write) -> Result<()> {
        self.common.rule = Some(self.opening.game_rule(self.common.rule)?);
        let game = self.position.game(&self.common)?;
        let offers = Point::parse_list(self.offers.as_deref().unwrap_or_default()).context("in --offers")?;
        let circumstances = Circumstances { declared: self.declared, after_swap: self.after_swap, offers };
        let opening = Opening::at(self.opening, &game, &circumstances).map_err(|error| match error {
            OpeningError::Undeclared => anyhow!("{error}: give it with --declared"),
            OpeningError::Settled => anyhow!("{error}: use analyze from here"),
            _ => anyhow!("under {}, {error}", self.opening),
        })?;
        let engine = &mut Engine::new(self.common.options(engine_options).seed(self.seed));
        let limits = self.common.limits().unwrap_or_else(|| Limits::new().move_time(USUAL_TIME));
        let (options, named) = (working("thinking", || options(engine, &opening, &limits))??, NamedOpening::of(&game));
        if self.common.json {
            let (name, code) = named.map(|named| (named.name, named.code)).unzip();
            return Ok(write_json(out, &Advised { name, code, task: opening.task(), options })?);
        }
        let named = named.map_or(String::new(), |named| format!(", {named}"));
        writeln!(
            out,
            "{}\n\n{}{named}: {}",
            Diagram::new(&game).marking(opening.offers()),
            self.opening,
            opening.task()
        )?;
        for advice in &options {
            let words = match (&advice.action, &advice.follow_up) {
                (Action::Take(color), Some(then)) => format!("have {color}, and {then}"),
                (Action::Take(color), None) => format!("swap: have {color}"),
                (action, _) => action.to_string(),
            };
            writeln!(out, "{:6.1} %  {words}", 100.0 * advice.evaluation.win_rate())?;
        }
        Ok(())
    }
}
