//! The flow of a game: turns, undo, hints, draw offers, resigning and the result.

use serde::Serialize;

use super::draw;
use super::origin::Origin;
use super::seat::Seat;
use super::view::View;
use crate::engine::{Engine, Limits, Options, SearchError};
use crate::format::{ReadError, Record};
use crate::game::{Color, Game, IllegalMove, Outcome, Point};

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// [`LiveGame::play`], from the person who has this colour.
    Person(Color),
    /// [`LiveGame::play_engine`], for this colour.
    Engine(Color),
    /// [`LiveGame::answer_draw`], from the person who has this colour.
    DrawOffered(Color),
    /// Nothing, though a move may still be taken back.
    Over(Outcome),
}

/// What comes of an offer of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawAnswer {
    /// The game is drawn.
    Accepted,
    /// It goes on.
    Declined,
    /// A person has yet to answer.
    Pending,
}

/// Why a game refuses what was asked of it. It is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The referee refuses the move, or the game is over.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game is in another [`Phase`].
    #[error("it is not that player's turn")]
    OutOfTurn,
    /// No person has moved since the opening.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// A side has not moved since the opening.
    #[error("a draw can be offered once both sides have moved")]
    TooEarlyForDraw,
    /// There is no offer to answer.
    #[error("no draw has been offered")]
    NoOffer,
    /// The position is one of a continuous game.
    #[error("a game with dead stones cannot be recorded")]
    DeadStones,
    /// The position cannot be recorded.
    #[error(transparent)]
    Record(#[from] ReadError),
    /// The engine failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// A game that is being played. A [`Setup`](super::Setup) starts one.
pub struct LiveGame {
    origin: Origin,
    game: Game,
    /// The result of a resignation or an agreed draw.
    agreed: Option<Outcome>,
    /// Who has yet to answer an offer of a draw.
    offered_to: Option<Color>,
    seats: [Seat; 2],
    engines: [Option<Engine>; 2],
    /// Gives hints and weighs draws, at full strength. What it finds stays out of the opponent's table.
    adviser: Engine,
    limits: Limits,
}

impl LiveGame {
    pub(super) fn new(origin: Origin, seats: [Seat; 2], options: Options, limits: Limits) -> Self {
        let engines = seats.map(|seat| match seat {
            Seat::Engine(level) => Some(Engine::new(level.options(options.clone()))),
            Seat::Person => None,
        });
        let (game, agreed, adviser) = (origin.0.end.clone(), origin.agreed(), Engine::new(options.strength(100)));
        Self { origin, game, agreed, offered_to: None, seats, engines, adviser, limits }
    }

    /// The position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who plays `color`.
    pub fn seat(&self, color: Color) -> Seat {
        self.seats[color as usize]
    }

    /// The result, on the board, by resignation or by agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.agreed.or_else(|| self.game.outcome())
    }

    /// What the game waits for.
    pub fn phase(&self) -> Phase {
        match (self.outcome(), self.offered_to, self.game.to_move()) {
            (Some(outcome), ..) => Phase::Over(outcome),
            (_, Some(color), _) => Phase::DrawOffered(color),
            (.., mover) if self.seat(mover) == Seat::Person => Phase::Person(mover),
            (.., mover) => Phase::Engine(mover),
        }
    }

    /// What a front end shows.
    pub fn view(&self) -> View {
        View { result: self.outcome(), ..View::new(&self.game) }
    }

    /// The game so far, with its result and the engine's seats, to be [saved](Record::save).
    pub fn record(&self) -> Record {
        let mut record = self.origin.record(&self.game, self.outcome());
        Color::BOTH.into_iter().for_each(|color| self.seat(color).sign(&mut record, color));
        record
    }

    /// Plays a person's move.
    pub fn play(&mut self, point: Point) -> Result<(), PlayError> {
        match self.open_phase()? {
            Phase::Person(_) => Ok(self.game.play(point)?),
            _ => Err(PlayError::OutOfTurn),
        }
    }

    /// Has the engine find its move and play it. This blocks for as long as the limits allow.
    pub fn play_engine(&mut self) -> Result<Point, PlayError> {
        let Phase::Engine(color) = self.open_phase()? else { return Err(PlayError::OutOfTurn) };
        let engine = self.engines[color as usize].as_mut().ok_or(PlayError::OutOfTurn)?;
        let point = engine.search(&self.game, &self.limits)?.best_move;
        self.game.play(point)?;
        Ok(point)
    }

    /// The best move for the side to move, found at full strength.
    pub fn hint(&mut self) -> Result<Point, PlayError> {
        self.open_phase()?;
        Ok(self.adviser.search(&self.game, &self.limits)?.best_move)
    }

    /// Takes back a person's last move and the engine's answer, and returns them, the later first. After a resignation,
    /// an agreed draw or an offer of one, it takes back that alone.
    pub fn undo(&mut self) -> Result<Vec<Point>, PlayError> {
        if self.agreed.take().is_some() || self.offered_to.take().is_some() {
            return Ok(Vec::new());
        }
        let latest_first = [!self.game.to_move(), self.game.to_move()];
        let skipped = latest_first.into_iter().position(|mover| self.seat(mover) == Seat::Person);
        let skipped = skipped.filter(|&skipped| skipped < self.moves_played()).ok_or(PlayError::NothingToUndo)?;
        Ok((0..=skipped).filter_map(|_| self.game.undo()).collect())
    }

    /// `color` gives up.
    pub fn resign(&mut self, color: Color) -> Result<(), PlayError> {
        self.open_phase()?;
        (self.agreed, self.offered_to) = (Some(Outcome::Win(!color)), None);
        Ok(())
    }

    /// `color` offers a draw, which accepts one that is on offer. The engine accepts when it stands clearly worse, or
    /// when neither side has room for five.
    pub fn offer_draw(&mut self, color: Color) -> Result<DrawAnswer, PlayError> {
        if self.open_phase()? == Phase::DrawOffered(color) {
            return self.answer_draw(true);
        }
        if self.moves_played() < 2 {
            return Err(PlayError::TooEarlyForDraw);
        }
        self.offered_to = Some(!color);
        if self.seat(!color) == Seat::Person {
            return Ok(DrawAnswer::Pending);
        }
        let accepts = draw::is_welcome(&mut self.adviser, &self.game, !color);
        self.answer_draw(accepts)
    }

    /// Accepts or declines the offer of a draw.
    pub fn answer_draw(&mut self, accepts: bool) -> Result<DrawAnswer, PlayError> {
        self.offered_to.take().ok_or(PlayError::NoOffer)?;
        self.agreed = accepts.then_some(Outcome::Draw);
        Ok(if accepts { DrawAnswer::Accepted } else { DrawAnswer::Declined })
    }

    /// The phase of a game that must not be over.
    fn open_phase(&self) -> Result<Phase, IllegalMove> {
        Some(self.phase()).filter(|phase| !matches!(phase, Phase::Over(_))).ok_or(IllegalMove::GameOver)
    }

    /// The moves since the opening, which nobody here played.
    fn moves_played(&self) -> usize {
        self.game.moves().len().saturating_sub(self.origin.dealt())
    }
}
