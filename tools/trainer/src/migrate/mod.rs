//! What `trainer migrate` needs of the board, to convert the files of earlier releases.

pub mod answers;
pub mod lines;
