//! Turns a stream of bytes into commands, in constant memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::command::{self, Body, Command, ListFor, Owner, Pair, Parsed};
use super::extension;
use super::fault::Fault;
use super::thinker::Errand;

/// The longest line, without its line feed.
pub const MAX_LINE_BYTES: usize = 4096;
/// The most lines between a command and its DONE.
pub const MAX_BLOCK_LINES: usize = 1024;

/// What the next line belongs to.
enum State {
    Commands,
    Board {
        stones: Vec<(Pair, Owner)>,
        answer: bool,
    },
    Points(ListFor, Vec<Pair>),
    Path(fn(PathBuf) -> Errand),
    /// The body of a command that has been refused, or needs no answer.
    Skipping(Body),
}

/// The commands of a stream. Each bad command gives one fault, as soon as it is known to be bad.
pub struct Commands<R> {
    input: R,
    state: State,
    /// The rest of a line that was too long has yet to be dropped.
    in_long_line: bool,
    text_lines: usize,
    ready: VecDeque<Result<Command, Fault>>,
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Self {
        Self { input, state: State::Commands, in_long_line: false, text_lines: 0, ready: VecDeque::new() }
    }

    /// The next command, or `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<Result<Command, Fault>>> {
        let mut bytes = Vec::new();
        while self.ready.is_empty() {
            if self.in_long_line {
                self.input.skip_until(b'\n')?;
            }
            bytes.clear();
            if self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
                self.leave_block();
                break;
            }
            self.in_long_line = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            if self.in_long_line { self.refuse_long(line) } else { self.take(line) }
        }
        Ok(self.ready.pop_front())
    }

    fn refuse_long(&mut self, start: &str) {
        let (name, rest) = command::first_word(start);
        match self.state {
            State::Commands if extension::database(&name, rest).is_some() => self.begin(start),
            State::Commands if name == "info" => self.ready.push_back(Err(Fault::LongInfo)),
            State::Commands | State::Path(_) => self.conclude(Err(Fault::LongLine)),
            State::Board { .. } | State::Points(..) => self.refuse_block(Fault::LongLine),
            State::Skipping(_) => self.take(start),
        }
    }

    fn take(&mut self, line: &str) {
        match self.state {
            State::Commands => self.begin(line),
            State::Path(errand) => self.conclude(command::path(line).map(errand).map(Command::Errand)),
            State::Skipping(Body::Path) => self.state = State::Commands,
            State::Skipping(Body::Text) => self.skip_text(line),
            State::Skipping(Body::List) | State::Board { .. } | State::Points(..) => self.continue_block(line),
        }
    }

    fn conclude(&mut self, outcome: Result<Command, Fault>) {
        self.ready.push_back(outcome);
        self.state = State::Commands;
    }

    fn begin(&mut self, line: &str) {
        match command::parse(line) {
            Ok(Parsed::Nothing) => {}
            Ok(Parsed::Command(command)) => self.ready.push_back(Ok(command)),
            Ok(Parsed::Board { answer }) => self.state = State::Board { stones: Vec::new(), answer },
            Ok(Parsed::Points(purpose)) => self.state = State::Points(purpose, Vec::new()),
            Ok(Parsed::Path(errand)) => self.state = State::Path(errand),
            Ok(Parsed::Skipped { body, outcome }) => {
                self.ready.extend(outcome);
                (self.state, self.text_lines) = (State::Skipping(body), 0);
                if let (Body::Text, Some((_, text))) = (body, line.split_once('"')) {
                    self.skip_text(text);
                }
            }
            Err(fault) => self.ready.push_back(Err(fault)),
        }
    }

    fn continue_block(&mut self, line: &str) {
        if line.eq_ignore_ascii_case("done") {
            match std::mem::replace(&mut self.state, State::Commands) {
                State::Board { stones, answer } => self.conclude(Ok(Command::Board { stones, answer })),
                State::Points(purpose, pairs) => self.conclude(Ok(Command::Points(purpose, pairs))),
                _ => {}
            }
            return;
        }
        match command::parse(line) {
            Ok(Parsed::Nothing | Parsed::Command(Command::Info(_) | Command::Stop | Command::End))
            | Err(Fault::BadInfo { .. }) => self.begin(line),
            // A lost DONE must not make the engine deaf.
            Ok(_) => {
                self.leave_block();
                self.begin(line);
            }
            Err(fault) => self.add_item(if fault == Fault::NotText { Err(fault) } else { Ok(line) }),
        }
    }

    fn add_item(&mut self, line: Result<&str, Fault>) {
        let added = match &mut self.state {
            State::Board { stones, .. } => push(stones, line.and_then(command::stone)),
            State::Points(_, pairs) => push(pairs, line.and_then(command::pair)),
            _ => Ok(()),
        };
        added.unwrap_or_else(|fault| self.refuse_block(fault));
    }

    fn refuse_block(&mut self, fault: Fault) {
        self.ready.push_back(Err(fault));
        self.state = State::Skipping(Body::List);
    }

    fn leave_block(&mut self) {
        if let State::Board { .. } | State::Points(..) = std::mem::replace(&mut self.state, State::Commands) {
            self.ready.push_back(Err(Fault::OpenBlock));
        }
    }

    /// A quoted text may span lines, and its list starts straight after the closing quote.
    fn skip_text(&mut self, line: &str) {
        let mut escaped = false;
        let closing = line.find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        self.text_lines += 1;
        if closing.is_some() || self.text_lines > MAX_BLOCK_LINES {
            self.state = State::Skipping(Body::List);
            self.continue_block(closing.map_or("", |quote| line[quote + 1..].trim()));
        }
    }
}

fn push<T>(items: &mut Vec<T>, item: Result<T, Fault>) -> Result<(), Fault> {
    items.push(item?);
    if items.len() > MAX_BLOCK_LINES { Err(Fault::LongBlock) } else { Ok(()) }
}
