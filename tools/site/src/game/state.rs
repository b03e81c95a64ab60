//! What one visitor is told of a game. It holds no key.

use pentad::opening::{Choice, Opening, Player};
use pentad::play::{Phase, Seat};
use pentad::{Color, Point, Warning};
use serde::Serialize;

use super::log::{Event, Opponent, Terms};
use super::rooms::Room;
use crate::position::Position;
use crate::token::{KeyHash, Token};

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
pub struct GameState {
    terms: Terms,
    position: Position,
    phase: Phase,
    black: SeatState,
    white: SeatState,
    watchers: usize,
    /// Grows with each move, undo, hint and offer.
    events: usize,
    latest: Option<Event>,
    /// There has been an undo or a hint.
    assisted: bool,
    can_undo: bool,
    can_offer_draw: bool,
    opening: Option<OpeningState>,
    /// For the coach, and so only against the computer.
    warning: Option<Warning>,
    rematch: Option<Token>,
}

#[derive(Serialize)]
struct SeatState {
    player: Player,
    name: String,
    taken: bool,
    yours: bool,
    present: bool,
    wants_rematch: bool,
}

#[derive(Serialize)]
struct OpeningState {
    choices: Vec<Choice>,
    /// The choices in words.
    task: String,
    declared: usize,
    offers: Vec<Point>,
}

impl GameState {
    pub fn new(room: &Room, key: &KeyHash) -> Self {
        let (table, log, live) = (&room.table, room.table.log(), room.table.live());
        let [black, white] = Color::BOTH.map(|color| {
            let (guest, is_engine, player) = (table.guest(color), live.seat(color) != Seat::Person, live.holder(color));
            SeatState {
                player,
                name: guest.map(|guest| guest.name.clone()).unwrap_or_default(),
                taken: is_engine || guest.is_some(),
                yours: table.holds(key, color),
                present: is_engine || guest.is_some_and(|guest| room.present().contains(&guest.key)),
                wants_rematch: log.wants_rematch[player as usize],
            }
        });
        let mut position = Position::new(live.game());
        position.view.result = live.outcome();
        let is_coached = matches!((log.terms.opponent, live.phase()), (Opponent::Computer(_), Phase::Person(_)));
        // The table is asked on a copy, so that its rules stand in one place.
        let allows = |event: fn(Color) -> Event| {
            table.color_of(key).is_ok_and(|color| table.clone().act(color, event(color)).is_ok())
        };
        Self {
            terms: log.terms,
            position,
            phase: live.phase(),
            black,
            white,
            watchers: room.present().iter().filter(|key| table.color_of(key).is_err()).count(),
            events: log.events.len(),
            latest: log.events.last().cloned(),
            assisted: log.events.iter().any(|event| matches!(event, Event::Undo | Event::Hint)),
            can_undo: allows(|_| Event::Undo),
            can_offer_draw: allows(Event::OfferDraw),
            opening: live.opening().filter(|_| live.outcome().is_none()).map(OpeningState::new),
            warning: is_coached.then(|| Warning::of(live.game())).flatten(),
            rematch: log.rematch.clone(),
        }
    }
}

impl OpeningState {
    fn new(opening: &Opening) -> Self {
        Self {
            choices: opening.choices().collect(),
            task: opening.task(),
            declared: opening.declared(),
            offers: opening.offers().to_vec(),
        }
    }
}
