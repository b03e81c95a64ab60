//! Each opening rule as a table of its stages: who decides, what the choices are, and where each leads.
//!
//! A new rule is its rows here, and the engine's advice for each of them in `advice.rs`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Color::{self, Black, White};
use crate::game::{Point, Size};

/// The most fifth moves that White may ask for in Soosyrv-8.
pub const MOST_OFFERS: usize = 8;

/// A way to open a game that leaves neither player the better of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpeningRule {
    /// One player places three stones. The other takes a colour, or places two more and leaves that choice to the first.
    Swap2,
    /// One player places three stones in the middle, and the other takes a colour. White plays the fourth move and
    /// names a number, and Black may change colours. Black then offers that many fifth moves, of which White picks one.
    Soosyrv8,
}

impl OpeningRule {
    /// Its stages, in order.
    pub fn stages(self) -> &'static [Stage] {
        use Stage::*;
        match self {
            Self::Swap2 => &[Swap2Place, Swap2AfterThree, Swap2AfterFive],
            Self::Soosyrv8 => {
                &[SoosyrvPlace, SoosyrvFirstSwap, SoosyrvFourth, SoosyrvSecondSwap, SoosyrvOffer, SoosyrvPick]
            }
        }
    }
}

/// One decision of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// The first three stones.
    Swap2Place,
    /// A colour, or two more stones.
    Swap2AfterThree,
    /// A colour, after those two.
    Swap2AfterFive,
    /// The first three stones.
    SoosyrvPlace,
    /// A colour, after three stones.
    SoosyrvFirstSwap,
    /// The fourth move, and the number of fifth moves.
    SoosyrvFourth,
    /// A colour, after four stones.
    SoosyrvSecondSwap,
    /// The fifth moves.
    SoosyrvOffer,
    /// The one of them that is played.
    SoosyrvPick,
}

/// A kind of [`Action`](super::Action) that a stage allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Choice {
    /// So many stones of alternate colours, in this area.
    Place(usize, Area),
    /// So many stones in this area, and then a number of offers up to this.
    Declare(usize, Area, usize),
    /// Either colour.
    Take,
    /// As many moves as were declared, no two of which mirror each other.
    Offer,
    /// One of the moves on offer.
    Pick,
}

/// Such as `place 2 stones`.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place(1, area) => write!(f, "place a stone{}", area.words()),
            Self::Place(count, area) => write!(f, "place {count} stones{}", area.words()),
            Self::Declare(count, area, most) => {
                write!(f, "{} and ask for 1 to {most} fifth moves", Self::Place(count, area))
            }
            Self::Take => f.write_str("take a colour"),
            Self::Offer => f.write_str("offer the fifth moves"),
            Self::Pick => f.write_str("keep one of the offers"),
        }
    }
}

/// Where a stone may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// On any legal point.
    Anywhere,
    /// The game's first stone in the centre, its second within the central 3x3, its third within the 5x5, and so on.
    Central,
}

impl Area {
    /// Whether it admits `point` as the stone that follows `stones` others.
    pub fn admits(self, size: Size, stones: usize, point: Point) -> bool {
        self == Self::Anywhere || point.distance(size.centre()) <= stones
    }

    fn words(self) -> &'static str {
        match self {
            Self::Anywhere => "",
            Self::Central => " near the centre",
        }
    }
}

/// The stones on the board; the colour that the deciding player holds; and each choice, with the stage after it.
type StageRow = (usize, Color, &'static [(Choice, Option<Stage>)]);

impl Stage {
    /// How many stones are on the board when it begins.
    pub fn stones(self) -> usize {
        self.row().0
    }

    /// The colour that the player who decides holds so far.
    pub fn decider(self) -> Color {
        self.row().1
    }

    /// Each choice, with the stage that follows it if any does.
    pub(super) fn choices(self) -> &'static [(Choice, Option<Self>)] {
        self.row().2
    }

    fn row(self) -> StageRow {
        use Area::*;
        use Choice::*;
        use Stage::*;
        match self {
            Swap2Place => (0, Black, &[(Place(3, Anywhere), Some(Swap2AfterThree))]),
            Swap2AfterThree => (3, White, &[(Take, None), (Place(2, Anywhere), Some(Swap2AfterFive))]),
            Swap2AfterFive => (5, Black, &[(Take, None)]),

            SoosyrvPlace => (0, Black, &[(Place(3, Central), Some(SoosyrvFirstSwap))]),
            SoosyrvFirstSwap => (3, White, &[(Take, Some(SoosyrvFourth))]),
            SoosyrvFourth => (3, White, &[(Declare(1, Anywhere, MOST_OFFERS), Some(SoosyrvSecondSwap))]),
            SoosyrvSecondSwap => (4, Black, &[(Take, Some(SoosyrvOffer))]),
            SoosyrvOffer => (4, Black, &[(Offer, Some(SoosyrvPick))]),
            SoosyrvPick => (4, White, &[(Pick, None)]),
        }
    }
}
