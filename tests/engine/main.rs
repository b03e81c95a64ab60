//! Tests of the library and of the binary, in one program so that they link once.
//!
//! Those that look inside need the `unstable` feature, which `cargo test --workspace` switches on.
#![cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "some helpers serve only those"))]

mod analysis;
mod bad_input;
#[cfg(feature = "unstable")]
mod board;
mod client;
mod command_line;
mod database;
mod managers;
#[cfg(feature = "unstable")]
mod network;
mod positions;
#[cfg(feature = "unstable")]
mod proofs;
mod protocol;
#[cfg(feature = "unstable")]
mod rules;
mod search;
mod strength;
mod swaps;
mod table;
mod yixin;
