//! The lists of openings that match managers read: one a line, Black first, as `h8i9` or as offsets from the centre.

use std::io::Read;

use super::error::{ReadError, Result, excerpt, require};
use super::text;
use crate::game::{Game, Point, Size};

const MAX_MIB: u64 = 16;

/// Moves in pos form, such as `h8i9j7`, which [`Point::parse_list`] reads.
pub fn pos(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}

/// A game's moves as columns and rows from the centre, such as `0,0, 1,1`. They name the same points to a manager as
/// [`pos`] does.
pub fn offsets(game: &Game) -> String {
    let from_centre =
        |point: Point, axis: fn(Point) -> usize| axis(point) as isize - axis(game.size().centre()) as isize;
    let offset = |&point: &Point| format!("{},{}", from_centre(point, Point::x), from_centre(point, Point::y));
    game.moves().iter().map(offset).collect::<Vec<_>>().join(", ")
}

/// Reads up to 16 MiB of openings in either form. Each must be legal from `start`, and leave the game unfinished.
///
/// ```
/// use pentad::{Game, Rule, Size, format};
///
/// let openings = format::read_openings("h8i9\n0,0, 1,-1".as_bytes(), &Game::new(Rule::Renju, Size::STANDARD))?;
/// assert_eq!(format::pos(&openings[1]), "h8i7");
/// # Ok::<(), format::ReadError>(())
/// ```
pub fn read_openings(input: impl Read, start: &Game) -> Result<Vec<Vec<Point>>> {
    let mut bytes = Vec::new();
    input.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
    require!(bytes.len() as u64 <= MAX_MIB << 20, "the file is larger than {MAX_MIB} MiB");
    let read = |(number, line)| opening(line, start).map_err(|error| error.at(format_args!("line {number}")));
    let openings: Vec<_> = text::lines(&text::decode(&bytes, encoding_rs::UTF_8)).map(read).collect::<Result<_>>()?;
    require!(!openings.is_empty(), "the file holds no opening");
    Ok(openings)
}

fn opening(line: &str, start: &Game) -> Result<Vec<Point>> {
    let moves = match line.starts_with(char::is_alphabetic) {
        true => Point::parse_list(line).map_err(ReadError::invalid)?,
        false => parse_offsets(line, start.size())?,
    };
    require!(!moves.is_empty(), "there is no move");
    let mut game = start.clone();
    for (number, &point) in (1..).zip(&moves) {
        game.play(point).map_err(|why| ReadError::invalid(format_args!("move {number}: {why}")))?;
    }
    require!(game.outcome().is_none(), "the opening ends the game");
    Ok(moves)
}

fn parse_offsets(line: &str, size: Size) -> Result<Vec<Point>> {
    let number =
        |word: &str| word.parse().map_err(|_| ReadError::invalid(format_args!("{:?} is not an offset", excerpt(word))));
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers: Vec<isize> = words.map(number).collect::<Result<_>>()?;
    let (pairs, rest) = numbers.as_chunks();
    require!(rest.is_empty(), "offsets come in pairs, but there are {} numbers", numbers.len());
    let centre = size.centre();
    let point = |dx, dy| Point::new(centre.x().checked_add_signed(dx)?, centre.y().checked_add_signed(dy)?);
    let on_board = |&[dx, dy]: &[isize; 2]| {
        let point = point(dx, dy).filter(|&point| size.contains(point));
        point.ok_or_else(|| ReadError::invalid(format_args!("{dx},{dy} is off the {size} board")))
    };
    pairs.iter().map(on_board).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    fn renju(width: usize, height: usize) -> Game {
        Game::new(Rule::Renju, Size::new(width, height).unwrap())
    }

    fn points(text: &str) -> Vec<Point> {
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
            assert_eq!(read_openings(bytes, &renju(15, 15)).unwrap(), [points("h8i7"), points("a1")], "{bytes:?}");
        }
    }

    #[test]
    fn offsets_count_from_the_centre_of_a_rectangle() {
        assert_eq!(read_openings(&b"0,0, -10,3"[..], &renju(20, 7)).unwrap(), [points("k4a7")]);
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
            assert_eq!(format!("{:#}", read_openings(text.as_bytes(), &renju(15, 15)).unwrap_err()), error);
        }
    }
}
