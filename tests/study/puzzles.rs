//! `puzzles`.
