//! The session's end of the line to the search thread: what is under way, and how to stop it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::command::TableCommand;
use super::error::CommandError;
use super::job::{Job, Request, Work};
use super::limits::MAX_WAITING;
use super::reply::Reply;
use crate::engine::Options;
use crate::search::StopSignal;

/// A request whose answer may not be out yet.
struct Pending {
    signal: StopSignal,
    withdrawn: Option<StopSignal>,
    done: Receiver<(Reply, Duration)>,
    waiting: usize,
}

pub struct Dispatcher {
    jobs: Sender<Job>,
    pending: Option<Pending>,
    pondering: Option<StopSignal>,
    /// The table is to be cleared before the next job.
    pub clear_first: bool,
}

impl Dispatcher {
    pub fn new(jobs: Sender<Job>) -> Self {
        Self { jobs, pending: None, pondering: None, clear_first: false }
    }

    /// Starts on a request. The last one must be finished.
    pub fn request(&mut self, mut request: Request, options: Options) {
        let (signal, withdrawn) = (StopSignal::new(), request.withdrawn.clone());
        request.limits = request.limits.stop_on(signal.clone());
        self.pondering.clone_from(&request.ponder_until);
        let done = self.send(Work::Request(Box::new(request)), options);
        self.pending = Some(Pending { signal, withdrawn, done, waiting: 0 });
    }

    /// Runs a command for the table and waits for it, or else leaves it for the end of the search. Returns whether it is done.
    pub fn table_command(&mut self, table_command: TableCommand, options: Options) -> Result<bool, CommandError> {
        if self.pending.as_ref().is_some_and(|pending| pending.waiting == MAX_WAITING) {
            return Err(CommandError::ManyWaiting);
        }
        self.stop_pondering();
        let done = self.send(Work::TableCommand(table_command), options);
        match &mut self.pending {
            Some(pending) => pending.waiting += 1,
            None => done.iter().for_each(drop),
        }
        Ok(self.pending.is_none())
    }

    /// Whether a search or pondering may be under way.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some() || self.pondering.is_some()
    }

    /// The pending reply and the time that it took, if it comes within `patience`. The client has it by then too.
    pub fn take_reply(&mut self, patience: Duration) -> Option<(Reply, Duration)> {
        let done = &self.pending.as_ref()?.done;
        let reply = done.recv_timeout(patience);
        if !matches!(reply, Err(RecvTimeoutError::Timeout)) {
            // The channel closes when the reply has been written.
            done.iter().for_each(drop);
            self.pending = None;
        }
        reply.ok()
    }

    /// Makes the search answer at once, with no pondering after it.
    pub fn stop(&mut self) {
        self.stop_pondering();
        self.pending.iter().for_each(|pending| pending.signal.stop());
    }

    /// What withdraws the pending request, if it is of the kind that can be.
    pub fn withdrawal(&self) -> Option<&StopSignal> {
        self.pending.as_ref()?.withdrawn.as_ref()
    }

    pub fn stop_pondering(&mut self) {
        self.pondering.take().inspect(StopSignal::stop);
    }

    fn send(&mut self, work: Work, options: Options) -> Receiver<(Reply, Duration)> {
        let (done, receiver) = mpsc::channel();
        // If the search thread is gone, the job is dropped, and with it the channel that would be waited on.
        let _ = self.jobs.send(Job { work, options, clear_first: std::mem::take(&mut self.clear_first), done });
        receiver
    }
}
