//! Playing and judging one game.

use anyhow::Result;
use pentad::{Color, Game, Outcome};

use crate::engine::{Engine, Failure};
use crate::schedule::Schedule;
use crate::{Fault, GameRecord, Variant};

/// Plays the game at `index` of the schedule, or returns `None` if the match is stopped meanwhile.
pub fn play(index: usize, schedule: &Schedule, engines: &mut [Engine]) -> Result<Option<GameRecord>> {
    let (settings, players) = (schedule.settings, schedule.players(index));
    // Engines that sit out would hold memory, and might ponder.
    engines.iter_mut().enumerate().filter(|(i, _)| !players.contains(i)).for_each(|(_, engine)| engine.shut_down());

    let game = settings.variant.set_up(&schedule.opening(index))?;
    let mut table = Table { engines, players, game, times_ms: Vec::new() };
    let (outcome, forfeit) = match table.play_out(settings.variant) {
        Ok(outcome) => (outcome, None),
        Err((loser, Failure::Forfeit(forfeit))) => {
            table.engines[table.player(loser)].shut_down();
            (Outcome::Win(!loser), Some(forfeit))
        }
        Err((_, Failure::Stopped)) => return Ok(None),
        Err((_, Failure::Fatal(error))) => return Err(error),
    };
    let [black, white] = players.map(|engine| settings.engines[engine].name.clone());
    let (moves, times_ms) = (table.game.moves().to_vec(), table.times_ms);
    Ok(Some(GameRecord { index, black, white, moves, times_ms, ending: outcome.into(), forfeit }))
}

struct Table<'a, 'e> {
    engines: &'a mut [Engine<'e>],
    /// Black's engine and White's.
    players: [usize; 2],
    game: Game,
    times_ms: Vec<u32>,
}

impl Table<'_, '_> {
    /// The outcome on the board, or who failed and how.
    fn play_out(&mut self, variant: Variant) -> Result<Outcome, (Color, Failure)> {
        for color in [Color::Black, Color::White] {
            self.engines[self.player(color)].start_game(variant).map_err(|failure| (color, failure))?;
        }
        loop {
            if let Some(outcome) = judge(&self.game) {
                return Ok(outcome);
            }
            let color = self.game.to_move();
            self.play_move(color).map_err(|failure| (color, failure))?;
        }
    }

    fn play_move(&mut self, color: Color) -> Result<(), Failure> {
        let (point, spent) = self.engines[self.player(color)].think(&self.game)?;
        self.game.play(point).map_err(|illegal| Failure::forfeit(Fault::IllegalMove, illegal))?;
        self.times_ms.push(spent.as_millis().try_into().unwrap_or(u32::MAX));
        Ok(())
    }

    fn player(&self, color: Color) -> usize {
        self.players[usize::from(color == Color::White)]
    }
}

/// The protocol has no pass, so Black loses a renju game in which every empty point is forbidden.
fn judge(game: &Game) -> Option<Outcome> {
    let is_barred = |point| game.stone(point).is_some() || game.is_forbidden(point);
    game.outcome().or_else(|| game.size().points().all(is_barred).then(|| Outcome::Win(!game.to_move())))
}

#[cfg(test)]
mod tests {
    use pentad::{Rule, Size, Stone};

    use super::*;

    #[test]
    fn black_without_a_legal_point_loses() {
        let mut game = Game::new(Rule::Renju, Size::new(6, 5).unwrap());
        let board = ["XXX.XX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOXO"].concat();
        for (point, mark) in game.size().points().zip(board.chars()).filter(|&(_, mark)| mark != '.') {
            game.place(point, Stone::Live(if mark == 'X' { Color::Black } else { Color::White })).unwrap();
        }
        assert_eq!(judge(&game), Some(Outcome::Win(Color::White)));
        game.set_to_move(Color::White);
        assert_eq!(judge(&game), None);
    }
}
