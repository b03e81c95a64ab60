//! Long work that leaves the interpreter free.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use pentad::StopSignal;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(20);
/// That of a main thread, which the search is used to.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own. Python's signal handlers and `hear` run on this one, and an exception in either
/// stops the work.
pub fn interruptibly<T: Send, News: Send>(
    py: Python,
    work: impl FnOnce(StopSignal, &dyn Fn(News)) -> T + Send,
    mut hear: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (signal, (sender, news)) = (StopSignal::new(), mpsc::channel());
    let (own_signal, news) = (signal.clone(), Mutex::new(news));
    thread::scope(|scope| {
        let work = move || work(own_signal, &|news| _ = sender.send(news));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        let mut listen = || loop {
            match py.detach(|| news.lock().ok().map(|news| news.recv_timeout(POLL))) {
                Some(Ok(news)) => hear(news)?,
                Some(Err(mpsc::RecvTimeoutError::Timeout)) => {}
                _ => return PyResult::Ok(()),
            }
            py.check_signals()?;
        };
        let listened = listen();
        signal.stop();
        let result = py.detach(|| worker.join().map_err(drop));
        listened.and(result.map_err(|()| PyRuntimeError::new_err("the engine failed")))
    })
}

/// The same, for work that has no news.
pub fn quietly<T: Send>(py: Python, work: impl FnOnce(StopSignal) -> T + Send) -> PyResult<T> {
    interruptibly(py, |signal, _| work(signal), |()| Ok(()))
}
