//! Cuts a file down to the main line of each game, before the parser sees it.
//!
//! The parser holds a whole tree in memory, frees it by recursion, takes one encoding for all games,
//! and names no place in its errors. So the limits, the encodings and the places are kept here.

use std::mem;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::format::input::MAX_GAMES;

/// The limit on variations within variations, and on the nodes of a main line.
const MAX_DEPTH: usize = 2_000;
const MAX_MAIN_LINE_MIB: usize = 1;

#[derive(Default)]
pub struct MainLine<'a> {
    /// The line of the file on which the game starts.
    pub line: usize,
    /// Whether the game's last bracket was found.
    pub is_closed: bool,
    /// Each value, after the semicolons and the name that precede it.
    values: Vec<(String, &'a [u8])>,
}

impl MainLine<'_> {
    /// The nodes as text, in `encoding` or else in the one that the game declares. Values are decoded
    /// one by one, so that a damaged label cannot swallow the move after it.
    pub fn nodes(&self, encoding: Option<&'static Encoding>) -> String {
        let declared = self.values.iter().find(|(before, _)| before.trim_start_matches(';') == "CA");
        let declared = declared.and_then(|(_, label)| Encoding::for_label_no_replacement(label));
        let encoding = encoding.or(declared).unwrap_or(UTF_8).output_encoding();
        self.values.iter().map(|(before, value)| format!("{before}[{}]", encoding.decode(value).0)).collect()
    }
}

/// The main line of a game is all that precedes its first closing bracket.
pub fn main_lines(mut rest: &[u8]) -> Result<Vec<MainLine<'_>>> {
    let (mut games, mut game, mut before) = (Vec::new(), MainLine::default(), String::new());
    let (mut line, mut depth, mut nodes, mut main_start) = (1, 0, 0, None);
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match byte {
            b'\n' => line += 1,
            b'(' if depth > 0 => depth += 1,
            b'(' if matches!(rest.trim_ascii_start().first(), Some(b';' | b'(')) => {
                ensure!(games.len() < MAX_GAMES, "the file has more than the limit of {MAX_GAMES} games");
                (game.line, depth, nodes, main_start) = (line, 1, 0, Some(rest.len()));
            }
            _ if depth == 0 => {}
            b')' => {
                (depth, main_start) = (depth - 1, None);
                before.clear();
                games.extend((depth == 0).then(|| MainLine { is_closed: true, ..mem::take(&mut game) }));
            }
            b'[' => {
                let value;
                (value, rest) = split_value(rest);
                line += value.iter().filter(|&&byte| byte == b'\n').count();
                game.values.extend(main_start.map(|_| (capitalised(mem::take(&mut before)), value)));
            }
            _ if main_start.is_none() || byte.is_ascii_whitespace() => {}
            _ => {
                nodes += usize::from(byte == b';');
                before.push(byte.into());
            }
        }
        ensure!(depth.max(nodes) <= MAX_DEPTH, "line {line}: the nesting is deeper than the limit of {MAX_DEPTH}");
        let is_small = main_start.is_none_or(|start| start - rest.len() <= MAX_MAIN_LINE_MIB << 20);
        ensure!(is_small, "line {line}: the main line is longer than the limit of {MAX_MAIN_LINE_MIB} MiB");
    }
    games.extend((depth > 0).then_some(game));
    Ok(games)
}

/// What precedes the closing bracket, and what follows it.
fn split_value(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while let Some(&byte) = bytes.get(end) {
        match byte {
            b']' => return (&bytes[..end], &bytes[end + 1..]),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    (bytes, &[])
}

/// Old files write `SiZe` for `SZ`, so only a name with no capitals at all is raised.
fn capitalised(name: String) -> String {
    if name.contains(|c: char| c.is_ascii_uppercase()) { name } else { name.to_ascii_uppercase() }
}
