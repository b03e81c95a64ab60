//! Move lists such as `1. h8 i9 2. j7`, in our own labels, and the links that are pasted among them.
//!
//! Titles, results, links and a fresh move 1 part the text into passages. Numbers then tie a passage's lines together.
//! Without them, the moves themselves must show whether the lines are one game or several.

mod line;
mod passage;

use super::error::{ReadError, Result, require};
use super::link::{self, Link};
use super::text::lines;
use super::{MAX_GAMES, ReadOptions, Record};
use crate::Size;
pub use line::result;
use line::{ListLine, Token};
use passage::{game, is_numbered, part};

/// Enough for the most games, each written down the page.
const MAX_LINES: usize = 100 * MAX_GAMES;

/// Whether the text has no binary bytes, and a line of moves.
pub fn is_likely(text: &str) -> bool {
    let is_binary = |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    let has_move = |tokens: Vec<Token>| tokens.iter().any(|token| matches!(token, Token::Move(_)));
    !text.contains(is_binary) && lines(text).any(|(_, line)| line::tokens(line).is_ok_and(has_move))
}

/// In a list of openings, each line is a game.
pub fn read(text: &str, options: ReadOptions, is_openings: bool) -> Result<Vec<Result<Record>>> {
    require!(lines(text).nth(MAX_LINES).is_none(), "the file has more than the limit of {MAX_LINES} lines");
    let mut reader = ListReader {
        options,
        is_openings,
        games: Vec::new(),
        title: Vec::new(),
        passage: Vec::new(),
        remark: None,
        doubt: None,
    };
    let mut previous = 0;
    for (number, line) in lines(text) {
        let (label, line) = line::split_label(line).map_or((None, line), |(label, moves)| (Some(label), moves));
        label.into_iter().chain([line]).for_each(|part| reader.take(number, part, number > previous + 1));
        previous = number;
        if reader.games.len() > MAX_GAMES {
            break;
        }
    }
    reader.end_passage();
    match reader.doubt {
        Some(doubt) if reader.games.is_empty() => Err(ReadError::Invalid(doubt)),
        _ => Ok(reader.games),
    }
}

struct ListReader<'a> {
    options: ReadOptions<'a>,
    is_openings: bool,
    games: Vec<Result<Record>>,
    /// The text above the passage.
    title: Vec<&'a str>,
    passage: Vec<ListLine>,
    /// Text after the passage, which is the next one's title unless this one goes on.
    remark: Option<(ListLine, Vec<&'a str>)>,
    /// What to say if there turns out to be no game.
    doubt: Option<String>,
}

impl<'a> ListReader<'a> {
    fn take(&mut self, number: usize, text: &'a str, follows_gap: bool) {
        let links: Vec<Link> = text.split_whitespace().filter_map(|word| link::read(word, self.options)).collect();
        let has_link = !links.is_empty();
        for link in links {
            match link {
                Link::Game(game) => {
                    self.end_passage();
                    self.games.push(game.map_err(|error| error.at(format_args!("line {number}"))));
                }
                Link::Elsewhere(advice) => self.doubt = Some(advice),
            }
        }
        let line = ListLine { number, follows_gap, tokens: line::tokens(text) };
        let has_play = line.tokens().iter().any(|token| matches!(token, Token::Move(_) | Token::End(_)));
        match &line.tokens {
            _ if has_link || text.starts_with('#') && line.first_number().is_none() => {}
            // A rule of dashes, or a number that was wrapped away from its move.
            Ok(tokens) if !has_play && (tokens.is_empty() || !self.passage.is_empty() && tokens.len() == 1) => {}
            Ok(_) if has_play && (line.moves().next().is_some() || !self.passage.is_empty()) => self.take_moves(line),
            Err(_) if line::is_meant_as_moves(text) => self.take_moves(line),
            _ => self.take_text(line, text),
        }
    }

    fn take_text(&mut self, line: ListLine, text: &'a str) {
        if let Err((_, word)) = &line.tokens {
            let (formats, number) = ("not a game in any format that can be read", line.number);
            self.doubt.get_or_insert_with(|| format!("{formats}: line {number}: {word:?} is not a point"));
        }
        if self.passage.is_empty() { &mut self.title } else { &mut self.remark.get_or_insert((line, Vec::new())).1 }
            .push(text);
    }

    fn take_moves(&mut self, line: ListLine) {
        let played = || self.passage.iter().flat_map(ListLine::moves);
        let goes_on = line.moves().next().is_none() && line.tokens.is_ok()
            || line.first_number().is_some_and(|number| number > 1);
        // `1... i9` numbers White's first move.
        let starts_afresh = line.first_number() == Some(1) && played().nth(1).is_some();
        match self.remark.take() {
            Some(_) if goes_on => {}
            Some((first, title)) if starts_afresh || first.follows_gap || !self.title.is_empty() => {
                self.end_passage();
                self.title = title;
            }
            // Text in the midst of bare moves may be a move that was mistyped.
            Some((first, _)) => self.passage.push(first),
            None if starts_afresh => self.end_passage(),
            None => {}
        }
        let is_last = matches!(line.tokens().last(), Some(Token::End(_)));
        match self.passage.last_mut() {
            // A result on a line of its own belongs to the moves above it.
            Some(ListLine { tokens: Ok(tokens), .. }) if is_last && line.moves().next().is_none() => {
                tokens.extend(line.tokens())
            }
            _ => self.passage.push(line),
        }
        if is_last {
            self.end_passage();
        }
    }

    fn end_passage(&mut self) {
        self.remark = None;
        if self.passage.is_empty() {
            return;
        }
        let (passage, title) = (std::mem::take(&mut self.passage), std::mem::take(&mut self.title).join(" "));
        let title = &title[..title.floor_char_boundary(1_000)];
        let size = self.options.size.unwrap_or(Size::STANDARD);
        let games = if self.is_openings && !is_numbered(&passage) {
            passage.chunks(1).map(Ok).collect()
        } else {
            part(&passage)
        };
        self.games.extend(games.into_iter().take(MAX_GAMES + 1).map(|lines| game(lines?, title, size)));
    }
}
