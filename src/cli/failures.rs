//! Errors that are told at once, and that stop nothing but the exit with success.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::words::printable;

#[derive(Default)]
pub struct Failures(usize);

impl Failures {
    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        let tell = |error| {
            self.0 += 1;
            // With no stderr there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
        };
        result.map_err(tell).ok()
    }

    pub fn check(&self, summary: &'static str) -> Result<()> {
        ensure!(self.0 == 0, summary);
        Ok(())
    }
}
