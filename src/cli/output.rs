//! The files that a command writes.

use std::path::Path;

use anyhow::{Error, anyhow};

use pentad::format::{Output, OutputError, OutputKind};

#[derive(clap::Args)]
pub struct ForceArg {
    /// Replace a file that is not an earlier output of this kind
    #[arg(long)]
    force: bool,
}

impl ForceArg {
    pub fn output<'a>(&self, path: &'a Path, kind: OutputKind) -> Output<'a> {
        Output { path, kind, force: self.force }
    }
}

/// The error with the file's name, and the way round it if there is one.
pub fn refusal(output: Output, error: OutputError) -> Error {
    let advice =
        if matches!(error, OutputError::Taken(_)) { ": name another file, or replace it with --force" } else { "" };
    anyhow!("cannot write {}: {error}{advice}", output.path.display())
}
