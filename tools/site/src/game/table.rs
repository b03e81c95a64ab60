//! A game and the people at it: who may do what. The library's `LiveGame` is the referee.

use pentad::format::Record;
use pentad::opening::Player;
use pentad::play::{LiveGame, Phase, Seat, Setup, Step};
use pentad::{Color, Game};

use super::log::{Event, Guest, Log, Opponent, Start, Terms};
use crate::limits;
use crate::pool::engine_options;
use crate::refusal::{Refusal, Result, require};
use crate::token::{KeyHash, Token};

#[derive(Clone)]
pub struct Table {
    log: Log,
    live: LiveGame,
}

impl Table {
    pub fn replay(log: Log) -> Result<Self> {
        let Terms { rule, size, start, opponent, .. } = log.terms;
        let seat = |player| match opponent {
            Opponent::Computer(level) if player != log.terms.host() => Seat::Engine(level),
            _ => Seat::Person,
        };
        let setup = Setup::new(seat(Player::First), seat(Player::Second)).options(engine_options());
        let mut live = match start {
            Start::Under(opening) => setup.open(opening, opening.game_rule(Some(rule))?, size)?,
            Start::Dealt | Start::Empty => setup.start(&Game::from_moves(rule, size, log.dealt.iter().copied())?)?,
        };
        log.events.iter().try_for_each(|event| apply(&mut live, event))?;
        Ok(Self { log, live })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn guest(&self, color: Color) -> Option<&Guest> {
        self.log.guests[self.live.holder(color) as usize].as_ref()
    }

    pub fn holds(&self, key: &KeyHash, color: Color) -> bool {
        self.guest(color).is_some_and(|guest| guest.key == *key)
    }

    /// The colour that a visitor acts for. On one device, that is whichever has the turn.
    pub fn color_of(&self, key: &KeyHash) -> Result<Color> {
        let due = match self.live.phase() {
            Phase::Person(color) | Phase::Engine(color) | Phase::DrawOffered(color) => color,
            Phase::Over(_) => Color::Black,
        };
        [due, !due]
            .into_iter()
            .find(|&color| self.holds(key, color))
            .ok_or_else(|| Refusal::invalid("you are watching"))
    }

    pub fn record(&self) -> Record {
        let mut record = self.live.record();
        for color in Color::BOTH {
            self.guest(color).inspect(|guest| record.set_player(color, &guest.name));
        }
        record
    }

    /// The seat that a newcomer gets: an empty one, or one whose guest left without touching the page.
    pub fn free_seat(&self, key: &KeyHash, is_present: impl Fn(&KeyHash) -> bool) -> Option<usize> {
        let is_free =
            |seat: &Option<Guest>| seat.as_ref().is_none_or(|guest| !guest.is_settled && !is_present(&guest.key));
        let may_sit = self.log.terms.opponent == Opponent::Link && self.color_of(key).is_err();
        self.log.guests.iter().position(is_free).filter(|_| may_sit)
    }

    pub fn seat(&mut self, seat: usize, key: KeyHash) {
        self.log.guests[seat] = Some(Guest { key, name: String::new(), is_settled: false });
    }

    /// Makes a visitor's seat theirs for good, with a new name if one is given.
    pub fn settle(&mut self, key: &KeyHash, name: Option<&str>) -> Result<()> {
        let name = name.map(|name| name.replace(char::is_control, " ").trim().to_owned());
        let fits = name.as_ref().is_none_or(|name| name.chars().count() <= limits::NAME_LETTERS);
        require(fits, format_args!("a name has {} letters at most", limits::NAME_LETTERS))?;
        let player = self.live.holder(self.color_of(key)?);
        if let Some(guest) = &mut self.log.guests[player as usize] {
            (guest.is_settled, guest.name) = (true, name.unwrap_or_else(|| guest.name.clone()));
        }
        Ok(())
    }

    /// Carries out what the holder of `color` asks.
    pub fn act(&mut self, color: Color, event: Event) -> Result<()> {
        let (phase, opponent) = (self.live.phase(), self.log.terms.opponent);
        let is_computer = matches!(opponent, Opponent::Computer(_));
        require(!matches!(phase, Phase::Over(_)) || event == Event::Undo, "the game is over")?;
        match event {
            Event::Step(_) => require(phase == Phase::Person(color), "it is not your turn")?,
            Event::Undo => require(opponent != Opponent::Link, "a game by link has no undo")?,
            Event::Hint => require(is_computer && phase == Phase::Person(color), "there is no hint now")?,
            Event::Resign(_) => {}
            Event::OfferDraw(_) => {
                require(!is_computer, "the computer plays on")?;
                let mut since_move = self.log.events.iter().rev().take_while(|past| !matches!(past, Event::Step(_)));
                require(!since_move.any(|past| *past == event), "you have offered a draw since the last move")?;
            }
            Event::AnswerDraw(_) => require(phase == Phase::DrawOffered(color), "no draw has been offered to you")?,
        }
        self.add(event)
    }

    /// Plays what the computer found after so many events, unless the game has moved on.
    pub fn answer(&mut self, events: usize, step: Step) -> Result<()> {
        if events == self.log.events.len() { self.add(Event::Step(step)) } else { Ok(()) }
    }

    /// Returns the next game, once all who have a say want it. Friends change colours.
    pub fn ask_for_rematch(&mut self, color: Color) -> Result<Option<Log>> {
        require(self.live.outcome().is_some(), "the game is not over")?;
        self.log.wants_rematch[self.live.holder(color) as usize] = true;
        match self.log.terms.opponent {
            Opponent::Link if self.log.rematch.is_some() || self.log.wants_rematch.contains(&false) => Ok(None),
            Opponent::Link => {
                let [first, second] = self.log.guests.clone();
                Log::between(Terms { color: !self.log.terms.color, ..self.log.terms }, [second, first]).map(Some)
            }
            Opponent::Device | Opponent::Computer(_) => Log::between(self.log.terms, self.log.guests.clone()).map(Some),
        }
    }

    pub fn set_rematch(&mut self, id: Token) {
        self.log.rematch = Some(id);
    }

    fn add(&mut self, event: Event) -> Result<()> {
        let has_room = self.log.events.len() < limits::EVENTS_IN_A_GAME || matches!(event, Event::Resign(_));
        require(has_room, format_args!("a game has {} moves, undos and hints at most", limits::EVENTS_IN_A_GAME))?;
        apply(&mut self.live, &event)?;
        self.log.events.push(event);
        Ok(())
    }
}

fn apply(live: &mut LiveGame, event: &Event) -> Result<()> {
    match *event {
        Event::Step(ref step) if matches!(live.phase(), Phase::Engine(_)) => live.play_for_engine(step.clone())?,
        Event::Step(ref step) => live.play(step.clone())?,
        Event::Undo => _ = live.undo()?,
        Event::Hint => {}
        Event::Resign(color) => live.resign(color)?,
        Event::OfferDraw(color) => _ = live.offer_draw(color)?,
        Event::AnswerDraw(accepts) => _ = live.answer_draw(accepts)?,
    }
    Ok(())
}
