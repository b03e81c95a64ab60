//! Tests of the library and of the binary, in one program so that they link once.

mod analysis;
mod bad_input;
mod board;
mod client;
mod command_line;
mod managers;
mod network;
mod positions;
mod proofs;
mod protocol;
mod rules;
mod search;
mod strength;
mod swaps;
mod table;
mod yixin;
