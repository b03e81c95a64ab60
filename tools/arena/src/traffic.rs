//! The log of what an engine is told and says.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

/// Keeps an engine that floods its output from filling the disk.
const MAX_LINES_PER_COMMAND: usize = 1000;

pub struct TrafficLog {
    file: File,
    lines_since_command: AtomicUsize,
}

impl TrafficLog {
    pub fn open(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(Self { file: File::options().create(true).append(true).open(path)?, lines_since_command: 0.into() })
    }

    pub fn sent(&self, commands: &str) {
        self.lines_since_command.store(0, Relaxed);
        commands.lines().for_each(|line| self.write('>', line));
    }

    pub fn received(&self, line: &str) {
        match self.lines_since_command.fetch_add(1, Relaxed) {
            ..MAX_LINES_PER_COMMAND => self.write('<', line),
            MAX_LINES_PER_COMMAND => self.write('#', "further lines are left out until the next command"),
            _ => {}
        }
    }

    fn write(&self, mark: char, line: &str) {
        let entry = format!("{} {mark} {line}\n", humantime::format_rfc3339_millis(SystemTime::now()));
        // A failing log is no reason to spoil a game.
        _ = (&self.file).write_all(entry.as_bytes());
    }
}
