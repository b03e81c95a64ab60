//! `review`: reads the files, has their games reviewed, and writes what was asked for.

mod annotate;
mod json;
mod page;
mod text;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::common::{Common, progress};
use crate::format::{Assumed, Replay, destination, read_games, write_whole};
use crate::study::review::{Effort, Review};
use crate::{Engine, Limits, Options, Point};

const FIRST_LOOK_NODES: u64 = 20_000;
const SECOND_LOOK_NODES: u64 = 100_000;
const LAST_LOOK_NODES: u64 = 500_000;

const EXAMPLE: &str = "--rule and --size are for files that do not store them.

Examples:
  pbrain-pentad review game.psq --html game.html
  pbrain-pentad review --rule renju --time 500 *.sav --sgf annotated.sgf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Arguments {
    /// Games as psq, rec, SGF, sav, pos or move lists. `-` is standard input. Moves such as h8i9j7 may stand in their place
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write a page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the games with the review as comments and variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

/// Where a game came from.
struct Source {
    file: String,
    /// Its place in the file, from 1.
    number: usize,
    is_alone: bool,
}

struct Reviewed {
    source: Source,
    review: Review,
}

/// Errors that are told at once, and that stop nothing but the exit with success.
#[derive(Default)]
struct Failures(usize);

impl Arguments {
    pub fn run(&self, options: Options, out: &mut impl Write) -> Result<()> {
        self.check_outputs()?;
        let mut failures = Failures::default();
        let games = self.read(&mut failures);
        ensure!(!games.is_empty(), "there is no game to review");

        let mut engine = Engine::new(self.common.options(options));
        let limits = |nodes| self.common.limits(Limits::new().nodes(nodes));
        let effort = Effort {
            first_look: limits(FIRST_LOOK_NODES),
            second_look: limits(SECOND_LOOK_NODES),
            last_look: limits(LAST_LOOK_NODES),
        };
        let bar = progress(Some(games.iter().map(|(_, replay)| replay.record.game.moves().len()).sum()), "moves")?;
        let (mut reviewed, mut printed) = (Vec::new(), Ok(()));
        for (source, replay) in games {
            let game = Reviewed { source, review: Review::new(replay, &mut engine, &effort, || bar.inc(1))? };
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

        if let Some(path) = &self.html {
            failures.note(write_whole(path, |out| page::write(out, &reviewed)));
        }
        if let Some(path) = &self.sgf {
            let write = |out: &mut dyn Write| reviewed.iter().try_for_each(|game| annotate::write(out, &game.review));
            failures.note(write_whole(path, write));
        }
        if self.common.json {
            printed = writeln!(out, "{}", json::games(&reviewed));
        }
        ensure!(failures.0 == 0, "the review is incomplete");
        Ok(printed?)
    }

    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.html.iter().chain(&self.sgf)
    }

    /// Refuses, before any work, an output that has no folder or would replace another of the files.
    fn check_outputs(&self) -> Result<()> {
        let inputs = self.files.iter().map(|path| if is_stdin(path) { Path::new("/dev/stdin") } else { path });
        let mut taken: Vec<PathBuf> = inputs.flat_map(destination).collect();
        for path in self.outputs() {
            let refusal = || format!("cannot write {}", path.display());
            let place = destination(path).with_context(refusal)?;
            ensure!(!place.is_dir(), "{}: it is a folder", refusal());
            ensure!(!taken.contains(&place), "{}: it is also an input or the other output", refusal());
            taken.push(place);
        }
        Ok(())
    }

    fn read(&self, failures: &mut Failures) -> Vec<(Source, Replay)> {
        let assumed = Assumed { rule: self.common.rule(), size: self.common.size };
        let read = |path: &Path| match is_stdin(path) {
            true => read_games(io::stdin().lock(), path, assumed),
            false => read_games(File::open(path)?, path, assumed),
        };
        let files: Vec<_> = match self.typed_moves() {
            Some(moves) => vec![("the moves".into(), read_games(moves.as_bytes(), Path::new(""), assumed))],
            None => self.files.iter().map(|path| (path.display().to_string(), read(path))).collect(),
        };
        let mut games = Vec::new();
        for (file, replays) in files {
            let refusal = || format!("cannot read {file}");
            let replays = failures.note(replays.with_context(refusal)).unwrap_or_default();
            let is_alone = replays.len() == 1;
            for (number, replay) in (1..).zip(replays) {
                let replay = failures.note(replay.with_context(refusal));
                games.extend(replay.map(|replay| (Source { file: file.clone(), number, is_alone }, replay)));
            }
        }
        games
    }

    /// The arguments, if they are a list of moves and no file has such a name.
    fn typed_moves(&self) -> Option<String> {
        let words: Option<Vec<&str>> = self.files.iter().map(|path| path.to_str().filter(|_| !path.exists())).collect();
        words.map(|words| words.join(" ")).filter(|moves| Point::parse_list(moves).is_ok())
    }
}

impl Failures {
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        let tell = |error| {
            self.0 += 1;
            // With no stderr there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {}", text::printable(&format!("{error:#}")));
        };
        result.map_err(tell).ok()
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}
