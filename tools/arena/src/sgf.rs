//! Games as SGF.

use std::io::{self, Write};

use pentad::Color;
use pentad::format::sgf::{self, Purpose};
use pentad::format::{Move, Node, Record};

use crate::Variant;
use crate::record::{ForfeitKind, GameRecord, GameResult};

/// How a file of ours starts, and how one of release `fc17569` does.
pub const STARTS: &[&str] = &["(;FF[4]GM[4]CA[UTF-8]AP[Pentad match:", "(;FF[4]GM[4]CA[UTF-8]GN["];

/// One game tree, on one line and in one write.
pub fn append(file: &mut impl Write, game: &GameRecord, variant: Variant) -> io::Result<()> {
    let mut line = Vec::new();
    sgf::write(&mut line, &tree(game, variant), Purpose::Match)?;
    file.write_all(&line)
}

fn tree(game: &GameRecord, variant: Variant) -> Record {
    let on_one_line = |text: &str| text.replace(char::is_control, " ");
    let mut record = Record::new(variant.size);
    record.set_info("GN", &(game.index + 1).to_string());
    record.set_rule(variant.rule);
    record.set_player(Color::Black, &on_one_line(&game.black));
    record.set_player(Color::White, &on_one_line(&game.white));
    let winner = match game.ending {
        GameResult::BlackWins => "B+",
        GameResult::WhiteWins => "W+",
        GameResult::Draw => "0",
    };
    let manner = game.forfeit.as_ref().map_or("", |forfeit| if forfeit.fault == ForfeitKind::Time { "T" } else { "F" });
    record.set_info("RE", &format!("{winner}{manner}"));
    variant.draw_at.into_iter().for_each(|stones| record.set_draw_at(stones));
    game.forfeit.iter().for_each(|forfeit| record.set_info("GC", &on_one_line(&forfeit.to_string())));
    if !game.swap2.is_empty() {
        let turns: Vec<_> = game.swap2.iter().map(ToString::to_string).collect();
        record[Record::ROOT].comment = on_one_line(&format!("Swap2: {}", turns.join(", ")));
    }

    let (opening_length, mut last) = (game.moves.len().saturating_sub(game.times_ms.len()), Record::ROOT);
    for (ply, &point) in game.moves.iter().enumerate() {
        last = record.add(last, Node::playing(Color::BOTH[ply % 2], Move::Stone(point)));
        record[last].comment =
            ply.checked_sub(opening_length).map_or("opening".into(), |i| format!("{}ms", game.times_ms[i]));
    }
    record
}
