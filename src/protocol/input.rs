//! Turns a stream of bytes into commands, in constant memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::command::{Body, Command, ListFor, Owner, Parsed, PathFor};
use super::database::command::PositionCommand;
use super::error::CommandError;
use super::limits::{MAX_BLOCK_LINES, MAX_COMMENT_BYTES, MAX_LINE_BYTES};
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
    Path(PathFor),
    /// Within the quotes of a comment, with its text unless that is too long, and the lines that it has taken.
    Text(Option<String>, usize),
    /// The body of a command that has been refused, or needs no answer.
    Skipping(Body),
}

/// The commands of a stream. Each bad command gives one fault, as soon as it is known to be bad.
pub struct Commands<R> {
    input: R,
    state: InputState,
    /// The rest of a line that was too long has yet to be dropped.
    in_long_line: bool,
    ready: VecDeque<Result<Command, CommandError>>,
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Self {
        Self { input, state: InputState::Commands, in_long_line: false, ready: VecDeque::new() }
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
            let is_comment =
                matches!(self.state, InputState::Text(..)) || bytes.to_ascii_lowercase().starts_with(b"yxedittext");
            if self.in_long_line && is_comment {
                // Escapes may double its length.
                self.input.by_ref().take(2 * MAX_COMMENT_BYTES as u64).read_until(b'\n', &mut bytes)?;
                self.in_long_line = !bytes.ends_with(b"\n");
            }
            let raw = String::from_utf8_lossy(&bytes);
            let line = raw.trim_start_matches('\u{feff}').trim();
            match self.state {
                InputState::Text(..) => self.continue_text(&raw),
                _ if self.in_long_line => self.refuse_long(line),
                _ => self.take(line),
            }
        }
        Ok(self.ready.pop_front())
    }

    fn refuse_long(&mut self, start: &str) {
        let (name, rest) = first_word(start);
        match self.state {
            InputState::Commands if let Some(Ok(Parsed::Text)) = extension::database(&name, rest) => self.begin(start),
            InputState::Commands if extension::database(&name, rest).is_some() => {
                self.refuse_block(CommandError::LongLine)
            }
            InputState::Commands if name == "info" => self.ready.push_back(Err(CommandError::LongInfo)),
            InputState::Commands | InputState::Path(_) => self.conclude(Err(CommandError::LongLine)),
            InputState::Board { .. } | InputState::Points(..) => self.refuse_block(CommandError::LongLine),
            InputState::Skipping(_) | InputState::Text(..) => self.take(start),
        }
    }

    fn take(&mut self, line: &str) {
        match self.state {
            InputState::Commands => self.begin(line),
            InputState::Path(purpose) => self.conclude(parse::path(line).map(|path| purpose.with(path))),
            InputState::Skipping(Body::Path) => self.state = InputState::Commands,
            InputState::Text(..) => self.continue_text(line),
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
            Ok(Parsed::Path(purpose)) => self.state = InputState::Path(purpose),
            Ok(Parsed::Text) => {
                self.state = InputState::Text(Some(String::new()), 0);
                self.continue_text(&format!("{}\n", line.split_once('"').unwrap_or_default().1));
            }
            Ok(Parsed::Refused(body, error)) => {
                self.ready.push_back(Err(error));
                self.state = InputState::Skipping(body);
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
    fn continue_text(&mut self, line: &str) {
        let InputState::Text(text, lines) = &mut self.state else { return };
        let (mut letters, mut is_closed) = (line.chars(), false);
        while !is_closed && let Some(letter) = letters.next() {
            is_closed = letter == '"';
            let letter = if letter == '\\' { letters.next() } else { Some(letter).filter(|_| !is_closed) };
            text.iter_mut().for_each(|text| text.extend(letter));
        }
        *lines += 1;
        text.take_if(|text| text.len() > MAX_COMMENT_BYTES);
        if !is_closed && *lines <= MAX_BLOCK_LINES && !self.in_long_line {
            return;
        }
        match text.take().filter(|_| is_closed) {
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => self.refuse_block(CommandError::NotText),
            Some(text) => {
                self.state = InputState::Points(ListFor::Database(PositionCommand::Comment(text)), Vec::new())
            }
            None => self.refuse_block(CommandError::LongComment),
        }
        self.continue_block(letters.as_str().trim());
    }
}

fn push<T>(items: &mut Vec<T>, item: Result<T, CommandError>) -> Result<(), CommandError> {
    items.push(item?);
    if items.len() > MAX_BLOCK_LINES { Err(CommandError::LongBlock) } else { Ok(()) }
}
