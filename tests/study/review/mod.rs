//! `review`.

mod formats;
mod outputs;
mod reading;
mod verdicts;

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::run;

/// Black has five in the eighth row.
const BLACK_WINS: &str = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }
}

/// The arguments of a review whose scores do not matter.
fn quick<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["review", "--nodes", "1"], arguments].concat()
}

/// The games of a file, less its name.
fn read(name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let folder = Folder::new();
    let mut games = run::json(&quick(&[&[folder.file(name, content).as_str()], options].concat()));
    games.as_array_mut().unwrap().iter_mut().for_each(|game| game["file"] = Value::Null);
    games
}

fn moves(game: &Value) -> String {
    let labels: Vec<_> =
        game["moves"].as_array().unwrap().iter().map(|entry| entry["move"].as_str().unwrap()).collect();
    labels.join(" ")
}
