//! `solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::common::{CommonArgs, working};
use super::database::{DatabaseArg, save};
use super::output::{ForceArg, refusal};
use super::position::PositionArgs;
use super::words::{labels, write_json};
use pentad::format::Diagram;
use pentad::format::OutputKind;
use pentad::format::sgf::Purpose;
use pentad::solve::{FirstMoves, Mode, Proof, Solution, Solver, Verdict};
use pentad::{Game, Options, Point};

const EXAMPLE: &str = "\
With neither --time nor --nodes, it gives up after 10 seconds.

Examples:
  pbrain-pentad solve h8a1i8o1 --verify --proof proof.sgf
  pbrain-pentad solve --rule renju --mode vcf --black \"h8 f6 f7 h7 g2\" --white \"g6 g3 g4 a1\" --json";

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct SolveArgs {
    #[command(flatten)]
    position: PositionArgs,

    /// vcf (a win by fours), vct (a win by threats) or full (any win, or a loss)
    #[arg(long, default_value_t)]
    mode: Mode,

    /// Prove or refute this one move
    #[arg(long = "move", value_name = "POINT")]
    first_move: Option<Point>,

    /// Find the shortest win of the mode, and show that there is none shorter
    #[arg(long)]
    shortest: bool,

    /// List every first move that wins; with --shortest, that wins as soon
    #[arg(long, conflicts_with = "first_move")]
    all: bool,

    #[command(flatten)]
    database: DatabaseArg,

    /// Keep within about this much memory, 32 at least
    #[arg(long, value_name = "MIB", default_value_t = 600, value_parser = clap::value_parser!(u32).range(32..))]
    memory: u32,

    /// Replay the whole proof with the plain referee
    #[arg(long)]
    verify: bool,

    /// Write the proof as an SGF tree, if there is one
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    #[command(flatten)]
    common: CommonArgs,
}

impl SolveArgs {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        let file = self.proof.as_ref().map(|path| self.force.output(path, OutputKind::Sgf(Purpose::Proof)));
        file.iter().try_for_each(|&file| file.check().map_err(|error| refusal(file, error)))?;
        let game = self.position.game(&self.common)?;
        let (solver, mut database) = (self.solver(options), self.database.open()?);
        let solve = || match &mut database {
            Some(database) => solver.solve_in(&game, database),
            None => Ok(solver.solve(&game)?),
        };
        let mut solution = working("solving", solve)?.with_context(|| {
            self.first_move.map_or("cannot solve the position".into(), |point| format!("cannot judge --move {point}"))
        })?;
        if self.verify {
            working("verifying", || solution.verify())??;
        }
        // The answer is shown even if the file then cannot be written.
        let shown = if self.common.json { write_json(out, &solution) } else { self.print(&game, &solution, out) };
        database.iter_mut().try_for_each(save)?;
        if let (Some(proof), Some(file)) = (solution.verdict.proof(), file) {
            working("writing", || file.write(|out| proof.write_sgf(out)))?.map_err(|error| refusal(file, error))?;
        }
        Ok(shown?)
    }

    fn solver(&self, options: Options) -> Solver {
        let time = self.common.time.map(Duration::from_millis).or(self.common.nodes.is_none().then_some(USUAL_TIME));
        let solver = Solver::new(self.common.options(options))
            .mode(self.mode)
            .shortest(self.shortest)
            .all(self.all)
            .memory((self.memory as usize).saturating_mul(1 << 20));
        let solver = self.first_move.into_iter().fold(solver, Solver::first_move);
        self.common.nodes.into_iter().fold(time.into_iter().fold(solver, Solver::time), Solver::nodes)
    }

    fn print(&self, game: &Game, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
        let line = solution.verdict.proof().map(Proof::line);
        let first = line.iter().flatten().next().copied().or(self.first_move);
        writeln!(out, "{}\n", Diagram::new(game).marking(first.as_slice()))?;
        let mover = game.to_move();
        let with = self.first_move.map_or(String::new(), |point| format!(" with {point}"));
        let meaning = match solution.verdict {
            Verdict::Win(_) => format!("{mover} wins{with} against every defence"),
            Verdict::Loss(_) => format!("{mover} loses{with} against best play"),
            Verdict::NoWin => format!("{mover} has no win{with} in mode {}", self.mode),
            Verdict::Unknown => "the limit ran out before an answer".into(),
        };
        writeln!(out, "Result: {} ({meaning})", solution.verdict)?;
        match line {
            Some(line) => writeln!(out, "Line: {}", labels(&line, " "))?,
            None if self.proof.is_some() => writeln!(out, "There is no proof to write")?,
            None => {}
        }
        match solution.shortest.filter(|_| matches!(solution.verdict, Verdict::Win(_))) {
            Some(true) => writeln!(out, "There is no shorter win in mode {}", self.mode)?,
            Some(false) => writeln!(out, "The limit ran out before a shorter win was found or ruled out")?,
            None => {}
        }
        if let Some(FirstMoves { winning, undecided, .. }) = &solution.first_moves {
            writeln!(out, "First moves that win: {}", winning.len())?;
            winning.iter().try_for_each(|winning| writeln!(out, "  {}", labels(&winning.line, " ")))?;
            if !undecided.is_empty() {
                writeln!(out, "The limit ran out on: {}", labels(undecided, " "))?;
            }
        }
        if solution.verified {
            writeln!(out, "The referee has verified the proof")?;
        }
        writeln!(out, "{} nodes in {} ms", solution.nodes, solution.elapsed.as_millis())
    }
}
