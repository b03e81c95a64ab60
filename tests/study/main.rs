//! Tests of the study commands through the real binary, in one program so that they link once.

mod advise;
mod analyze;
mod database;
mod inputs;
mod ladder;
mod live_game;
mod opening_rules;
mod openings;
mod play;
mod puzzles;
mod review;
mod run;
mod solve;
