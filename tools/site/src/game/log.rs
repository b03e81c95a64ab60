//! All that is stored of a game. A change to its JSON needs a new version of the store.

use pentad::opening::{OpeningRule, Player, shipped};
use pentad::play::Step;
use pentad::{Color, Level, Point, Rule, Size};
use serde::{Deserialize, Serialize};

use crate::refusal::{Result, require};
use crate::token::{KeyHash, Token, random_bytes};

/// What the host chose.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub rule: Rule,
    pub size: Size,
    pub start: Start,
    pub opponent: Opponent,
    /// The host's, before any swap.
    pub color: Color,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Dealt,
    Empty,
    #[serde(untagged)]
    Under(OpeningRule),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    /// A friend at the same screen.
    Device,
    /// Whoever opens the link.
    Link,
    #[serde(untagged)]
    Computer(Level),
}

/// The person in a seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Guest {
    pub key: KeyHash,
    pub name: String,
    /// Has touched the page, which a program that makes previews never does.
    pub is_settled: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Step(Step),
    Undo,
    Hint,
    Resign(Color),
    OfferDraw(Color),
    AnswerDraw(bool),
}

/// The arrays are by [`Player`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Log {
    pub terms: Terms,
    pub dealt: Vec<Point>,
    pub guests: [Option<Guest>; 2],
    pub events: Vec<Event>,
    pub wants_rematch: [bool; 2],
    pub rematch: Option<Token>,
}

impl Terms {
    pub fn host(self) -> Player {
        if self.color == Color::Black { Player::First } else { Player::Second }
    }
}

impl Log {
    pub fn new(terms: Terms, host: Guest) -> Result<Self> {
        let mut guests = [None, None];
        guests[!terms.host() as usize] = (terms.opponent == Opponent::Device).then(|| host.clone());
        guests[terms.host() as usize] = Some(host);
        Self::between(terms, guests)
    }

    pub fn between(terms: Terms, guests: [Option<Guest>; 2]) -> Result<Self> {
        let opening = shipped(terms.rule, terms.size, u64::from_le_bytes(random_bytes()?));
        require(opening.is_some(), "the board must be 11x11 or 15x15")?;
        let dealt = opening.filter(|_| terms.start == Start::Dealt).map_or(Vec::new(), |game| game.moves().to_vec());
        Ok(Self { terms, dealt, guests, events: Vec::new(), wants_rematch: [false; 2], rematch: None })
    }
}
