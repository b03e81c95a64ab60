//! What stands between the brackets of a move or of set-up stones.

use crate::format::error::{ReadError, Result, excerpt};
use crate::format::property::{coordinates, escape};
use crate::format::{Move, Node};
use crate::{Color, Point, Size, Stone};

pub fn parse_move(size: Size, value: &str) -> Move {
    // Capitals stand for lines that no board of ours has, so they can only mean the small letters.
    let letters = value.trim().to_ascii_lowercase();
    match *letters.as_bytes() {
        [] | [b'p', b'a', b's', b's'] => Move::Pass,
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            match Move::from_top(size, (column - b'a').into(), (row - b'a').into(), format_args!("[{letters}]")) {
                Move::OffBoard(_) if letters == "tt" => Move::Pass,
                next => next,
            }
        }
        _ => Move::Unreadable(value.into()),
    }
}

/// The value that reads back as this move, or as another that cannot be played.
pub fn move_value(size: Size, next: &Move) -> String {
    match next {
        Move::Stone(point) => coordinates(size, *point),
        Move::Pass => String::new(),
        Move::OffBoard(text) | Move::Unreadable(text) => {
            let bare = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
            let text = bare.filter(|_| matches!(next, Move::OffBoard(_))).unwrap_or(text);
            let is_playable = matches!(parse_move(size, text), Move::Stone(_) | Move::Pass);
            escape(text) + if is_playable { "?" } else { "" }
        }
    }
}

/// Who moves next, if the node says.
pub fn to_move(node: &Node) -> Option<Color> {
    match node.property("PL")?.texts().next()?.trim() {
        "B" | "b" | "1" => Some(Color::Black),
        "W" | "w" | "2" => Some(Color::White),
        _ => None,
    }
}

/// The points that a node sets or clears by hand, in the order in which they are written.
pub fn edits(size: Size, node: &Node) -> impl Iterator<Item = Result<(Point, Option<Stone>)>> {
    let values = node.properties.iter().flat_map(|property| {
        let stone = match property.name.as_str() {
            "AB" => Some(Some(Stone::Live(Color::Black))),
            "AW" => Some(Some(Stone::Live(Color::White))),
            "AE" => Some(None),
            _ => None,
        };
        stone.into_iter().flat_map(move |stone| property.values.iter().map(move |value| (&property.name, value, stone)))
    });
    values.filter(|(_, value, _)| !value.trim().is_empty()).flat_map(move |(name, value, stone)| {
        let points = rectangle(size, value);
        let error =
            points.is_none().then(|| ReadError::invalid(format!("{name}[{}] is not on the board", excerpt(value))));
        points.into_iter().flatten().map(move |point| Ok((point, stone))).chain(error.map(Err))
    })
}

/// One point, or all those between two corners.
fn rectangle(size: Size, value: &str) -> Option<impl Iterator<Item = Point> + use<>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let [Move::Stone(from), Move::Stone(to)] = [from, to].map(|corner| parse_move(size, corner)) else { return None };
    let [columns, rows] = [Point::x, Point::y].map(|axis| axis(from).min(axis(to))..=axis(from).max(axis(to)));
    Some(columns.flat_map(move |x| rows.clone().map(move |y| Point::at(x, y))))
}
