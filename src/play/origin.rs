//! What came before a live game, so that saving it loses nothing of the file that it was resumed from.

use crate::format::{Move, ReadError, Record, Replay};
use crate::game::{Game, Outcome};

#[derive(Clone)]
pub struct Origin(pub Replay);

impl Origin {
    /// A position, all of whose moves are imposed.
    pub fn of(game: &Game) -> Result<Self, ReadError> {
        let mut record = Record::of_game(game);
        let limit = game.stones().count() + game.moves_left();
        if limit < game.size().area() {
            record.set_draw_at(limit);
        }
        Ok(Self(Replay::new(record, None)?.all_imposed()))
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
    pub fn record(&self, game: &Game, result: Option<Outcome>) -> Record {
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
        record
    }

    /// The turns up to the last pass, which are not among [`Game::moves`].
    fn before_moves(&self) -> usize {
        self.0.turns.len() - self.0.end.moves().len()
    }
}
