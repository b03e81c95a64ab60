//! Even openings, and the choices that the opening rules ask for.
//!
//! A choice is many small searches that together keep within the [`Limits`](crate::Limits) of one
//! move. With no limit of time or nodes it takes a few seconds. It is legal however little time it has.

mod balance;
mod candidates;
mod deal;
mod judge;
pub mod soosyrv;
pub mod swap2;
#[cfg(test)]
mod tests;

pub use balance::{balance_one, balance_two};
pub use deal::{Dealer, Opening, shipped};
