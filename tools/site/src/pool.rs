//! The threads that think. They are few, they give way to those that serve, and they stop when nobody listens.

use std::sync::Arc;

use pentad::{Options, StopSignal};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, mpsc};

use crate::limits;
use crate::refusal::{Refusal, Result};

/// The short jobs that may wait for each thread.
const QUEUE: usize = 16;

/// Two lanes, so that a long analysis holds up no game.
pub struct Pool {
    /// Moves, hints, puzzles and reading files.
    pub short: Lane,
    /// Analyses, proofs and reviews. They do not queue.
    pub long: Lane,
}

pub struct Lane {
    threads: ThreadPool,
    places: Arc<Semaphore>,
}

/// Work on a lane, which stops when this is dropped.
pub struct Job<T> {
    results: mpsc::UnboundedReceiver<T>,
    signal: StopSignal,
}

/// For every engine of the site.
pub fn engine_options() -> Options {
    Options::new().table_bytes(Some(limits::THINKING_BYTES))
}

impl Pool {
    pub fn new() -> anyhow::Result<Self> {
        let threads = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 16);
        Ok(Self { short: Lane::new(threads, QUEUE * threads)?, long: Lane::new(threads, threads)? })
    }
}

impl Lane {
    fn new(threads: usize, places: usize) -> anyhow::Result<Self> {
        // As much stack as a main thread has. A panic ends its job alone.
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).panic_handler(drop);
        // Only on Linux has each thread a priority of its own.
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(|_| _ = rustix::process::nice(10));
        Ok(Self { threads: builder.build()?, places: Arc::new(Semaphore::new(places)) })
    }

    /// `work` gets the signal to stop on, and a function to hand over each result with.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(StopSignal, &dyn Fn(T)) + Send + 'static,
    ) -> Result<Job<T>> {
        let place = self.places.clone().try_acquire_owned();
        let place =
            place.map_err(|_| Refusal::busy("the engine is busy with other visitors: please try again soon"))?;
        let ((sender, results), signal) = (mpsc::unbounded_channel(), StopSignal::new());
        let job = Job { results, signal: signal.clone() };
        self.threads.spawn_fifo(move || {
            if !sender.is_closed() {
                work(signal, &|result| _ = sender.send(result));
            }
            // Before the job is seen to end, so that its visitor may start another.
            drop(place);
        });
        Ok(job)
    }

    /// For work that is soon done.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let mut job = self.start(|_, hand_over| hand_over(work()))?;
        job.results.recv().await.ok_or_else(|| Refusal::failure("a job ended with no result"))?
    }
}

impl<T> Job<T> {
    /// The next result, or `None` when the job ends, which empties `slot`. With no job it waits for ever.
    pub async fn next(slot: &mut Option<Self>) -> Option<T> {
        let Some(job) = slot else { return std::future::pending().await };
        let result = job.results.recv().await;
        slot.take_if(|_| result.is_none());
        result
    }

    /// Stops the job if there is one, and waits until its place is free.
    pub async fn cancel(slot: &mut Option<Self>) {
        if let Some(mut job) = slot.take() {
            job.signal.stop();
            while job.results.recv().await.is_some() {}
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.signal.stop();
    }
}
