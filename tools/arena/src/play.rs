//! Playing and judging one game.

use anyhow::Result;
use pentad::opening::{Action, Opening, OpeningError, OpeningRule, Player};
use pentad::{Color, Game, Outcome, Point};

use crate::engine::{EngineFailure, RemoteEngine};
use crate::schedule::Schedule;
use crate::{ForfeitKind, GameRecord, Match, Swap2Turn};

/// Plays the game at `index` of the schedule, or returns `None` if the match is stopped meanwhile.
pub fn play(index: usize, schedule: &Schedule, engines: &mut [RemoteEngine]) -> Result<Option<GameRecord>> {
    let (settings, players) = (schedule.settings, schedule.players(index));
    // Engines that sit out would hold memory, and might ponder.
    engines.iter_mut().enumerate().filter(|(i, _)| !players.contains(i)).for_each(|(_, engine)| engine.shut_down());

    let game = settings.variant.set_up(&schedule.opening(index))?;
    let mut playout = Playout { engines, players, game, times_ms: Vec::new(), swap2: Vec::new() };
    let (outcome, forfeit) = match playout.play_out(settings) {
        Ok(outcome) => (outcome, None),
        Err((loser, EngineFailure::Forfeit(forfeit))) => {
            playout.engines[playout.player(loser)].shut_down();
            (Outcome::Win(!loser), Some(forfeit))
        }
        Err((_, EngineFailure::Stopped)) => return Ok(None),
        Err((_, EngineFailure::Fatal(error))) => return Err(error),
    };
    let Playout { players, game, times_ms, swap2, .. } = playout;
    let [black, white] = players.map(|engine| settings.engines[engine].name.clone());
    let moves = game.moves().to_vec();
    Ok(Some(GameRecord { index, black, white, moves, times_ms, swap2, ending: outcome.into(), forfeit }))
}

struct Playout<'a, 'e> {
    engines: &'a mut [RemoteEngine<'e>],
    /// Black's engine and White's.
    players: [usize; 2],
    game: Game,
    times_ms: Vec<u32>,
    swap2: Vec<Swap2Turn>,
}

impl Playout<'_, '_> {
    /// The outcome on the board, or who failed and how.
    fn play_out(&mut self, settings: &Match) -> Result<Outcome, (Color, EngineFailure)> {
        for color in [Color::Black, Color::White] {
            self.engines[self.player(color)].start_game(settings.variant).map_err(|failure| (color, failure))?;
        }
        if settings.swap2 {
            self.play_swap2(settings)?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            let color = self.game.to_move();
            self.play_move(color).map_err(|failure| (color, failure))?;
        }
    }

    /// Lets the engines place stones and take colours, until those are settled.
    fn play_swap2(&mut self, settings: &Match) -> Result<(), (Color, EngineFailure)> {
        let seats = self.players;
        let engine_of = |player| seats[usize::from(player == Player::Second)];
        let mut opening = Opening::new(OpeningRule::Swap2, self.game.clone())
            .map_err(|error| (Color::Black, EngineFailure::Fatal(error.into())))?;
        while let Some(decider) = opening.decider() {
            let first_move = self.play_swap2_turn(&mut opening, engine_of(decider), settings);
            self.game = opening.game().clone();
            self.players = Color::BOTH.map(|color| engine_of(opening.holder(color)));
            let color = if opening.holder(Color::Black) == decider { Color::Black } else { Color::White };
            first_move
                .and_then(|point| point.map_or(Ok(()), |point| self.place(point)))
                .map_err(|failure| (color, failure))?;
        }
        Ok(())
    }

    /// An engine takes White by playing White's move, which this returns.
    fn play_swap2_turn(
        &mut self,
        opening: &mut Opening,
        engine: usize,
        settings: &Match,
    ) -> Result<Option<Point>, EngineFailure> {
        let (stones, time_ms) = self.engines[engine].think_swap2(opening.game())?;
        let (action, first_move, answer) = match stones[..] {
            [] => (Action::Take(Color::Black), None, "SWAP".into()),
            [point] => (Action::Take(Color::White), Some(point), "adding 1".into()),
            _ => (Action::Place(stones.clone()), None, format!("adding {}", stones.len())),
        };
        opening.act(action).map_err(|error| match error {
            OpeningError::NotAllowed => {
                let before = opening.game().moves().len();
                EngineFailure::forfeit(ForfeitKind::IllegalMove, format!("Swap2 forbids {answer} at {before} stones"))
            }
            error => EngineFailure::forfeit(ForfeitKind::IllegalMove, error),
        })?;
        self.swap2.push(Swap2Turn { engine: settings.engines[engine].name.clone(), stones: stones.len(), time_ms });
        Ok(first_move)
    }

    fn play_move(&mut self, color: Color) -> Result<(), EngineFailure> {
        let (point, time_ms) = self.engines[self.player(color)].think(&self.game)?;
        self.place(point)?;
        self.times_ms.push(time_ms);
        Ok(())
    }

    fn place(&mut self, point: Point) -> Result<(), EngineFailure> {
        self.game.play(point).map_err(|illegal| EngineFailure::forfeit(ForfeitKind::IllegalMove, illegal))
    }

    fn player(&self, color: Color) -> usize {
        self.players[usize::from(color == Color::White)]
    }
}
