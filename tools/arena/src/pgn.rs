//! Games as PGN, for rating programs.

use pentad::Point;

use crate::{GameRecord, GameResult, Variant};

pub const START: &str = r#"[Event "Pentad match"]"#;

pub fn text(game: &GameRecord, variant: Variant) -> String {
    let result = match game.ending {
        GameResult::WhiteWins => "1-0",
        GameResult::BlackWins => "0-1",
        GameResult::Draw => "1/2-1/2",
    };
    let (round, variant) = ((game.index + 1).to_string(), format!("{} {}", variant.rule, variant.size));
    let termination = game.manner().unwrap_or("normal".into());
    let tags = [
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &round),
        ("White", &game.white),
        ("Black", &game.black),
        ("Result", result),
        ("Variant", &variant),
        ("Termination", &termination),
    ];
    let escaped = |value: &str| value.replace(char::is_control, " ").replace('\\', r"\\").replace('"', r#"\""#);
    let tags: String = tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
    let line = |(ply, point): (usize, &Point)| {
        let number = if ply.is_multiple_of(2) { format!("{}. ", ply / 2 + 1) } else { String::new() };
        format!("{number}{point} {{{}}}\n", game.comment(ply))
    };
    format!("{START}\n{tags}\n{}{result}\n\n", game.moves.iter().enumerate().map(line).collect::<String>())
}
