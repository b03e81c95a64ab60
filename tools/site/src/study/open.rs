//! What was pasted or dropped, as a tree.

use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use pentad::format::{self, ReadOptions, Record, Replay};
use pentad::{Color, Rule, Size};
use serde::Deserialize;

use super::tree::Tree;
use crate::limits;
use crate::refusal::{Refusal, Result};

#[derive(Deserialize)]
pub struct Source {
    /// With neither this nor a file, the board is empty.
    #[serde(default)]
    text: String,
    file: Option<File>,
    /// For a game that does not store them.
    rule: Option<Rule>,
    size: Option<Size>,
    /// From 0.
    #[serde(default)]
    game: usize,
    /// Where to stand; else at the end of the main line.
    path: Option<Vec<usize>>,
    ply: Option<usize>,
}

#[derive(Deserialize)]
struct File {
    name: PathBuf,
    base64: String,
}

impl Source {
    /// An empty board that names no rule or size gets these.
    pub fn or_on(self, (rule, size): (Rule, Size)) -> Self {
        let is_empty = self.file.is_none() && self.text.trim().is_empty();
        if is_empty { Self { rule: self.rule.or(Some(rule)), size: self.size.or(Some(size)), ..self } } else { self }
    }

    /// Also returns a title for each game of the source.
    pub fn open(self) -> Result<(Tree, Vec<String>)> {
        let Self { rule, size, .. } = self;
        let options = ReadOptions { rule, size, max_mib: Some(limits::FILE_MIB), ..ReadOptions::default() };
        let mut records: Vec<_> = match &self.file {
            Some(File { name, base64 }) => {
                let bytes = BASE64_STANDARD.decode(base64)?;
                format::read(bytes.as_slice(), ReadOptions { name: Some(name), ..options })?.collect()
            }
            None if self.text.trim().is_empty() => vec![Ok(Record::new(size.unwrap_or(Size::STANDARD)))],
            None => format::read_text(&self.text, options)?.collect(),
        };
        let titles = records.iter().map(|record| record.as_ref().map_or("damaged".into(), title)).collect();
        if self.game >= records.len() {
            return Err(Refusal::invalid("there is no such game in it"));
        }
        // The rule is settled once, by the main line.
        let record = Replay::new(records.swap_remove(self.game)?, rule)?.record;
        let mut tree = Tree::new(record, self.path.unwrap_or_default())?;
        tree.go(self.ply.unwrap_or(usize::MAX));
        Ok((tree, titles))
    }
}

pub fn title(record: &Record) -> String {
    if Color::BOTH.into_iter().all(|color| record.player(color).is_empty()) {
        return record.info("GN");
    }
    let [black, white] = Color::BOTH
        .map(|color| Some(record.player(color)).filter(|name| !name.is_empty()).unwrap_or(color.to_string()));
    format!("{black} v {white}")
}
