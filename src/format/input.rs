//! Which format a file is in, and what the readers share.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::{Replay, list, piskvork, sgf, yixin};
use crate::{Rule, Size};

const MAX_MIB: u64 = 64;
pub(super) const MAX_GAMES: usize = 10_000;

/// The rule and the size for a file that does not store them.
#[derive(Clone, Copy)]
pub struct Assumed {
    pub rule: Rule,
    /// With none, each format has its usual size.
    pub size: Option<Size>,
}

impl Assumed {
    /// The rule that a file gives by our name, by a league's name or by its number in the protocol.
    pub(super) fn rule_or(self, name: &str) -> Rule {
        let name = name.trim().to_lowercase();
        let family = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        name.parse().unwrap_or(match (name.as_str(), family) {
            ("0", _) | (_, "freestyle" | "fastgame") => Rule::Freestyle,
            ("1", _) | (_, "standard") => Rule::Standard,
            ("4", _) | (_, "renju") => Rule::Renju,
            ("9", _) => Rule::Caro5,
            // The name alone does not say which caro it is.
            (_, "caro") if self.rule.is_caro() => self.rule,
            ("8", _) | (_, "caro") => Rule::Caro6,
            _ => self.rule,
        })
    }
}

/// The games in `file`, whose name is `path`. One that is damaged leaves the others whole.
pub fn read_games(file: impl Read, path: &Path, assumed: Assumed) -> Result<Vec<Result<Replay>>> {
    let mut bytes = Vec::new();
    file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_MIB << 20, "the file is larger than the limit of {MAX_MIB} MiB");
    let (text, ..) = UTF_8.decode(&bytes);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    // Yixin's binary files share their extension with lists of openings.
    if extension == "pos" && !list::is_likely(&text) {
        return Ok(vec![yixin::pos(&bytes, assumed)]);
    }
    ensure!(!text.contains('\0'), "not text: expected UTF-8, or UTF-16 with a byte-order mark");

    let first = lines(&text).next().map_or("", |(_, line)| line);
    let games = match extension.to_str() {
        _ if piskvork::is_header(first) => vec![piskvork::psq(&text, assumed)],
        _ if first.starts_with('(') && extension != "rec" || extension == "sgf" => match Encoding::for_bom(&bytes) {
            Some(_) => sgf::read(text.as_bytes(), Some(UTF_8), assumed)?,
            None => sgf::read(&bytes, None, assumed)?,
        },
        Some("psq") => vec![piskvork::psq(&text, assumed)],
        Some("rec") => vec![piskvork::rec(&text, assumed)],
        _ if first.parse::<u8>().is_ok() || extension == "sav" => vec![yixin::sav(&text, assumed)],
        _ => list::read(&text, assumed)?,
    };
    ensure!(!games.is_empty(), "the file holds no game");
    Ok(games)
}

/// The lines that are not empty, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(str::trim)).filter(|(_, line)| !line.is_empty())
}
