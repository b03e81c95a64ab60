//! What came before a game at the terminal, so that saving it loses nothing of the file that it was resumed from.

use std::path::{Path, PathBuf};

use crate::format::{Move, Record, Replay};
use crate::study::level::Level;
use crate::{Color, Game, Outcome};

/// How a saved game names the engine, before its level.
const ENGINE: &str = "Pentad ";

pub struct History(pub Replay);

impl History {
    /// The engine's colour and level, if it played in the game.
    pub fn engine_seat(&self) -> Option<(Color, Level)> {
        let level = |color| self.0.record.player(color).strip_prefix(ENGINE)?.parse().ok();
        Color::BOTH.into_iter().find_map(|color| Some((color, level(color)?)))
    }

    /// How many of [`Game::moves`] were imposed.
    pub fn dealt(&self) -> usize {
        self.0.record.imposed_moves().min(self.0.turns.len()).saturating_sub(self.before_moves())
    }

    /// The result of a game that was resigned or drawn by agreement.
    pub fn agreed(&self) -> Option<Outcome> {
        self.0.record.result().filter(|_| self.0.is_whole() && self.0.end.outcome().is_none())
    }

    /// The record with `game` as its main line.
    pub fn record(&self, game: &Game, result: Option<Outcome>, engine: Option<(Color, Level)>) -> Record {
        let (mut record, ply) = (self.0.record.clone(), self.before_moves());
        let first = self.0.turns.get(ply).map_or(self.0.end.to_move(), |turn| turn.color);
        // The moves that stay are followed where they are, as nodes with no move may lie between them.
        let kept = game.moves().iter().zip(self.0.end.moves()).take_while(|(now, then)| now == then).count();
        let mover = if kept % 2 == 0 { first } else { !first };
        record.continue_with(
            self.0.node_after(ply + kept),
            mover,
            game.moves()[kept..].iter().copied().map(Move::Stone),
        );
        record.set_result(result);
        if let Some((color, _)) = self.engine_seat() {
            record.set_player(color, "");
        }
        if let Some((color, level)) = engine {
            record.set_player(color, &format!("{ENGINE}{level}"));
        }
        record
    }

    /// The turns up to the last pass, which are not among [`Game::moves`].
    fn before_moves(&self) -> usize {
        self.0.turns.len() - self.0.end.moves().len()
    }
}

pub fn unused_name() -> PathBuf {
    let mut names = (1_u32..).map(|number| format!("game-{number}.sgf"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default().into()
}
