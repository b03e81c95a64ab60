//! The journal: a line of settings and then a line for each game, and both again whenever the match is extended.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::schedule::{Layout, Schedule};
use crate::{GameRecord, Match};

pub const NAME: &str = "journal.jsonl";
pub const START: &str = r#"{"format":"#;
/// The version of the journal, and of the schedule that its game indices refer to.
const FORMAT: u64 = 3;

pub struct Journal {
    /// Locked, which keeps a second arena out.
    file: File,
    /// The settings of the last game.
    saved: Option<Value>,
    /// The settings of the next. They are written with it, so until then a mistyped command can be corrected.
    current: Value,
    /// Each game, with its line's number and the schedule that it was played in.
    games: Vec<(usize, Layout, GameRecord)>,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(folder.join(NAME))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another arena is using it"),
            locked => locked?,
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;

        let mut journal = Self { file, saved: None, current: Value::Null, games: Vec::new() };
        let (mut length, mut kept) = (0, 0);
        // A power cut can leave half a line at the end.
        for (number, line) in
            (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")))
        {
            length += line.len() as u64;
            let value: Value = serde_json::from_slice(line).with_context(|| damaged(number))?;
            if value.get("format").is_some() {
                journal.current = upgraded(value)?;
            } else {
                let layout = Layout::of(&journal.current).with_context(|| damaged(number))?;
                journal.games.push((number, layout, serde_json::from_value(value).with_context(|| damaged(number))?));
                (journal.saved, kept) = (Some(journal.current.clone()), length);
            }
        }
        journal.file.set_len(kept)?;
        journal.file.seek(SeekFrom::End(0))?;
        Ok(journal)
    }

    /// The match as it goes on: a tolerance that is not given stays what it was. Fails if `settings` do not extend it.
    pub fn adopt(&mut self, settings: &Match) -> Result<Match> {
        let mut settings = settings.clone();
        for (index, engine) in settings.engines.iter_mut().enumerate() {
            let saved = self.saved.as_ref().and_then(|saved| saved["engines"][index]["limits"]["tolerance"].as_str());
            let saved = saved.and_then(|text| humantime::parse_duration(text).ok());
            engine.limits.tolerance = engine.limits.tolerance.or(saved).or(Some(engine.limits.tolerance()));
        }
        self.current = described(&settings)?;
        if let Some(saved) = &self.saved {
            let mut comparable = self.current.clone();
            comparable["games"] = saved["games"].clone();
            if let (Some(engines), Some(before)) = (comparable["engines"].as_array_mut(), saved["engines"].as_array()) {
                ensure!(engines.len() >= before.len(), "it holds a match of {} engines: give them all", before.len());
                engines.truncate(before.len());
            }
            if let Some(change) = difference("", saved, &comparable) {
                bail!(
                    "it holds a match with other settings ({change}): choose another folder, or only add games, and engines after the last"
                );
            }
        }
        Ok(settings)
    }

    /// The games so far, each with its index in `schedule`.
    pub fn take_games(&mut self, schedule: &Schedule) -> Result<Vec<GameRecord>> {
        let mut seen = HashSet::new();
        let renumber = |(number, layout, game): (usize, Layout, GameRecord)| {
            let index = schedule.index_of(game.index, layout).with_context(|| damaged(number))?;
            ensure!(seen.insert(index), "{}: it repeats a game", damaged(number));
            ensure!(index < schedule.games(), "it holds more games than --games {}", schedule.settings.games);
            Ok(GameRecord { index, ..game })
        };
        self.games.drain(..).map(renumber).collect()
    }

    pub fn append(&mut self, game: &GameRecord) -> Result<()> {
        let mut lines = String::new();
        if self.saved.as_ref() != Some(&self.current) {
            lines = json!({ "format": FORMAT, "settings": self.current }).to_string() + "\n";
            self.saved = Some(self.current.clone());
        }
        Ok(self.file.write_all((lines + &serde_json::to_string(game)? + "\n").as_bytes())?)
    }
}

fn damaged(line: usize) -> String {
    format!("line {line} of {NAME} is damaged")
}

/// The settings as they are saved. The checksums tell a rebuilt engine from the one that began the match.
fn described(settings: &Match) -> Result<Value> {
    let mut saved = serde_json::to_value(settings)?;
    for (index, engine) in settings.engines.iter().enumerate() {
        let program = fs::read(&engine.program).with_context(|| format!("cannot read {}", engine.program.display()))?;
        saved["engines"][index]["program"] = serde_json::to_value(path::absolute(&engine.program)?)?;
        saved["engines"][index]["program_checksum"] = json!(format!("{:08x}", crc32fast::hash(&program)));
    }
    Ok(saved)
}

/// The settings in a line of any format, as the current one has them.
fn upgraded(mut line: Value) -> Result<Value> {
    let format = line["format"].take();
    let (Some(number @ 1..=FORMAT), Value::Object(mut settings)) = (format.as_u64(), line["settings"].take()) else {
        bail!("{NAME} has format {format}, but this arena reads formats 1 to {FORMAT}");
    };
    if number < 3 {
        let is_swap2 = settings.remove("swap2") == Some(Value::Bool(true));
        settings.insert("opening".into(), json!(is_swap2.then_some("swap2")));
        settings.insert("adjudication".into(), serde_json::to_value(crate::Adjudication::default())?);
    }
    Ok(settings.into())
}

/// The first setting that differs, in words.
fn difference(name: &str, was: &Value, now: &Value) -> Option<String> {
    let within = |part: &str, was, now| difference(format!("{name} {part}").trim_start(), was, now);
    match (was, now) {
        (Value::Object(_), Value::Object(now)) => now.iter().find_map(|(key, now)| within(key, &was[key], now)),
        (Value::Array(was), Value::Array(now)) if was.len() == now.len() => {
            (0..now.len()).find_map(|i| within(&format!("#{}", i + 1), &was[i], &now[i]))
        }
        _ => (was != now).then(|| format!("{name} was {was} and is now {now}")),
    }
}
