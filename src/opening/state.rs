//! An opening under way. It referees the players' actions, and does no search.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::rules::OpeningRule;
use super::stages::{Area, Choice, Stage};
use crate::game::{Color, Game, IllegalMove, Point, unlike_moves};

/// One of the two players, whose colours are not settled until the opening is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Holds Black at the start.
    First,
    /// Holds White at the start.
    Second,
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What a player does at a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Places stones of alternate colours.
    Place(Vec<Point>),
    /// Places stones, and names the number of moves to be offered.
    Declare(Vec<Point>, usize),
    /// Takes this colour, or keeps it.
    Take(Color),
    /// Offers these moves.
    Offer(Vec<Point>),
    /// Picks one of the moves on offer, which is then played.
    Pick(Point),
}

/// Such as `place h8 i9` or `take White`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
        match self {
            Self::Place(stones) => write!(f, "place {}", labels(stones)),
            Self::Declare(stones, offers) => write!(f, "place {} and ask for {offers}", labels(stones)),
            Self::Take(color) => write!(f, "take {color}"),
            Self::Offer(moves) => write!(f, "offer {}", labels(moves)),
            Self::Pick(point) => write!(f, "keep {point}"),
        }
    }
}

/// Why an opening refuses an action or a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// It is none of [`Opening::choices`].
    #[error("the opening rule does not allow that now")]
    NotAllowed,
    /// The referee refuses a stone.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A stone is not in the stage's [`Area`].
    #[error("{0} is not where the opening rule allows")]
    OutsideArea(Point),
    /// The number that is declared is not from 1 to this.
    #[error("from 1 to {0} offers may be asked for")]
    BadDeclaration(usize),
    /// There are more offers than this, or fewer.
    #[error("there must be {0} offers")]
    OfferCount(usize),
    /// Two offers are one move, or mirror each other.
    #[error("two of the offers are alike")]
    AlikeOffers,
    /// The move that is picked was not offered.
    #[error("{0} is not on offer")]
    NotOffered(Point),
    /// The stage needs the first number of stones, and the board has the second.
    #[error("this step of the opening needs {0} stones, got {1}")]
    StoneCount(usize, usize),
    /// The position has stones that were not played in turn.
    #[error("an opening is a list of moves from the empty board")]
    SetUp,
    /// The moves pass a stage at which a number was declared, and that is not given.
    #[error("the number of fifth moves is not known")]
    Undeclared,
    /// No decision is left.
    #[error("the opening is over")]
    Settled,
    /// The board has no point in one of the rule's areas.
    #[error("the board is too small for this opening rule")]
    SmallBoard,
}

/// A game under an opening rule, until the colours are settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    game: Game,
    stage: Option<Stage>,
    black: Player,
    declared: usize,
    offers: Vec<Point>,
}

impl Opening {
    /// Starts on the empty board of `game`.
    pub fn new(rule: OpeningRule, game: Game) -> Result<Self, OpeningError> {
        let mut placings =
            rule.stages().iter().flat_map(|stage| stage.choices()).filter_map(|(choice, _)| choice.placing());
        // Two points, as White may take one.
        if !placings.all(|(_, area)| game.size().points().filter(|&at| area.admits(game.size(), 1, at)).count() > 1) {
            return Err(OpeningError::SmallBoard);
        }
        Self::resume(rule.stages()[0], game, rule.offers(), Vec::new())
    }

    /// Takes up an opening that was refereed elsewhere, with the number `declared` and the `offers` so far.
    /// [`Player::First`] is whoever holds Black now.
    pub fn resume(stage: Stage, game: Game, declared: usize, offers: Vec<Point>) -> Result<Self, OpeningError> {
        match game.stones().count() {
            stones if stones != stage.stones() => Err(OpeningError::StoneCount(stage.stones(), stones)),
            _ => Ok(Self { game, stage: Some(stage), black: Player::First, declared: declared.max(1), offers }),
        }
    }

    /// The position so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The decision that is due, or `None` once the opening is settled.
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// Whose decision it is.
    pub fn decider(&self) -> Option<Player> {
        self.stage.map(|stage| self.holder(stage.decider()))
    }

    /// Who holds a colour so far.
    pub fn holder(&self, color: Color) -> Player {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// What the deciding player may do.
    pub fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        self.stage.into_iter().flat_map(Stage::choices).map(|(choice, _)| choice)
    }

    /// How many moves are to be offered.
    pub fn declared(&self) -> usize {
        self.declared
    }

    /// The moves that are on offer.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Carries out the deciding player's action. One that is refused changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), OpeningError> {
        let stage = self.stage.ok_or(OpeningError::NotAllowed)?;
        for (choice, next) in stage.choices() {
            match (choice, &action) {
                (Choice::Place(count, area), Action::Place(stones)) if stones.len() == count => {
                    self.place(stones, area)?
                }
                (Choice::Declare(count, area, most), &Action::Declare(ref stones, offers)) if stones.len() == count => {
                    if !(1..=most).contains(&offers) {
                        return Err(OpeningError::BadDeclaration(most));
                    }
                    self.place(stones, area)?;
                    self.declared = offers;
                }
                (Choice::Take, &Action::Take(color)) if color != stage.decider() => self.black = !self.black,
                (Choice::Take, Action::Take(_)) => {}
                (Choice::Offer, Action::Offer(moves)) => self.offer(moves)?,
                (Choice::Pick, &Action::Pick(point)) => self.pick(point)?,
                _ => continue,
            }
            self.stage = next;
            return Ok(());
        }
        Err(OpeningError::NotAllowed)
    }

    fn place(&mut self, stones: &[Point], area: Area) -> Result<(), OpeningError> {
        let mut game = self.game.clone();
        for (before, &point) in (game.stones().count()..).zip(stones) {
            game.play(point)?;
            if !area.admits(game.size(), before, point) {
                return Err(OpeningError::OutsideArea(point));
            }
        }
        self.game = game;
        Ok(())
    }

    fn offer(&mut self, moves: &[Point]) -> Result<(), OpeningError> {
        // A very small board may have fewer moves than were declared.
        let due = self.declared.min(unlike_moves(&self.game, &self.game.legal_points()).len());
        if moves.len() != due {
            return Err(OpeningError::OfferCount(due));
        }
        moves.iter().try_for_each(|&point| self.game.after(point).map(drop))?;
        if unlike_moves(&self.game, moves).len() < due {
            return Err(OpeningError::AlikeOffers);
        }
        self.offers = moves.to_vec();
        Ok(())
    }

    fn pick(&mut self, point: Point) -> Result<(), OpeningError> {
        if !self.offers.contains(&point) {
            return Err(OpeningError::NotOffered(point));
        }
        self.game.play(point)?;
        self.offers.clear();
        Ok(())
    }
}
