//! Playing and judging one game.

use anyhow::Result;
use pentad::{Color, Game, Outcome, Point};

use crate::engine::{Engine, Failure};
use crate::schedule::Schedule;
use crate::{Fault, GameRecord, Match, Swap2Turn};

/// Plays the game at `index` of the schedule, or returns `None` if the match is stopped meanwhile.
pub fn play(index: usize, schedule: &Schedule, engines: &mut [Engine]) -> Result<Option<GameRecord>> {
    let (settings, players) = (schedule.settings, schedule.players(index));
    // Engines that sit out would hold memory, and might ponder.
    engines.iter_mut().enumerate().filter(|(i, _)| !players.contains(i)).for_each(|(_, engine)| engine.shut_down());

    let game = settings.variant.set_up(&schedule.opening(index))?;
    let mut table = Table { engines, players, game, times_ms: Vec::new(), swap2: Vec::new() };
    let (outcome, forfeit) = match table.play_out(settings) {
        Ok(outcome) => (outcome, None),
        Err((loser, Failure::Forfeit(forfeit))) => {
            table.engines[table.player(loser)].shut_down();
            (Outcome::Win(!loser), Some(forfeit))
        }
        Err((_, Failure::Stopped)) => return Ok(None),
        Err((_, Failure::Fatal(error))) => return Err(error),
    };
    let Table { players, game, times_ms, swap2, .. } = table;
    let [black, white] = players.map(|engine| settings.engines[engine].name.clone());
    let moves = game.moves().to_vec();
    Ok(Some(GameRecord { index, black, white, moves, times_ms, swap2, ending: outcome.into(), forfeit }))
}

struct Table<'a, 'e> {
    engines: &'a mut [Engine<'e>],
    /// Black's engine and White's.
    players: [usize; 2],
    game: Game,
    times_ms: Vec<u32>,
    swap2: Vec<Swap2Turn>,
}

impl Table<'_, '_> {
    /// The outcome on the board, or who failed and how.
    fn play_out(&mut self, settings: &Match) -> Result<Outcome, (Color, Failure)> {
        for color in [Color::Black, Color::White] {
            self.engines[self.player(color)].start_game(settings.variant).map_err(|failure| (color, failure))?;
        }
        let mut is_choosing = settings.swap2;
        while is_choosing {
            let color = self.game.to_move();
            is_choosing = self.play_swap2_turn(color, settings).map_err(|failure| (color, failure))?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            let color = self.game.to_move();
            self.play_move(color).map_err(|failure| (color, failure))?;
        }
    }

    /// Lets the side to move place stones or swap, and says whether the colours are still open.
    fn play_swap2_turn(&mut self, color: Color, settings: &Match) -> Result<bool, Failure> {
        let player = self.player(color);
        let (stones, time_ms) = self.engines[player].think_swap2(&self.game)?;
        let (changes_sides, is_open) = match (self.game.moves().len(), stones.len()) {
            (0, 3) => (false, true),
            (3 | 5, 0) => (true, false),
            (3 | 5, 1) => (false, false),
            // White is to move again, and this time the choice is the opener's.
            (3, 2) => (true, true),
            (before, added) => {
                let answer = if added == 0 { "SWAP".into() } else { format!("adding {added}") };
                return Err(Failure::forfeit(Fault::IllegalMove, format!("Swap2 forbids {answer} at {before} stones")));
            }
        };
        stones.iter().try_for_each(|&point| self.place(point))?;
        self.swap2.push(Swap2Turn { engine: settings.engines[player].name.clone(), stones: stones.len(), time_ms });
        if changes_sides {
            self.players.reverse();
        }
        Ok(is_open)
    }

    fn play_move(&mut self, color: Color) -> Result<(), Failure> {
        let (point, time_ms) = self.engines[self.player(color)].think(&self.game)?;
        self.place(point)?;
        self.times_ms.push(time_ms);
        Ok(())
    }

    fn place(&mut self, point: Point) -> Result<(), Failure> {
        self.game.play(point).map_err(|illegal| Failure::forfeit(Fault::IllegalMove, illegal))
    }

    fn player(&self, color: Color) -> usize {
        self.players[usize::from(color == Color::White)]
    }
}
