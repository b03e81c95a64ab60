//! The openings of a match.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use pentad::{Point, Size, Symmetry, format};
use serde::Serializer;

use crate::Variant;

/// The first moves of a game, Black's first.
pub type OpeningMoves = Vec<Point>;

/// Reads a file of up to 16 MiB with one opening a line, in pos form (`h8i9`) or offset form
/// (`0,0, 1,1`). Each must be legal in `variant` and leave the game unfinished.
pub fn read_openings(path: impl AsRef<Path>, variant: Variant) -> Result<Vec<OpeningMoves>> {
    let read = || anyhow::Ok(format::read_openings(File::open(&path)?, &variant.empty_board())?);
    read().with_context(|| path.as_ref().display().to_string())
}

/// `opening` under one of the board's symmetries. Number 0 changes nothing, and the numbers wrap.
pub(crate) fn turned(opening: &[Point], size: Size, number: usize) -> OpeningMoves {
    let symmetries: Vec<_> = Symmetry::of_board(size).collect();
    opening.iter().filter_map(|&point| symmetries[number % symmetries.len()].image(point)).collect()
}

/// Stands in for the openings in the saved settings, where they only need to be told apart.
pub(crate) fn fingerprint<S: Serializer>(openings: &[OpeningMoves], serializer: S) -> Result<S::Ok, S::Error> {
    let mut hasher = crc32fast::Hasher::new();
    for opening in openings {
        hasher.update((format::pos(opening) + "\n").as_bytes());
    }
    serializer.collect_str(&format_args!("{} with CRC {:08x}", openings.len(), hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symmetries_come_in_the_order_that_journals_rely_on() {
        let images = |width, height| {
            let opening = Point::parse_list("a2").unwrap();
            (0..9)
                .map(|number| format::pos(&turned(&opening, Size::new(width, height).unwrap(), number)))
                .collect::<String>()
        };
        assert_eq!(images(15, 15), "a2o2a14o14b1b15n1n15a2");
        assert_eq!(images(20, 7), "a2t2a6t6a2t2a6t6a2");
    }
}
