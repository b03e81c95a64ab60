//! Puzzles that are the same on every machine and in every release.
