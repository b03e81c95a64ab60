//! `openings`.
