//! A game as Piskvork saves it.

use pentad::Point;

use crate::{GameRecord, Variant};

/// Columns and rows count from 1 at the top left.
pub fn text(game: &GameRecord, Variant { size, .. }: Variant) -> String {
    let line = |(ply, point): (usize, &Point)| {
        // A time of 0 marks a stone of the opening.
        let time = game.time_ms(ply).map_or(0, |time| time.max(1));
        format!("{},{},{time}\n", point.x() + 1, size.height() - point.y())
    };
    let moves: String = game.moves.iter().enumerate().map(line).collect();
    let [black, white] = [&game.black, &game.white].map(|name| name.replace(char::is_control, " "));
    format!("Piskvorky {size}, 0:0, 0\n{moves}{black}\n{white}\n-1\n")
}
