//! Games as SGF.

use std::io::{self, Write};

use pentad::Color;
use pentad::format::sgf::{self, Purpose};
use pentad::format::{Move, Node, Record};

use crate::Match;
use crate::record::{ForfeitKind, GameRecord, GameResult};

/// How a file of ours starts, and how one of release `fc17569` does.
pub const STARTS: &[&str] = &["(;FF[4]GM[4]CA[UTF-8]AP[Pentad match:", "(;FF[4]GM[4]CA[UTF-8]GN["];

/// One game tree, on one line and in one write.
pub fn append(file: &mut impl Write, game: &GameRecord, settings: &Match) -> io::Result<()> {
    let mut line = Vec::new();
    sgf::write(&mut line, &tree(game, settings), Purpose::Match)?;
    file.write_all(&line)
}

fn tree(game: &GameRecord, settings: &Match) -> Record {
    let variant = settings.variant;
    let on_one_line = |text: &str| text.replace(char::is_control, " ");
    let mut record = Record::new(variant.size);
    record.set_info("GN", &(game.index + 1).to_string());
    record.set_rule(variant.rule);
    settings.opening.into_iter().for_each(|rule| rule.name_in(&mut record, variant.rule));
    record.set_player(Color::Black, &on_one_line(&game.black));
    record.set_player(Color::White, &on_one_line(&game.white));
    let winner = match game.ending {
        GameResult::BlackWins => "B+",
        GameResult::WhiteWins => "W+",
        GameResult::Draw => "0",
    };
    let manner = match &game.forfeit {
        Some(forfeit) if forfeit.fault == ForfeitKind::Time => "T",
        Some(_) => "F",
        None if game.adjudicated && game.ending != GameResult::Draw => "R",
        None => "",
    };
    record.set_info("RE", &format!("{winner}{manner}"));
    variant.draw_at.into_iter().for_each(|stones| record.set_draw_at(stones));
    game.manner().iter().for_each(|manner| record.set_info("GC", &on_one_line(manner)));
    if let Some(rule) = settings.opening {
        let turns: Vec<_> =
            game.swap2.iter().map(ToString::to_string).chain(game.decisions.iter().map(ToString::to_string)).collect();
        record[Record::ROOT].comment = on_one_line(&format!("{rule}: {}", turns.join(", ")));
    }

    let mut last = Record::ROOT;
    for (ply, &point) in game.moves.iter().enumerate() {
        last = record.add(last, Node::playing(Color::BOTH[ply % 2], Move::Stone(point)));
        record[last].comment = game.comment(ply);
    }
    record
}
