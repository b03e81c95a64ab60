//! Games as SGF.

use crate::{Ending, Fault, GameRecord, Variant};

/// How each game starts.
pub const START: &str = "(;FF[4]GM[4]CA[UTF-8]GN[";

/// One game tree, on one line.
pub fn game_tree(game: &GameRecord, variant: Variant) -> String {
    let (width, height) = (variant.size.width(), variant.size.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let winner = match game.ending {
        Ending::BlackWins => "B+",
        Ending::WhiteWins => "W+",
        Ending::Draw => "0",
    };
    let manner = game.forfeit.as_ref().map_or("", |forfeit| if forfeit.fault == Fault::Time { "T" } else { "F" });
    let (number, rule, black, white) = (game.index + 1, variant.rule, escape(&game.black), escape(&game.white));
    let mut tree = format!("{START}{number}]SZ[{size}]RU[{rule}]PB[{black}]PW[{white}]RE[{winner}{manner}]");
    if let Some(stones) = variant.draw_at {
        tree += &format!("XD[{stones}]");
    }
    if let Some(forfeit) = &game.forfeit {
        tree += &format!("GC[{}]", escape(&forfeit.to_string()));
    }
    if !game.swap2.is_empty() {
        let turns: Vec<_> = game.swap2.iter().map(ToString::to_string).collect();
        tree += &format!("C[Swap2: {}]", escape(&turns.join(", ")));
    }

    let opening_length = game.moves.len().saturating_sub(game.times_ms.len());
    for (ply, point) in game.moves.iter().enumerate() {
        let color = ["B", "W"][ply % 2];
        // SGF counts rows down from the top, and a point counts them up.
        let [x, y] = [point.x(), height - 1 - point.y()].map(|coordinate| char::from(b'a' + coordinate as u8));
        let comment = ply.checked_sub(opening_length).map_or("opening".into(), |i| format!("{}ms", game.times_ms[i]));
        tree += &format!(";{color}[{x}{y}]C[{comment}]");
    }
    tree + ")\n"
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
}
