//! The output folder. The journal is its truth: the other files are made from it again on resuming.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use crate::schedule::Schedule;
use crate::{GameRecord, Match, Summary, sgf};

/// The version of the journal, and of the schedule that its game indices refer to.
const FORMAT: u64 = 2;
const JOURNAL: &str = "journal.jsonl";
const GAMES: &str = "games.sgf";
const SUMMARY: &str = "summary.json";

pub struct Folder<'a> {
    settings: &'a Match,
    /// Locked, which keeps a second arena out.
    journal: File,
    games: File,
}

impl<'a> Folder<'a> {
    /// Opens or makes the folder, and returns it with the games it already holds.
    pub fn open(schedule: &Schedule<'a>) -> Result<(Self, Vec<GameRecord>)> {
        let settings = schedule.settings;
        let path = &settings.folder;
        fs::create_dir_all(path)?;
        if !path.join(JOURNAL).exists() {
            for name in [GAMES, SUMMARY] {
                ensure!(!path.join(name).exists(), "it holds a {name} but no {JOURNAL}: choose another folder");
            }
        }
        for (name, starts) in
            [(JOURNAL, &[r#"{"format":"#][..]), (GAMES, sgf::STARTS), (SUMMARY, &["{\n  \"format\":"])]
        {
            ensure!(
                is_ours(&path.join(name), starts)?,
                "its {name} is not one that the arena wrote: move it, or choose another folder"
            );
        }
        let mut journal =
            File::options().read(true).write(true).create(true).truncate(false).open(path.join(JOURNAL))?;
        match journal.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another arena is using it"),
            locked => locked?,
        }

        let mut bytes = Vec::new();
        journal.read_to_end(&mut bytes)?;
        // A power cut can leave half a line at the end.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let header = header(settings)?;
        let played = read_journal(&String::from_utf8_lossy(&bytes), &header, schedule.games())?;
        // Without a game there is nothing to protect, so a mistyped command can be corrected.
        let kept = if played.is_empty() { 0 } else { bytes.len() as u64 };
        journal.set_len(kept)?;
        journal.seek(SeekFrom::End(0))?;
        if played.is_empty() {
            append_line(&mut journal, &header)?;
        }

        let mut games = File::create(path.join(GAMES))?;
        for game in &played {
            sgf::append(&mut games, game, settings.variant)?;
        }
        Ok((Self { settings, journal, games }, played))
    }

    pub fn save_game(&mut self, game: &GameRecord) -> Result<()> {
        append_line(&mut self.journal, game)?;
        Ok(sgf::append(&mut self.games, game, self.settings.variant)?)
    }

    /// Replaces the summary in one step, so that a reader never sees half of it.
    pub fn save_summary(&self, summary: &Summary) -> Result<()> {
        let folder = &self.settings.folder;
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all((serde_json::to_string_pretty(summary)? + "\n").as_bytes())?;
        draft.persist(folder.join(SUMMARY))?;
        Ok(())
    }
}

/// Whether the file is missing, or begins as ours do as far as it goes.
fn is_ours(path: &Path, starts: &[&str]) -> Result<bool> {
    let mut found = Vec::new();
    if path.exists() {
        File::open(path)?.take(64).read_to_end(&mut found)?;
    }
    Ok(starts.iter().any(|start| start.bytes().zip(&found).all(|(ours, &byte)| ours == byte)))
}

fn append_line(file: &mut File, value: &impl Serialize) -> Result<()> {
    Ok(file.write_all((serde_json::to_string(value)? + "\n").as_bytes())?)
}

/// The journal's first line. The checksums tell a rebuilt engine from the one that began the match.
fn header(settings: &Match) -> Result<Value> {
    let mut saved = serde_json::to_value(settings)?;
    for (index, engine) in settings.engines.iter().enumerate() {
        let program = fs::read(&engine.program).with_context(|| format!("cannot read {}", engine.program.display()))?;
        saved["engines"][index]["program"] = serde_json::to_value(path::absolute(&engine.program)?)?;
        saved["engines"][index]["program_checksum"] = json!(format!("{:08x}", crc32fast::hash(&program)));
    }
    Ok(json!({ "format": FORMAT, "settings": saved }))
}

fn read_journal(text: &str, header: &Value, planned: usize) -> Result<Vec<GameRecord>> {
    let mut lines = text.lines().peekable();
    let Some(first) = lines.next() else { return Ok(Vec::new()) };
    let mut saved: Value = serde_json::from_str(first).with_context(|| format!("line 1 of {JOURNAL} is damaged"))?;
    match (saved["format"].as_u64(), saved.get_mut("settings")) {
        (Some(FORMAT), _) => {}
        // Format 1 lacks only this setting.
        (Some(1), Some(Value::Object(settings))) => _ = settings.insert("swap2".into(), false.into()),
        _ => bail!("{JOURNAL} has format {}, but this arena reads formats 1 to {FORMAT}", saved["format"]),
    }
    if lines.peek().is_some()
        && let Some(change) = difference("", &saved["settings"], &header["settings"])
    {
        bail!("it holds a match with other settings ({change}): choose another folder");
    }

    let mut seen = HashSet::new();
    let mut read_game = |line| {
        let game: GameRecord = serde_json::from_str(line)?;
        ensure!(game.index < planned && seen.insert(game.index), "index {} is repeated or out of range", game.index);
        Ok(game)
    };
    (2..)
        .zip(lines)
        .map(|(number, line)| read_game(line).with_context(|| format!("line {number} of {JOURNAL} is damaged")))
        .collect()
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
