//! `solve`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::common::{Common, progress};
use super::diagram::Diagram;
use super::output::{Force, refusal};
use super::position::Position;
use crate::format::OutputKind;
use crate::format::sgf::Purpose;
use crate::solve::{Mode, Proof, Solution, Solver, Verdict};
use crate::{Game, Options, Point};

const EXAMPLE: &str = "\
With neither --time nor --nodes, it gives up after 10 seconds.

Examples:
  pbrain-pentad solve h8a1i8o1 --verify --proof proof.sgf
  pbrain-pentad solve --rule renju --mode vcf --black \"h8 f6 f7 h7 g2\" --white \"g6 g3 g4 a1\" --json";

const USUAL_TIME: Duration = Duration::from_secs(10);

const MODES: [(&str, Mode); 3] = [("vcf", Mode::Vcf), ("vct", Mode::Vct), ("full", Mode::Full)];

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    #[command(flatten)]
    position: Position,

    /// vcf (a win by fours), vct (a win by threats) or full (any win, or a loss)
    #[arg(long, default_value = "full", value_parser = mode)]
    mode: (&'static str, Mode),

    /// Prove or refute this one move
    #[arg(long = "move", value_name = "POINT")]
    first_move: Option<Point>,

    /// Replay the whole proof with the plain referee
    #[arg(long)]
    verify: bool,

    /// Write the proof as an SGF tree, if there is one
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    common: Common,
}

impl Arguments {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let file = self.proof.as_ref().map(|path| self.force.output(path, OutputKind::Sgf(Purpose::Proof)));
        file.iter().try_for_each(|&file| file.check().map_err(|error| refusal(file, error)))?;
        let game = self.position.game(&self.common)?;
        let solution = working("solving", || self.solver(options).solve(&game))?.with_context(|| {
            self.first_move.map_or("cannot solve the position".into(), |point| format!("cannot judge --move {point}"))
        })?;
        let proof = match &solution.verdict {
            Verdict::Win(proof) | Verdict::Loss(proof) => Some(proof),
            Verdict::NoWin | Verdict::Unknown => None,
        };
        if let Some(proof) = proof.filter(|_| self.verify) {
            working("verifying", || proof.verify())??;
        }
        // The answer is shown even if the file then cannot be written.
        let shown = if self.common.json {
            writeln!(out, "{}", self.to_json(&solution, proof)).map_err(Into::into)
        } else {
            self.print(&game, &solution, proof, out)
        };
        if let (Some(proof), Some(file)) = (proof, file) {
            working("writing", || file.write(|out| proof.write_sgf(out)))?.map_err(|error| refusal(file, error))?;
        }
        shown
    }

    fn solver(&self, options: Options) -> Solver {
        let time = self.common.time.map(Duration::from_millis).or(self.common.nodes.is_none().then_some(USUAL_TIME));
        let solver = Solver::new(self.common.options(options)).mode(self.mode.1);
        let solver = self.first_move.into_iter().fold(solver, Solver::first_move);
        self.common.nodes.into_iter().fold(time.into_iter().fold(solver, Solver::time), Solver::nodes)
    }

    fn to_json(&self, solution: &Solution, proof: Option<&Proof>) -> Value {
        json!({
            "result": result(&solution.verdict),
            "line": labels(proof),
            "mode": self.mode.0,
            "verified": self.verify && proof.is_some(),
            "nodes": solution.nodes,
            "time_ms": solution.elapsed.as_millis() as u64,
        })
    }

    fn print(&self, game: &Game, solution: &Solution, proof: Option<&Proof>, out: &mut impl Write) -> Result<()> {
        let first = proof.and_then(|proof| proof.line().first().copied()).or(self.first_move);
        writeln!(out, "{}\n", Diagram { game, marked: first.as_slice() })?;
        let mover = game.to_move();
        let with = self.first_move.map_or(String::new(), |point| format!(" with {point}"));
        let meaning = match solution.verdict {
            Verdict::Win(_) => format!("{mover} wins{with} against every defence"),
            Verdict::Loss(_) => format!("{mover} loses{with} against best play"),
            Verdict::NoWin => format!("{mover} has no win{with} in mode {}", self.mode.0),
            Verdict::Unknown => "the limit ran out before an answer".into(),
        };
        writeln!(out, "Result: {} ({meaning})", result(&solution.verdict))?;
        match proof {
            Some(_) => writeln!(out, "Line: {}", labels(proof).join(" "))?,
            None if self.proof.is_some() => writeln!(out, "There is no proof to write")?,
            None => {}
        }
        if self.verify && proof.is_some() {
            writeln!(out, "The referee has verified the proof")?;
        }
        Ok(writeln!(out, "{} nodes in {} ms", solution.nodes, solution.elapsed.as_millis())?)
    }
}

/// Shows the time that `work` is taking.
fn working<T>(what: &str, work: impl FnOnce() -> T) -> Result<T> {
    let bar = progress(None, what)?;
    bar.enable_steady_tick(Duration::from_millis(250));
    Ok(work())
}

fn result(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Win(_) => "win",
        Verdict::Loss(_) => "loss",
        Verdict::NoWin => "none",
        Verdict::Unknown => "unknown",
    }
}

fn labels(proof: Option<&Proof>) -> Vec<String> {
    proof.into_iter().flat_map(Proof::line).map(|point| point.to_string()).collect()
}

fn mode(text: &str) -> Result<(&'static str, Mode)> {
    MODES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).context("expected vcf, vct or full")
}
