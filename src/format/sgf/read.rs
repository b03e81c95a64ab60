//! The games of an SGF file, each in its own encoding.

use super::parser::Parser;
use super::values::parse_move;
use crate::Size;
use crate::format::error::{ReadError, Result, excerpt};
use crate::format::{Encoding, Move, ReadOptions, Record, text};

/// What the writer says afresh.
const REWRITTEN: [&str; 4] = ["FF", "CA", "AP", "SZ"];

pub fn is_in(text: &str) -> bool {
    next_game(text.as_bytes()).is_some()
}

/// `encoding` overrides those that the games declare. Text outside the games is skipped.
pub fn read(
    mut rest: &[u8],
    encoding: Option<&'static Encoding>,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record>> {
    let (mut line, mut nodes, mut detected, size) = (1, 0, None, options.size);
    let count_lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
    (1..).map_while(move |number| {
        let (skipped, game) = rest.split_at(next_game(rest)?);
        line += count_lines(skipped);
        let label = encoding.is_none().then(|| declared_label(game)).flatten().unwrap_or_default();
        let encoding = encoding
            .or_else(|| text::declared(label))
            .unwrap_or_else(|| *detected.get_or_insert_with(|| text::detect(game)));
        let mut parser = Parser::new(&mut nodes);
        let length = feed(&mut parser, game, encoding, label.trim_ascii().eq_ignore_ascii_case(b"gb2312"));
        let record = parser.finish().and_then(|record| on_its_board(record, size));
        let record = record.map_err(|error| error.at(format_args!("game {number}, which starts on line {line}")));
        line += count_lines(&game[..length]);
        rest = &game[length..];
        Some(record)
    })
}

/// Where the next game starts. A bracket in prose, or a smile, is not followed by a node.
fn next_game(bytes: &[u8]) -> Option<usize> {
    let starts_game = |at: usize| {
        let Some(node) = bytes[at + 1..].trim_ascii_start().strip_prefix(b";") else { return false };
        let node = node.trim_ascii_start();
        let name = node.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        match node[name..].trim_ascii_start().first() {
            Some(b'[') => name > 0,
            Some(b';' | b'(' | b')') => name == 0,
            _ => false,
        }
    };
    (0..bytes.len()).find(|&at| bytes[at] == b'(' && starts_game(at))
}

/// The value of `CA`, which has to be found before the game can be decoded.
fn declared_label(game: &[u8]) -> Option<&[u8]> {
    let before_branch = &game[..next_game(&game[1..]).map_or(game.len(), |next| next + 1)];
    let is_name = |bytes: &[u8]| {
        (matches!(bytes[0], b']' | b';') || bytes[0].is_ascii_whitespace()) && bytes[1..].eq_ignore_ascii_case(b"CA[")
    };
    before_branch[before_branch.windows(4).position(is_name)? + 4..].split(|&byte| byte == b']').next()
}

/// Decodes and parses up to the game's closing bracket, and returns the number of bytes taken.
///
/// A round bracket is no part of a character in any encoding, so the text can be decoded from one to the next. In
/// GB2312 a square one is not either. Real files have labels that were cut in mid-character, and the decoder, which is
/// that of the wider GBK, would take the bracket for the missing half.
fn feed(parser: &mut Parser, game: &[u8], encoding: &'static Encoding, is_gb2312: bool) -> usize {
    let mut start = 0;
    for (at, &byte) in game.iter().enumerate() {
        if byte == b')' || is_gb2312 && byte == b']' && game[at - 1] > 0xa0 {
            text::decode_part(&game[start..at], encoding).chars().chain([byte.into()]).for_each(|c| parser.feed(c));
            start = at + 1;
            if parser.is_closed() {
                return start;
            }
        }
    }
    text::decode_part(&game[start..], encoding).chars().for_each(|c| parser.feed(c));
    game.len()
}

/// Gives the record its size, and with that its points.
fn on_its_board(mut record: Record, given: Option<Size>) -> Result<Record> {
    let written = record.info("SZ");
    let (width, height) = written.split_once([':', 'x', 'X']).unwrap_or((&written, &written));
    let size = match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Size::new(width, height)?,
        _ if written.is_empty() => given.unwrap_or(Size::STANDARD),
        _ => return Err(ReadError::invalid(format!("cannot read the size {:?}", excerpt(&written)))),
    };
    for node in record.resize(size) {
        node.properties.retain(|property| !REWRITTEN.contains(&property.name.as_str()));
        if let Some((_, next)) = &mut node.play
            && let Move::Unreadable(value) = next
        {
            *next = parse_move(size, value);
        }
    }
    Ok(record)
}
