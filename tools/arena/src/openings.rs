//! Opening files, and the symmetries that make them last longer.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentad::{Point, Size};
use serde::Serializer;

use crate::Variant;

const MAX_FILE_MIB: u64 = 16;

/// The first moves of a game, Black's first.
pub type Opening = Vec<Point>;

/// Reads a file of up to 16 MiB with one opening a line, in pos form (`h8i9`) or offset form
/// (`0,0, 1,1`). Each must be legal in `variant` and leave the game unfinished.
pub fn read_openings(path: impl AsRef<Path>, variant: Variant) -> Result<Vec<Opening>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(&path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_MIB << 20, "the file is larger than {MAX_FILE_MIB} MiB");
        parse(&bytes, variant)
    };
    read().with_context(|| path.as_ref().display().to_string())
}

fn parse(bytes: &[u8], variant: Variant) -> Result<Vec<Opening>> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim);
    let openings = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.is_empty())
        .map(|(number, line)| parse_line(line, variant).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "the file holds no opening");
    Ok(openings)
}

fn parse_line(line: &str, variant: Variant) -> Result<Opening> {
    let is_pos = line.starts_with(char::is_alphabetic);
    let opening = if is_pos { Point::parse_list(line)? } else { parse_offsets(line, variant.size)? };
    ensure!(!opening.is_empty(), "there is no move");
    variant.set_up(&opening)?;
    Ok(opening)
}

fn parse_offsets(line: &str, size: Size) -> Result<Opening> {
    let numbers = line
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .map(|word| {
            word.parse().ok().with_context(|| format!("\"{:.40}\" is not an offset", word.escape_debug().to_string()))
        })
        .collect::<Result<Vec<isize>>>()?;
    let (pairs, rest) = numbers.as_chunks();
    ensure!(rest.is_empty(), "offsets come in pairs, but there are {} numbers", numbers.len());
    let point =
        |dx, dy| Point::new((size.width() / 2).checked_add_signed(dx)?, (size.height() / 2).checked_add_signed(dy)?);
    let on_board = |&[dx, dy]: &[isize; 2]| {
        point(dx, dy)
            .filter(|&point| size.contains(point))
            .with_context(|| format!("{dx},{dy} is off the {size} board"))
    };
    pairs.iter().map(on_board).collect()
}

/// How many symmetries a board has: a rectangle cannot be transposed.
pub(crate) fn symmetries(size: Size) -> usize {
    if size.width() == size.height() { 8 } else { 4 }
}

/// The image of `opening` under a symmetry. Symmetry 0 is the identity, and the numbers wrap.
pub(crate) fn transform(opening: &Opening, size: Size, symmetry: usize) -> Opening {
    let has = |bit| (symmetry % symmetries(size)) & bit != 0;
    let image = |point: &Point| {
        let x = if has(1) { size.width() - 1 - point.x() } else { point.x() };
        let y = if has(2) { size.height() - 1 - point.y() } else { point.y() };
        if has(4) { Point::new(y, x) } else { Point::new(x, y) }
    };
    opening.iter().filter_map(image).collect()
}

/// Stands in for the openings in the saved settings, where they only need to be told apart.
pub(crate) fn fingerprint<S: Serializer>(openings: &[Opening], serializer: S) -> Result<S::Ok, S::Error> {
    let mut hasher = crc32fast::Hasher::new();
    for opening in openings {
        opening.iter().for_each(|point| hasher.update(point.to_string().as_bytes()));
        hasher.update(b"\n");
    }
    serializer.collect_str(&format_args!("{} with CRC {:08x}", openings.len(), hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use pentad::Rule;

    use super::*;

    fn renju(width: usize, height: usize) -> Variant {
        Variant { rule: Rule::Renju, size: Size::new(width, height).unwrap(), draw_at: None }
    }

    fn points(text: &str) -> Opening {
        Point::parse_list(text).unwrap()
    }

    #[test]
    fn a_file_reads_the_same_however_it_is_saved() {
        let marked = "\u{feff}H8 I7\r\n\r\n a1 \r\n";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            &b"h8i7\na1"[..],
            b"h8i7\ra1\r",
            b"0,0, 1,-1\n-7,-7\n",
            b"0,0,1,-1,\n\t-7 -7",
            marked.as_bytes(),
            &little,
            &big,
        ] {
            assert_eq!(parse(bytes, renju(15, 15)).unwrap(), [points("h8i7"), points("a1")], "{bytes:?}");
        }
    }

    #[test]
    fn offsets_count_from_the_centre_of_a_rectangle() {
        assert_eq!(parse(b"0,0, -10,3", renju(20, 7)).unwrap(), [points("k4a7")]);
    }

    #[test]
    fn a_bad_line_is_refused_with_its_number_and_cause() {
        for (text, error) in [
            ("h8\r\n\r\nh8h8", "line 3: move 2: h8 is taken"),
            ("p1", "line 1: move 1: p1 is off the board"),
            ("g8a1i8a3h7a5h9a7h8", "line 1: move 9: h8 is forbidden for Black"),
            ("a1a9b1b9c1c9d1d9e1", "line 1: the opening ends the game"),
            ("0,0, -8,0", "line 1: -8,0 is off the 15x15 board"),
            ("0,0, 1", "line 1: offsets come in pairs, but there are 3 numbers"),
            ("0,x", "line 1: \"x\" is not an offset"),
            (",", "line 1: there is no move"),
            (" \n", "the file holds no opening"),
        ] {
            assert_eq!(format!("{:#}", parse(text.as_bytes(), renju(15, 15)).unwrap_err()), error);
        }
    }

    #[test]
    fn each_symmetry_gives_another_legal_opening() {
        for (variant, count) in [(renju(15, 15), 8), (renju(20, 7), 4)] {
            let images: HashSet<_> =
                (0..16).map(|symmetry| transform(&points("a2c3"), variant.size, symmetry)).collect();
            assert_eq!(images.len(), count);
            assert!(images.iter().all(|image| variant.set_up(image).unwrap().moves().len() == 2));
        }
    }
}
