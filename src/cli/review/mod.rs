//! `review`: reads the files, has their games reviewed, and writes what was asked for.

mod page;
mod reviewed;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::common::{CommonArgs, progress};
use super::database::{DatabaseArg, save};
use super::failures::Failures;
use super::input::{Found, InputArgs, InputSource, replay};
use super::output::{ForceArg, refusal};
use super::words::write_json;
use pentad::format::sgf::{self, Purpose};
use pentad::format::{MAX_GAMES, Output, OutputKind, Replay};
use pentad::opening::OpeningRule;
use pentad::review::{Review, ReviewLimits};
use pentad::{Engine, Options};
use reviewed::{Provenance, Reviewed};

const EXAMPLE: &str = "--rule and --size are for files that do not store them.

Examples:
  pbrain-pentad review game.psq --html game.html
  pbrain-pentad review --rule renju --time 500 *.sav --sgf annotated.sgf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE, mut_arg("words", |input| input.required(true)))]
pub struct ReviewArgs {
    #[command(flatten)]
    input: InputArgs,

    /// Review only the first N moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// The opening rule, or the number of first moves that were imposed. They get no marks [default: as the file shows]
    #[arg(long, value_name = "RULE|N", value_parser = imposed)]
    opening: Option<Imposed>,

    #[command(flatten)]
    database: DatabaseArg,

    /// Write a page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the games with the review as comments and variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    #[command(flatten)]
    common: CommonArgs,
}

/// What `--opening` says.
#[derive(Clone, Copy)]
enum Imposed {
    Moves(usize),
    Rule(OpeningRule),
}

fn imposed(text: &str) -> Result<Imposed> {
    let parsed = text.parse().map(Imposed::Moves).or_else(|_| text.parse().map(Imposed::Rule));
    parsed.map_err(|error| anyhow!("{error}, or a number of moves"))
}

impl ReviewArgs {
    pub fn run(mut self, options: Options, out: &mut impl Write) -> Result<()> {
        if let Some(Imposed::Rule(rule)) = self.opening
            && rule.implies_renju()
        {
            self.common.rule = Some(rule.game_rule(self.common.rule)?);
        }
        let mut database = self.database.open()?;
        let sources = self.input.sources();
        self.check_outputs(&sources)?;
        let mut failures = Failures::default();
        let mut games = Vec::new();
        for source in &sources {
            let read = self.read(source, &mut failures).with_context(|| format!("cannot read {source}"));
            games.extend(failures.note(read).unwrap_or_default());
        }
        ensure!(!games.is_empty(), "{} to review", self.input.nothing_chosen());

        let mut engine = Engine::new(self.common.options(options));
        let limits = self.common.limits().map_or_else(ReviewLimits::default, ReviewLimits::from);
        let bar = progress(Some(games.iter().map(|(_, replay)| replay.turns.len()).sum()), "moves")?;
        let (mut reviewed, mut printed) = (Vec::new(), Ok(()));
        for (source, replay) in games {
            let review = match &mut database {
                Some(database) => Review::with_database(replay, &mut engine, &limits, database, || bar.inc(1))?,
                None => Review::new(replay, &mut engine, &limits, || bar.inc(1))?,
            };
            database.iter_mut().try_for_each(|database| database.save_now_and_then())?;
            let game = Reviewed { source, review };
            if !self.common.json {
                printed = printed.and_then(|()| bar.suspend(|| text::write(out, &game, reviewed.is_empty())));
            }
            reviewed.push(game);
            // With the reader gone, only the files are still worth the work.
            if printed.is_err() && self.outputs().next().is_none() {
                break;
            }
        }
        bar.finish_and_clear();
        failures.note(database.iter_mut().try_for_each(save));

        for output in self.outputs() {
            let written = output.write(|out| match output.kind {
                OutputKind::Sgf(purpose) => {
                    reviewed.iter().try_for_each(|game| sgf::write(out, &game.review.annotated(), purpose))
                }
                _ => page::write(out, &reviewed),
            });
            failures.note(written.map_err(|error| refusal(output, error)));
        }
        if self.common.json {
            printed = write_json(out, &reviewed);
        }
        failures.check("the review is incomplete")?;
        Ok(printed?)
    }

    fn outputs(&self) -> impl Iterator<Item = Output<'_>> {
        let kinds = [(&self.html, page::kind()), (&self.sgf, OutputKind::Sgf(Purpose::Review))];
        kinds.into_iter().filter_map(|(path, kind)| Some(self.force.output(path.as_ref()?, kind)))
    }

    /// Refuses, before any work, an output that could not be written or that is another of the files.
    fn check_outputs(&self, sources: &[InputSource]) -> Result<()> {
        let inputs = sources.iter().filter_map(|source| match source {
            InputSource::Typed(_) => None,
            InputSource::Stdin => Some(Path::new("/dev/stdin")),
            InputSource::File(path) => Some(path),
        });
        let mut taken: Vec<PathBuf> = inputs.flat_map(Output::destination).collect();
        for output in self.outputs() {
            let place = Output::destination(output.path).map_err(|error| refusal(output, error.into()))?;
            ensure!(
                !taken.contains(&place),
                "cannot write {}: it is also an input or the other output",
                output.path.display()
            );
            output.check().map_err(|error| refusal(output, error))?;
            taken.push(place);
        }
        Ok(())
    }

    /// A game that cannot be read is noted, and costs none of the others.
    fn read(&self, source: &InputSource, failures: &mut Failures) -> Result<Vec<(Provenance, Replay)>> {
        let found: Vec<_> = self.input.games(source, &self.common)?.take(MAX_GAMES + 1).collect();
        ensure!(
            found.len() <= MAX_GAMES,
            "more than {MAX_GAMES} games are too many to review: choose with --game or --player"
        );
        let is_alone = found.len() == 1 && !self.input.chooses();
        let games = found.into_iter().map(|found| {
            let Found { number, record } = found?;
            let mut replay = replay(record, &self.common).with_context(|| format!("game {number}"))?;
            match self.opening {
                Some(Imposed::Moves(moves)) => replay.record.set_imposed_moves(moves),
                Some(Imposed::Rule(rule)) => rule.name_in(&mut replay.record, replay.start.rule()),
                None => {}
            }
            self.ply.into_iter().for_each(|ply| replay.truncate(ply));
            anyhow::Ok((Provenance { file: source.to_string(), number, is_alone }, replay))
        });
        Ok(games.filter_map(|game| failures.note(game.with_context(|| format!("cannot read {source}")))).collect())
    }
}
