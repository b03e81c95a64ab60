//! `spar`: the board's side of `tools/teacher`. It plays many games at once, and asks about one position of each.
//!
//! It writes batches of sheets, each after its count in four bytes. The blanks come first, and then the games of
//! `--study` in batches, up to an empty one. Each round after that is a batch of lessons and a batch of questions.
//! It then reads, for each question, the logit of the win rate and one for each point, as `f32`.

mod bout;
mod sheet;
mod tree;

use std::io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use pentad::unstable::Position;
use pentad::{Game, Rule, Size};
use rayon::prelude::*;

use self::bout::{Bout, Ring, Style};
use self::sheet::{Sheet, candidates};
use crate::deal::random;
use crate::record::Record;
use crate::sample::{HINDSIGHT, needs_judging, targets};
use crate::selfplay::{DEFAULT_RULES, load_network};
use crate::shard;

const STUDY_BATCH_GAMES: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// The side of the board
    #[arg(long, value_parser = clap::value_parser!(u8).range(13..=22))]
    side: u8,
    /// Games at a time
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    games: u32,
    /// Decides the openings and the noise
    #[arg(long)]
    seed: u32,
    /// Rules to draw from. Repeat one to play it more often
    #[arg(long = "rule", value_delimiter = ',', default_value = DEFAULT_RULES)]
    rules: Vec<Rule>,
    /// A file of games. Those on this board are the first lessons
    #[arg(long)]
    study: Option<PathBuf>,
    /// The network whose opinion each sheet quotes, instead of the built-in one
    #[arg(long)]
    network: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

pub fn run(Arguments { side, games, seed, rules, study, network, style }: &Arguments) -> Result<()> {
    let network = &load_network(network.as_deref())?;
    let ring = Ring { size: Size::square((*side).into())?, rules, style: *style, network };
    let mut records = Vec::new();
    if let Some(path) = study.as_deref() {
        records = games_on(ring.size, path)?;
    }
    let bouts = (0..*games).map(|stream| Bout::new(&ring, random(*seed, stream))).collect();
    match serve(&ring, &records, bouts) {
        // The teacher has had enough.
        Err(error) if matches!(error.kind(), UnexpectedEof | BrokenPipe | ConnectionReset) => Ok(()),
        result => Ok(result?),
    }
}

fn games_on(size: Size, path: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    shard::read_all(path, |record, _| records.extend((record.size == size).then_some(record)))?;
    Ok(records)
}

fn serve(ring: &Ring, records: &[Record], mut bouts: Vec<Bout>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 20, io::stdout().lock());
    send(&mut output, &Sheet::blanks(ring.size))?;
    for records in records.chunks(STUDY_BATCH_GAMES) {
        let sheets: Vec<_> = records.par_iter().flat_map_iter(|record| lessons(ring, record)).collect();
        if !sheets.is_empty() {
            send(&mut output, &sheets)?;
        }
    }
    send(&mut output, &[])?;

    let logits_each = 1 + ring.size.area();
    let mut answers = vec![0.0; bouts.len() * logits_each];
    let mut questions: Vec<_> = bouts.par_iter_mut().map(Bout::ask).collect();
    loop {
        send(&mut output, &bouts.iter_mut().flat_map(|bout| bout.lessons.drain(..)).collect::<Vec<_>>())?;
        send(&mut output, &questions)?;
        io::stdin().read_exact(bytemuck::cast_slice_mut(&mut answers))?;
        bouts.par_iter_mut().zip(answers.par_chunks(logits_each)).zip(&mut questions).for_each(
            |((bout, logits), question)| {
                bout.answer(logits);
                *question = bout.ask();
            },
        );
    }
}

fn send(output: &mut impl Write, sheets: &[Sheet]) -> io::Result<()> {
    output.write_all(&(sheets.len() as u32).to_le_bytes())?;
    sheets.iter().try_for_each(|sheet| output.write_all(sheet.bytes()))?;
    output.flush()
}

/// The positions of one of the engine's games that the teacher could be asked about, with the moves played.
fn lessons(ring: &Ring, record: &Record) -> Vec<Sheet> {
    let (mut position, mut sheets) = (Position::new(&Game::new(record.rule, record.size), ring.network), Vec::new());
    record.opening.iter().for_each(|&point| position.make(point.into()));
    for (&(point, score), (target, _)) in record.moves.iter().zip(targets(record, HINDSIGHT)) {
        let board = position.scratch_board();
        if needs_judging(board) {
            let cells = candidates(board);
            let mut sheet = Sheet::new(&mut position, &cells);
            sheet.set_win_rate(target);
            let is_worth_learning = cells.contains(point.into()) && !score.is_loss();
            sheet.set_policy(ring.size, is_worth_learning.then_some((point.into(), 1.0)));
            sheets.push(sheet);
        }
        position.make(point.into());
    }
    sheets
}
