//! The piskvork protocol: lines to commands, a session that obeys them, and a thread that answers.

mod command;
mod coordinates;
mod database;
mod dispatcher;
mod error;
mod extension;
mod input;
mod job;
mod limits;
mod openings;
mod parse;
mod reply;
mod reporter;
mod restrictions;
mod search_thread;
mod session;
mod setting;
mod settings;
mod stones;
mod words;
mod writer;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::database::DatabaseFile;
use crate::engine::Options;
use command::Command;
use database::Keeper;
use dispatcher::Dispatcher;
use input::Commands;
use search_thread::{Hashfull, SearchThread};
use session::Session;
use settings::Settings;
use writer::LineWriter;

/// How long a search may go on after the input has ended.
const LAST_SEARCH: Duration = Duration::from_millis(4_500);

/// Speaks the piskvork protocol until `END` or the end of `input`. `options` hold until an `INFO`
/// line changes them.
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
    serve_with(input, output, options, None)
}

/// As [`serve`], with a database that is open from the start. It also fails if the last database cannot be saved.
pub fn serve_with(
    input: impl BufRead,
    output: impl Write + Send,
    options: Options,
    database: Option<DatabaseFile>,
) -> io::Result<()> {
    let (output, hashfull) = (LineWriter::new(output), Hashfull::default());
    thread::scope(|scope| {
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().spawn_scoped(scope, || SearchThread::new(&output, &hashfull).work(inbox))?;
        let (dispatcher, keeper) = (Dispatcher::new(jobs), Keeper::new(&output, database));
        let mut session = Session::new(&output, &hashfull, dispatcher, Settings::new(options), keeper);
        let result = read_commands(Commands::new(input), &mut session, &output);
        session.close().map_err(io::Error::other).and(result)
    })?;
    output.check()
}

fn read_commands<W: Write>(
    mut commands: Commands<impl BufRead>,
    session: &mut Session<W>,
    output: &LineWriter<W>,
) -> io::Result<()> {
    while let Some(command) = commands.read()? {
        let is_last = command == Ok(Command::End);
        if let Err(error) = command.and_then(|command| session.execute(command)) {
            output.send(format_args!("{} {error}", error.keyword()));
        }
        output.check()?;
        if is_last {
            return Ok(());
        }
    }
    session.take_answer(LAST_SEARCH);
    Ok(())
}
