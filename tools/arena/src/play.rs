//! Playing and judging one game.

use anyhow::Result;
use pentad::opening::{Action, Opening, OpeningError, OpeningRule, Player};
use pentad::{Color, Game, Outcome, Point};

use crate::engine::{Answer, EngineFailure, RemoteEngine};
use crate::schedule::Schedule;
use crate::{Decision, ForfeitKind, GameRecord, Match, Swap2Turn, Thought};

/// Plays the game at `index` of the schedule, or returns `None` if the match is stopped meanwhile.
pub fn play(index: usize, schedule: &Schedule, engines: &mut [RemoteEngine]) -> Result<Option<GameRecord>> {
    let (settings, players) = (schedule.settings, schedule.players(index));
    // Engines that sit out would hold memory, and might ponder.
    engines.iter_mut().enumerate().filter(|(i, _)| !players.contains(i)).for_each(|(_, engine)| engine.shut_down());

    let game = settings.variant.set_up(&schedule.opening(index))?;
    let (times_ms, thoughts, swap2, decisions) = Default::default();
    let mut playout = Playout { settings, engines, players, game, times_ms, thoughts, swap2, decisions };
    let (outcome, forfeit) = match playout.play_out() {
        Ok(outcome) => (outcome, None),
        Err((loser, EngineFailure::Forfeit(forfeit))) => {
            playout.engines[playout.player(loser)].shut_down();
            (Outcome::Win(!loser), Some(forfeit))
        }
        Err((_, EngineFailure::Stopped)) => return Ok(None),
        Err((_, EngineFailure::Fatal(error))) => return Err(error),
    };
    let Playout { players, game, times_ms, thoughts, swap2, decisions, .. } = playout;
    let [black, white] = players.map(|engine| settings.engines[engine].name.clone());
    let (moves, ending, adjudicated) =
        (game.moves().to_vec(), outcome.into(), forfeit.is_none() && game.outcome().is_none());
    Ok(Some(GameRecord {
        index,
        black,
        white,
        moves,
        times_ms,
        thoughts,
        decisions,
        swap2,
        ending,
        forfeit,
        adjudicated,
    }))
}

struct Playout<'a, 'e> {
    settings: &'a Match,
    engines: &'a mut [RemoteEngine<'e>],
    /// Black's engine and White's.
    players: [usize; 2],
    game: Game,
    times_ms: Vec<u32>,
    thoughts: Vec<Thought>,
    swap2: Vec<Swap2Turn>,
    decisions: Vec<Decision>,
}

impl Playout<'_, '_> {
    /// The outcome, or who failed and how.
    fn play_out(&mut self) -> Result<Outcome, (Color, EngineFailure)> {
        let settings = self.settings;
        for color in [Color::Black, Color::White] {
            self.engines[self.player(color)].start_game(settings.variant).map_err(|failure| (color, failure))?;
        }
        if let Some(rule) = settings.opening {
            self.play_opening(rule)?;
        }
        loop {
            if let Some(outcome) =
                self.game.outcome().or_else(|| settings.adjudication.verdict(&self.game, &self.thoughts))
            {
                return Ok(outcome);
            }
            let color = self.game.to_move();
            self.play_move(color).map_err(|failure| (color, failure))?;
        }
    }

    /// Lets the engines place stones and take colours, until those are settled.
    fn play_opening(&mut self, rule: OpeningRule) -> Result<(), (Color, EngineFailure)> {
        let seats = self.players;
        let engine_of = |player| seats[usize::from(player == Player::Second)];
        let mut opening = Opening::new(rule, self.game.clone())
            .map_err(|error| (Color::Black, EngineFailure::Fatal(error.into())))?;
        while let Some(decider) = opening.decider() {
            let first_move = match rule {
                OpeningRule::Swap2 => self.play_swap2_turn(&mut opening, engine_of(decider)),
                _ => self.decide(rule, &mut opening, engine_of(decider)).map(|()| None),
            };
            self.game = opening.game().clone();
            self.players = Color::BOTH.map(|color| engine_of(opening.holder(color)));
            let color = if opening.holder(Color::Black) == decider { Color::Black } else { Color::White };
            first_move
                .and_then(|point| point.map_or(Ok(()), |point| self.place(point)))
                .map_err(|failure| (color, failure))?;
        }
        Ok(())
    }

    fn decide(&mut self, rule: OpeningRule, opening: &mut Opening, engine: usize) -> Result<(), EngineFailure> {
        let Answer { value: action, time_ms, .. } = self.engines[engine].decide(rule, opening)?;
        opening
            .act(action.clone())
            .map_err(|error| EngineFailure::forfeit(ForfeitKind::IllegalMove, format!("{action}: {error}")))?;
        self.decisions.push(Decision { engine: self.settings.engines[engine].name.clone(), action, time_ms });
        Ok(())
    }

    /// An engine takes White by playing White's move, which this returns.
    fn play_swap2_turn(&mut self, opening: &mut Opening, engine: usize) -> Result<Option<Point>, EngineFailure> {
        let Answer { value: stones, time_ms, .. } = self.engines[engine].think_swap2(opening.game())?;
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
        self.swap2.push(Swap2Turn {
            engine: self.settings.engines[engine].name.clone(),
            stones: stones.len(),
            time_ms,
        });
        Ok(first_move)
    }

    fn play_move(&mut self, color: Color) -> Result<(), EngineFailure> {
        let Answer { value: point, thought, time_ms } = self.engines[self.player(color)].think(&self.game)?;
        self.place(point)?;
        self.times_ms.push(time_ms);
        self.thoughts.push(thought);
        Ok(())
    }

    fn place(&mut self, point: Point) -> Result<(), EngineFailure> {
        self.game.play(point).map_err(|illegal| EngineFailure::forfeit(ForfeitKind::IllegalMove, illegal))
    }

    fn player(&self, color: Color) -> usize {
        self.players[usize::from(color == Color::White)]
    }
}
