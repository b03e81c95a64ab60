//! Matches between piskvork engines.
fn main() {}
