//! Turns a stream of bytes into commands, in constant memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::command::{Body, Command, ListFor, Owner, Parsed, TableCommand};
use super::error::CommandError;
use super::limits::{MAX_BLOCK_LINES, MAX_LINE_BYTES};
use super::words::{Pair, first_word};
use super::{extension, parse};

/// What the next line belongs to.
enum InputState {
    Commands,
    Board {
        stones: Vec<(Pair, Owner)>,
        answer: bool,
    },
    Points(ListFor, Vec<Pair>),
    Path(fn(PathBuf) -> TableCommand),
    /// The body of a command that has been refused, or needs no answer.
    Skipping(Body),
}

/// The commands of a stream. Each bad command gives one fault, as soon as it is known to be bad.
pub struct Commands<R> {
    input: R,
    state: InputState,
    /// The rest of a line that was too long has yet to be dropped.
    in_long_line: bool,
    text_lines: usize,
    ready: VecDeque<Result<Command, CommandError>>,
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Self {
        Self { input, state: InputState::Commands, in_long_line: false, text_lines: 0, ready: VecDeque::new() }
    }

    /// The next command, or `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<Result<Command, CommandError>>> {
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
        let (name, rest) = first_word(start);
        match self.state {
            InputState::Commands if extension::database(&name, rest).is_some() => self.begin(start),
            InputState::Commands if name == "info" => self.ready.push_back(Err(CommandError::LongInfo)),
            InputState::Commands | InputState::Path(_) => self.conclude(Err(CommandError::LongLine)),
            InputState::Board { .. } | InputState::Points(..) => self.refuse_block(CommandError::LongLine),
            InputState::Skipping(_) => self.take(start),
        }
    }

    fn take(&mut self, line: &str) {
        match self.state {
            InputState::Commands => self.begin(line),
            InputState::Path(table_command) => {
                self.conclude(parse::path(line).map(table_command).map(Command::TableCommand))
            }
            InputState::Skipping(Body::Path) => self.state = InputState::Commands,
            InputState::Skipping(Body::Text) => self.skip_text(line),
            InputState::Skipping(Body::List) | InputState::Board { .. } | InputState::Points(..) => {
                self.continue_block(line)
            }
        }
    }

    fn conclude(&mut self, outcome: Result<Command, CommandError>) {
        self.ready.push_back(outcome);
        self.state = InputState::Commands;
    }

    fn begin(&mut self, line: &str) {
        match parse::line(line) {
            Ok(Parsed::Nothing) => {}
            Ok(Parsed::Command(command)) => self.ready.push_back(Ok(command)),
            Ok(Parsed::Board { answer }) => self.state = InputState::Board { stones: Vec::new(), answer },
            Ok(Parsed::Points(purpose)) => self.state = InputState::Points(purpose, Vec::new()),
            Ok(Parsed::Path(table_command)) => self.state = InputState::Path(table_command),
            Ok(Parsed::Skipped { body, outcome }) => {
                self.ready.extend(outcome);
                (self.state, self.text_lines) = (InputState::Skipping(body), 0);
                if let (Body::Text, Some((_, text))) = (body, line.split_once('"')) {
                    self.skip_text(text);
                }
            }
            Err(error) => self.ready.push_back(Err(error)),
        }
    }

    fn continue_block(&mut self, line: &str) {
        if line.eq_ignore_ascii_case("done") {
            match std::mem::replace(&mut self.state, InputState::Commands) {
                InputState::Board { stones, answer } => self.conclude(Ok(Command::Board { stones, answer })),
                InputState::Points(purpose, pairs) => self.conclude(Ok(Command::Points(purpose, pairs))),
                _ => {}
            }
            return;
        }
        match parse::line(line) {
            Ok(Parsed::Nothing | Parsed::Command(Command::Info(_) | Command::Stop | Command::End))
            | Err(CommandError::BadInfo { .. }) => self.begin(line),
            // A lost DONE must not make the engine deaf.
            Ok(_) => {
                self.leave_block();
                self.begin(line);
            }
            Err(error) => self.add_item(if error == CommandError::NotText { Err(error) } else { Ok(line) }),
        }
    }

    fn add_item(&mut self, line: Result<&str, CommandError>) {
        let added = match &mut self.state {
            InputState::Board { stones, .. } => push(stones, line.and_then(parse::stone)),
            InputState::Points(_, pairs) => push(pairs, line.and_then(parse::pair)),
            _ => Ok(()),
        };
        added.unwrap_or_else(|error| self.refuse_block(error));
    }

    fn refuse_block(&mut self, error: CommandError) {
        self.ready.push_back(Err(error));
        self.state = InputState::Skipping(Body::List);
    }

    fn leave_block(&mut self) {
        if let InputState::Board { .. } | InputState::Points(..) =
            std::mem::replace(&mut self.state, InputState::Commands)
        {
            self.ready.push_back(Err(CommandError::OpenBlock));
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
            self.state = InputState::Skipping(Body::List);
            self.continue_block(closing.map_or("", |quote| line[quote + 1..].trim()));
        }
    }
}

fn push<T>(items: &mut Vec<T>, item: Result<T, CommandError>) -> Result<(), CommandError> {
    items.push(item?);
    if items.len() > MAX_BLOCK_LINES { Err(CommandError::LongBlock) } else { Ok(()) }
}
