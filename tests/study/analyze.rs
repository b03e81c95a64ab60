//! `analyze`.
