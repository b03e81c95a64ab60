//! The terms of a game, and the ways to start one.

use std::time::Duration;

use rand::Rng;

use super::live::LiveGame;
use super::origin::Origin;
use super::phase::PlayError;
use super::seat::Seat;
use crate::engine::{Engine, Limits, Options};
use crate::format::Replay;
use crate::game::{Game, Rule, Size, Stone};
use crate::opening::{Dealer, OpeningRule, shipped};

/// Who plays, and how long the engine thinks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    seats: [Seat; 2],
    options: Options,
    limits: Option<Limits>,
}

impl Setup {
    const USUAL_TIME: Duration = Duration::from_secs(1);
    /// For an opening on a size that has no shipped set: too few to keep anyone waiting long.
    const DEALING_NODES: u64 = 300_000;

    /// With the default options, and a second at most for a move or a hint.
    pub fn new(black: Seat, white: Seat) -> Self {
        Self { seats: [black, white], options: Options::new(), limits: None }
    }

    /// For the engines. A seed makes the dealt opening repeat too.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// For a move and for a hint.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// Starts from a position, whose moves cannot be taken back.
    pub fn start(self, game: &Game) -> Result<LiveGame, PlayError> {
        if game.stones().any(|(_, stone)| stone == Stone::Dead) {
            return Err(PlayError::DeadStones);
        }
        Ok(self.resume(Origin::of(game)?.0))
    }

    /// Starts on the empty board under an opening rule. The first seat opens, and the colours may yet change.
    pub fn open(self, opening: OpeningRule, rule: Rule, size: Size) -> Result<LiveGame, PlayError> {
        self.start(&Game::new(rule, size))?.under(opening)
    }

    /// Starts from a near-even opening: a shipped one, or else one dealt now. If none is found, the board is empty.
    pub fn deal(self, rule: Rule, size: Size) -> Result<LiveGame, PlayError> {
        let mut engine = Engine::new(self.options.clone());
        let seed = engine.fork_random().next_u64();
        let limits = Limits::new().nodes(Self::DEALING_NODES);
        let opening = match shipped(rule, size, seed) {
            None => Dealer::new(rule, size, seed).deal(&mut engine, &limits)?.map(|opening| opening.game),
            shipped => shipped,
        };
        self.start(&opening.unwrap_or_else(|| Game::new(rule, size)))
    }

    /// Goes on with a saved game. All that its record holds stays in [`LiveGame::record`].
    pub fn resume(self, replay: Replay) -> LiveGame {
        let limits = self.limits.unwrap_or_else(|| Limits::new().move_time(Self::USUAL_TIME));
        LiveGame::new(Origin(replay), self.seats, self.options, limits)
    }
}
