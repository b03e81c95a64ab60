//! The flow of a game: turns, undo, hints, draw offers, resigning and the result.

use super::draw;
use super::engines::Engines;
use super::level::Level;
use super::origin::Origin;
use super::phase::{DrawAnswer, Phase, PlayError};
use super::seat::Seat;
use super::step::Step;
use super::view::View;
use crate::database::Database;
use crate::engine::{Limits, Options};
use crate::format::Record;
use crate::game::{Color, Game, IllegalMove, Outcome, Point};
use crate::opening::{Opening, OpeningError, OpeningRule, Player, Stage, advise};

/// A game that is being played. A [`Setup`](super::Setup) starts one.
///
/// A clone is cheap, as it starts with fresh engines. So a server can think about a clone on another thread.
#[derive(Clone)]
pub struct LiveGame {
    origin: Origin,
    game: Game,
    /// The result of a resignation or an agreed draw.
    agreed: Option<Outcome>,
    /// Who has yet to answer an offer of a draw.
    offered_to: Option<Color>,
    /// Under an opening rule. It stays once it is settled, to say who holds which colour.
    opening: Option<Opening>,
    opening_rule: Option<OpeningRule>,
    /// By [`Player`].
    seats: [Seat; 2],
    engines: Engines,
    limits: Limits,
}

impl LiveGame {
    pub(super) fn new(origin: Origin, seats: [Seat; 2], options: Options, limits: Limits) -> Self {
        let (game, agreed, engines) = (origin.0.end.clone(), origin.agreed(), Engines::new(options));
        Self { origin, game, agreed, offered_to: None, opening: None, opening_rule: None, seats, engines, limits }
    }

    pub(super) fn under(self, rule: OpeningRule) -> Result<Self, PlayError> {
        Ok(Self { opening: Some(Opening::new(rule, self.game.clone())?), opening_rule: Some(rule), ..self })
    }

    /// Replaces the limits of [`Setup::limits`](super::Setup::limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The opening, as long as its rule has decisions left.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.stage().is_some())
    }

    /// Who holds `color`. [`Player::First`] has the seat that began with Black.
    pub fn holder(&self, color: Color) -> Player {
        let usual = if color == Color::Black { Player::First } else { Player::Second };
        self.opening.as_ref().map_or(usual, |opening| opening.holder(color))
    }

    /// The position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who plays `color`.
    pub fn seat(&self, color: Color) -> Seat {
        self.seats[self.holder(color) as usize]
    }

    /// The result, on the board, by resignation or by agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.agreed.or_else(|| self.game.outcome())
    }

    /// What the game waits for.
    pub fn phase(&self) -> Phase {
        let deciding = self.opening().and_then(Opening::stage).map(Stage::decider);
        match (self.outcome(), self.offered_to, deciding.unwrap_or(self.game.to_move())) {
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
        self.opening_rule.into_iter().for_each(|rule| rule.name_in(&mut record, self.game.rule()));
        record
    }

    /// Plays a person's move, or decision in the opening.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), PlayError> {
        let Phase::Person(_) = self.open_phase()? else { return Err(PlayError::OutOfTurn) };
        self.take(step.into())
    }

    /// Has the engine find its step and play it. This blocks for as long as the limits allow.
    pub fn play_engine(&mut self) -> Result<Step, PlayError> {
        let step = self.think()?;
        self.play_for_engine(step.clone()).map(|()| step)
    }

    /// The first half of [`LiveGame::play_engine`]: what the engine would do.
    pub fn think(&mut self) -> Result<Step, PlayError> {
        let Phase::Engine(color) = self.open_phase()? else { return Err(PlayError::OutOfTurn) };
        match (self.seat(color), self.opening()) {
            (Seat::Engine(level), None) => {
                Ok(self.engines.player(level).search(&self.game, &self.limits)?.best_move.into())
            }
            _ => self.hint(),
        }
    }

    /// The move of a database, if the engine has the turn at full strength and [`Database::book_move`] has one.
    pub fn book_move(&mut self, database: &Database) -> Option<Point> {
        let Phase::Engine(color) = self.phase() else { return None };
        (self.seat(color) == Seat::Engine(Level::Master) && self.opening().is_none()).then_some(())?;
        Some(database.book_move(self.engines.adviser(), &self.game, &self.limits).ok()??.point)
    }

    /// The second half of [`LiveGame::play_engine`].
    pub fn play_for_engine(&mut self, step: Step) -> Result<(), PlayError> {
        let Phase::Engine(_) = self.open_phase()? else { return Err(PlayError::OutOfTurn) };
        self.take(step)
    }

    /// The best step for whoever has the turn, found at full strength.
    pub fn hint(&mut self) -> Result<Step, PlayError> {
        self.open_phase()?;
        let adviser = self.engines.adviser();
        Ok(match self.opening.as_ref().map(|opening| advise(adviser, opening, &self.limits)).transpose()?.flatten() {
            Some(advice) => advice.action.into(),
            None => adviser.search(&self.game, &self.limits)?.best_move.into(),
        })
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
        let accepts = draw::is_welcome(self.engines.adviser(), &self.game, !color);
        self.answer_draw(accepts)
    }

    /// Accepts or declines the offer of a draw.
    pub fn answer_draw(&mut self, accepts: bool) -> Result<DrawAnswer, PlayError> {
        self.offered_to.take().ok_or(PlayError::NoOffer)?;
        self.agreed = accepts.then_some(Outcome::Draw);
        Ok(if accepts { DrawAnswer::Accepted } else { DrawAnswer::Declined })
    }

    fn take(&mut self, step: Step) -> Result<(), PlayError> {
        match (step, self.opening.as_mut().filter(|opening| opening.stage().is_some())) {
            (Step::Move(point), None) => self.game.play(point)?,
            (Step::Opening(action), Some(opening)) => {
                opening.act(action)?;
                // What the rule has placed cannot be taken back.
                (self.origin, self.game) = (Origin::of(opening.game())?, opening.game().clone());
            }
            _ => return Err(OpeningError::NotAllowed.into()),
        }
        Ok(())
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
