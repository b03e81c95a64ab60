//! Running a match: workers play the games, and the calling thread keeps the results.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

use crate::engine::{RemoteEngine, Stopping};
use crate::folder::Folder;
use crate::journal::Journal;
use crate::play::play;
use crate::schedule::Schedule;
use crate::{EngineSpec, GameRecord, Match, Status, Summary};

impl Match {
    /// Plays the games that its folder does not hold yet, and calls `progress` after each.
    ///
    /// Setting `stop` drops the games under way, and returns a summary that is
    /// [`Status::Unfinished`]. The engines run in process groups of their own, where Ctrl-C does
    /// not reach them, so a caller should set `stop` on that signal.
    pub fn run(&self, stop: &AtomicBool, progress: impl FnMut(&GameRecord, &Summary)) -> Result<Summary> {
        self.check()?;
        let mut journal = Folder::claim(&self.folder).with_context(|| self.in_folder())?;
        let settings = journal.adopt(self).with_context(|| self.in_folder())?;
        settings.play_rest(journal, stop, progress)
    }

    fn in_folder(&self) -> String {
        format!("output folder {}", self.folder.display())
    }

    fn play_rest(
        &self,
        mut journal: Journal,
        stop: &AtomicBool,
        mut progress: impl FnMut(&GameRecord, &Summary),
    ) -> Result<Summary> {
        let (schedule, in_folder) = (Schedule::new(self), || self.in_folder());
        let played = journal.take_games(&schedule).with_context(in_folder)?;
        let mut folder = Folder::new(self, journal, &played).with_context(in_folder)?;
        let mut summary = Summary::new(&schedule);
        summary.add(&played, &schedule);
        folder.save_summary(&summary).with_context(in_folder)?;
        if summary.status == Status::Finished {
            return Ok(summary);
        }

        let played: HashSet<_> = played.into_iter().map(|game| game.index).collect();
        let (cursor, over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let stopping = || stop.load(Relaxed) || over.load(Relaxed);
        let next_index = || {
            let mut indices = std::iter::repeat_with(|| cursor.fetch_add(1, Relaxed));
            indices.find(|index| !played.contains(index)).filter(|&index| index < schedule.games() && !stopping())
        };

        thread::scope(|scope| {
            let _dismiss_workers = SetOnDrop(&over);
            let (sender, results) = mpsc::channel();
            for worker in 1..=self.concurrency.get().min(summary.planned - summary.played) {
                let (sender, schedule, stopping) = (sender.clone(), &schedule, &stopping);
                let work = move || {
                    let mut engines = self.engines_of(worker, stopping);
                    while let Some(result) =
                        next_index().and_then(|index| play(index, schedule, &mut engines).transpose())
                    {
                        let is_fatal = result.is_err();
                        if sender.send(result).is_err() || is_fatal {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread for each game")?;
            }
            drop(sender);

            for game in results {
                let game = game?;
                summary.add(std::slice::from_ref(&game), &schedule);
                folder.save_game(&game).and_then(|()| folder.save_summary(&summary)).with_context(in_folder)?;
                progress(&game, &summary);
                if summary.status == Status::Finished {
                    break;
                }
            }
            Ok(summary)
        })
    }

    /// A worker's own copy of each engine.
    fn engines_of<'a>(&'a self, worker: usize, stopping: Stopping<'a>) -> Vec<RemoteEngine<'a>> {
        let engine = |(number, spec): (usize, &'a EngineSpec)| {
            let log = self.log.then(|| self.folder.join("logs").join(format!("engine{number}-worker{worker}.log")));
            RemoteEngine::new(spec, log, stopping)
        };
        (1..).zip(&self.engines).map(engine).collect()
    }
}

/// Sets a flag however its scope is left.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
