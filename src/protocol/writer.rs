//! Whole lines, from whichever thread has something to say.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A stream that can be closed, and that keeps its first error for the session to act on.
pub struct LineWriter<W>(Mutex<WriterState<W>>);

struct WriterState<W> {
    writer: Option<W>,
    error: Option<io::Error>,
}

impl<W: Write> LineWriter<W> {
    pub fn new(writer: W) -> Self {
        Self(Mutex::new(WriterState { writer: Some(writer), error: None }))
    }

    /// Sends a line in one write, since some clients cannot join a line from two reads.
    pub fn send(&self, line: impl Display) {
        let mut state = self.lock();
        let Some(writer) = &mut state.writer else { return };
        if let Err(error) = writer.write_all(format!("{line}\n").as_bytes()).and_then(|()| writer.flush()) {
            *state = WriterState { writer: None, error: Some(error) };
        }
    }

    /// Drops every later line.
    pub fn close(&self) {
        self.lock().writer = None;
    }

    pub fn check(&self) -> io::Result<()> {
        self.lock().error.take().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, WriterState<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
