//! The piskvork protocol: lines to commands, a session that obeys them, and a thread that answers.

mod command;
mod commentary;
mod dispatcher;
mod extension;
mod fault;
mod input;
mod openings;
mod output;
mod restrictions;
mod session;
mod settings;
mod stones;
mod thinker;
mod wire;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::engine::Options;
use command::Command;
use dispatcher::Dispatcher;
use input::Commands;
use output::Output;
use session::Session;
use settings::Settings;
use thinker::{Gauge, Thinker};

/// How long a search may go on after the input has ended.
const LAST_SEARCH: Duration = Duration::from_millis(4_500);

/// Speaks the piskvork protocol until `END` or the end of `input`. `options` hold until an `INFO`
/// line changes them. Pondering starts switched on if the variable `PENTAD_PONDER` is `1`.
///
/// ```
/// let mut replies = Vec::new();
/// pentad::serve("START 15\nBEGIN\n".as_bytes(), &mut replies, pentad::Options::new())?;
/// assert!(replies.starts_with(b"OK\n") && replies.ends_with(b"\n7,7\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// Only when a stream fails or no thread can be started. Bad input is answered on `output`.
pub fn serve(input: impl BufRead, output: impl Write + Send, options: Options) -> io::Result<()> {
    let (output, gauge) = (Output::new(output), Gauge::default());
    let ponders = std::env::var("PENTAD_PONDER").is_ok_and(|value| value.trim() == "1");
    thread::scope(|scope| {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().spawn_scoped(scope, || Thinker::new(&output, &gauge).work(inbox))?;
        let mut session = Session::new(&output, &gauge, Dispatcher::new(jobs), Settings::new(options, ponders));
        let result = converse(Commands::new(input), &mut session, &output);
        session.finish_search();
        result
    })?;
    output.check()
}

fn converse<W: Write>(
    mut commands: Commands<impl BufRead>,
    session: &mut Session<W>,
    output: &Output<W>,
) -> io::Result<()> {
    while let Some(command) = commands.read()? {
        let is_last = command == Ok(Command::End);
        if let Err(fault) = command.and_then(|command| session.obey(command)) {
            output.send(format_args!("{} {fault}", fault.keyword()));
        }
        output.check()?;
        if is_last {
            return Ok(());
        }
    }
    session.take_answer(LAST_SEARCH);
    Ok(())
}
