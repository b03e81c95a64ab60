//! Yixin-Board's database: its commands, and what they do.

mod book;
pub mod command;
mod files;
mod keeper;
mod replies;

pub use book::{Book, Consultation};
pub use keeper::Keeper;
