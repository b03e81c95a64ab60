//! `train`: learns a network from files of games.

use std::f32::consts::PI;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::calibration::Calibration;
use crate::checkpoint::{self, Epoch, write_atomically};
use crate::dataset::{self, CHUNKS_AT_ONCE, Dataset};
use crate::deal::random;
use crate::learner::{self, Learner};
use crate::model::Model;
use crate::pass::Loss;
use crate::plot;
use crate::sample::Lesson;

const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of self-play games
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The network to write, which is named after the file. Its checkpoint and plot go beside it
    #[arg(long)]
    pub out: PathBuf,
    /// Decides the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// Start from the weights in this checkpoint of an earlier run
    #[arg(long, value_name = "CHECKPOINT")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub recipe: Recipe,
}

/// How to learn.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Recipe {
    /// Passes over the games
    #[arg(long, default_value = "3")]
    epochs: NonZeroU32,
    /// The first learning rate, which falls along a cosine to zero
    #[arg(long, default_value_t = 0.008, value_parser = share)]
    rate: f32,
    #[command(flatten)]
    lesson: Lesson,
}

pub fn share(text: &str) -> Result<f32> {
    let share = text.parse()?;
    ensure!((0.0..=1.0).contains(&share), "expected a number from 0 to 1");
    Ok(share)
}

pub fn run(Arguments { files, out, seed, from, recipe }: &Arguments) -> Result<()> {
    let dataset = Dataset::scan(files)?;
    let Recipe { epochs: planned, rate, lesson } = *recipe;
    let mut settings = format!("{} {seed} {planned} {rate} {}", dataset.checksum, lesson.hindsight);
    settings.extend(lesson.lines.then_some(" lines"));
    let mut model = Model::random(&mut random(*seed, 0));
    if let Some(path) = from {
        checkpoint::load_weights(path, &mut model)?;
        settings += &format!(" {}", crc32fast::hash(bytemuck::bytes_of(&*model)));
    }
    let (run, saved) = (crc32fast::hash(settings.as_bytes()), out.with_added_extension("checkpoint"));
    let mut learner = Learner::new(&model);
    let mut epochs = checkpoint::restore(&saved, run, &mut learner.state)?;
    eprintln!("{} games; {} of {planned} epochs are done", dataset.games, epochs.len());

    for done in epochs.len() as u32..planned.get() {
        let start = Instant::now();
        // Each epoch has a stream of its own, so that a resumed run repeats an unbroken one.
        let training = recipe.train_epoch(&mut learner, &dataset, done, &mut random(*seed, done + 1))?;
        let speed = training.positions() as f64 / start.elapsed().as_secs_f64();
        let epoch =
            Epoch { training: training.means(), held_out: examine(&learner.state.model, &dataset, lesson)?.0.means() };
        let ([value, policy], [held_value, held_policy]) = (epoch.training, epoch.held_out);
        eprintln!(
            "epoch {}: value {value:.4} (held out {held_value:.4}), policy {policy:.3} (held out {held_policy:.3}), \
             {} positions at {speed:.0} a second",
            done + 1,
            training.positions(),
        );
        epochs.push(epoch);
        checkpoint::save(&saved, run, &learner.state, &epochs)?;
        write_atomically(&out.with_added_extension("svg"), plot::loss_curves(&epochs)?.as_bytes())?;
    }
    let calibration = examine(&learner.state.model, &dataset, lesson)?.1;
    let factor = calibration.best_factor();
    eprintln!("with the value times {factor}, held-out win rate -> result: {}", calibration.table(factor));
    learner.state.model.scale_value(factor);
    let name = out.file_stem().unwrap_or_default().to_string_lossy();
    write_atomically(out, &learner.state.model.quantise(lesson.lines).encode(&name))
}

impl Recipe {
    fn train_epoch(
        &self,
        learner: &mut Learner,
        dataset: &Dataset,
        done: u32,
        random: &mut ChaCha8Rng,
    ) -> Result<Loss> {
        let mut chunks = dataset.training.clone();
        chunks.shuffle(random);
        let (mut loss, mut seen, bar) = (Loss::default(), 0.0, ProgressBar::new(chunks.len() as u64));
        for group in chunks.chunks(CHUNKS_AT_ONCE) {
            let mut samples = dataset::load(group, self.lesson)?;
            samples.shuffle(random);
            for batch in samples.chunks(BATCH) {
                let progress = (done as f32 + seen / chunks.len() as f32) / self.epochs.get() as f32;
                loss.add(learner.step(batch, self.rate * (1.0 + (PI * progress).cos()) / 2.0));
                seen += (group.len() * batch.len()) as f32 / samples.len() as f32;
            }
            bar.inc(group.len() as u64);
        }
        bar.finish_and_clear();
        Ok(loss)
    }
}

/// The loss on the held-out games, and how well the win rates foretell their results.
fn examine(model: &Model, dataset: &Dataset, lesson: Lesson) -> Result<(Loss, Calibration)> {
    let (flat, mut loss, mut calibration) = (model.flatten(), Loss::default(), Calibration::default());
    for group in dataset.held_out.chunks(CHUNKS_AT_ONCE) {
        let samples = dataset::load(group, lesson)?;
        loss.add(learner::run(&flat, &samples, None, |sample, pass| calibration.add(pass.value, sample.result)));
    }
    Ok((loss, calibration))
}
