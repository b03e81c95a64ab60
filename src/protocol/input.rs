//! Turns a stream of bytes into commands, in constant memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::command::{self, Body, Command, Owner, Pair, Parsed};
use super::fault::Fault;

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
        match self.state {
            State::Commands if command::first_word(start).0 == "info" => self.ready.push_back(Err(Fault::LongInfo)),
            State::Commands => self.ready.push_back(Err(Fault::LongLine)),
            State::Board { .. } => self.refuse_block(Fault::LongLine),
            State::Skipping(_) => self.take(start),
        }
    }

    fn take(&mut self, line: &str) {
        match self.state {
            State::Commands => self.begin(line),
            State::Skipping(Body::Path) => self.state = State::Commands,
            State::Skipping(Body::Text) => self.skip_text(line),
            State::Skipping(Body::List) | State::Board { .. } => self.continue_block(line),
        }
    }

    fn begin(&mut self, line: &str) {
        match command::parse(line) {
            Ok(Parsed::Nothing) => {}
            Ok(Parsed::Command(command)) => self.ready.push_back(Ok(command)),
            Ok(Parsed::Board { answer }) => self.state = State::Board { stones: Vec::new(), answer },
            Ok(Parsed::Unsupported { body, fault }) => {
                self.ready.extend(fault.map(Err));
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
            if let State::Board { stones, answer } = std::mem::replace(&mut self.state, State::Commands) {
                self.ready.push_back(Ok(Command::Board { stones, answer }));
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
            Err(fault) => self.add_stone(if fault == Fault::NotText { Err(fault) } else { command::stone(line) }),
        }
    }

    fn add_stone(&mut self, stone: Result<(Pair, Owner), Fault>) {
        let State::Board { stones, .. } = &mut self.state else { return };
        match stone {
            Ok(_) if stones.len() == MAX_BLOCK_LINES => self.refuse_block(Fault::LongBlock),
            Ok(stone) => stones.push(stone),
            Err(fault) => self.refuse_block(fault),
        }
    }

    fn refuse_block(&mut self, fault: Fault) {
        self.ready.push_back(Err(fault));
        self.state = State::Skipping(Body::List);
    }

    fn leave_block(&mut self) {
        if let State::Board { .. } = std::mem::replace(&mut self.state, State::Commands) {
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
