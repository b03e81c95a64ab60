//! The opening rules as one table of stages: who decides, what the choices are, and where each leads.
//!
//! A new rule is its rows here and its name in `rules.rs`. The referee and the engine's advice follow from them.

use serde::Serialize;

use crate::game::Color::{self, Black, White};
use crate::game::{Point, Size};

/// The most fifth moves that may be asked for. Yamaguchi sets no limit, so its number is nearly the whole board.
const SOOSYRV_OFFERS: usize = 8;
const YAMAGUCHI_OFFERS: usize = 200;

/// One decision of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The move after so many stones.
    TaraguchiMove(u8),
    /// A colour, after so many stones.
    TaraguchiSwap(u8),
    /// After four stones: a colour, or ten offers.
    TaraguchiFork,
    /// The first three stones.
    SoosyrvPlace,
    /// A colour, after three stones.
    SoosyrvFirstSwap,
    /// The fourth move, and the number of fifth moves.
    SoosyrvFourth,
    /// A colour, after four stones.
    SoosyrvSecondSwap,
    /// The first three stones, and the number of fifth moves.
    YamaguchiPlace,
    /// The first three stones.
    RifPlace,
    /// A colour, after three stones, in Yamaguchi too.
    RifSwap,
    /// The fourth move, in Yamaguchi too.
    RifFourth,
    /// The fifth moves.
    OfferFifths,
    /// The one of them that is played.
    PickFifth,
    /// The first three stones.
    Swap2Place,
    /// A colour, or two more stones.
    Swap2AfterThree,
    /// A colour, after those two.
    Swap2AfterFive,
    /// The first three stones.
    SwapPlace,
    /// A colour.
    SwapChoice,
    /// The first move, where the third must lie more than this far from the centre.
    ProCentre(u8),
    /// The second.
    ProSecond(u8),
    /// The third.
    ProThird(u8),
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

/// Where a stone may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// On any legal point.
    Anywhere,
    /// The game's first stone in the centre, its second within the central 3x3, its third within the 5x5, and so on.
    Central,
    /// More than this far from the centre.
    Beyond(u8),
}

impl Area {
    /// Whether it admits `point` as the stone that follows `stones` others.
    pub fn admits(self, size: Size, stones: usize, point: Point) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Central => point.distance(size.centre()) <= stones,
            Self::Beyond(distance) => point.distance(size.centre()) > distance.into(),
        }
    }

    /// Where that stone goes, in words.
    pub(crate) fn words(self, stones: usize) -> String {
        let square = |distance: usize| format!("the central {0}x{0}", 2 * distance + 1);
        match self {
            Self::Anywhere => "anywhere".into(),
            Self::Central if stones == 0 => "in the centre".into(),
            Self::Central => format!("within {}", square(stones)),
            Self::Beyond(distance) => format!("outside {}", square(distance.into())),
        }
    }
}

impl Choice {
    /// How many stones it places, and where.
    pub(crate) fn placing(self) -> Option<(usize, Area)> {
        match self {
            Self::Place(count, area) | Self::Declare(count, area, _) => Some((count, area)),
            Self::Take | Self::Offer | Self::Pick => None,
        }
    }
}

/// The stones on the board; the colour that the deciding player holds; and each choice, with the stage after it.
type StageRow = (usize, Color, Vec<(Choice, Option<Stage>)>);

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
    pub(crate) fn choices(self) -> Vec<(Choice, Option<Self>)> {
        self.row().2
    }

    /// Whether the player may take a colour.
    pub(crate) fn has_swap(self) -> bool {
        self.choices().iter().any(|&(choice, _)| choice == Choice::Take)
    }

    fn row(self) -> StageRow {
        use Area::*;
        use Choice::*;
        use Stage::*;
        let by_mover =
            |stones: u8, choice, next| (stones.into(), Color::BOTH[usize::from(stones % 2)], vec![(choice, next)]);
        match self {
            TaraguchiMove(3) => by_mover(3, Place(1, Central), Some(TaraguchiFork)),
            TaraguchiMove(stones) => by_mover(stones, Place(1, Central), Some(TaraguchiSwap(stones.saturating_add(1)))),
            TaraguchiSwap(stones) => by_mover(stones, Take, (stones < 5).then_some(TaraguchiMove(stones))),
            TaraguchiFork => (4, Black, vec![(Take, Some(TaraguchiMove(4))), (Offer, Some(PickFifth))]),

            SoosyrvPlace => by_mover(0, Place(3, Central), Some(SoosyrvFirstSwap)),
            SoosyrvFirstSwap => by_mover(3, Take, Some(SoosyrvFourth)),
            SoosyrvFourth => by_mover(3, Declare(1, Anywhere, SOOSYRV_OFFERS), Some(SoosyrvSecondSwap)),
            SoosyrvSecondSwap => by_mover(4, Take, Some(OfferFifths)),

            YamaguchiPlace => by_mover(0, Declare(3, Central, YAMAGUCHI_OFFERS), Some(RifSwap)),
            RifPlace => by_mover(0, Place(3, Central), Some(RifSwap)),
            RifSwap => by_mover(3, Take, Some(RifFourth)),
            RifFourth => by_mover(3, Place(1, Anywhere), Some(OfferFifths)),

            OfferFifths => by_mover(4, Offer, Some(PickFifth)),
            PickFifth => (4, White, vec![(Pick, None)]),

            Swap2Place => by_mover(0, Place(3, Anywhere), Some(Swap2AfterThree)),
            Swap2AfterThree => (3, White, vec![(Take, None), (Place(2, Anywhere), Some(Swap2AfterFive))]),
            Swap2AfterFive => (5, Black, vec![(Take, None)]),

            SwapPlace => by_mover(0, Place(3, Anywhere), Some(SwapChoice)),
            SwapChoice => by_mover(3, Take, None),

            ProCentre(distance) => by_mover(0, Place(1, Central), Some(ProSecond(distance))),
            ProSecond(distance) => by_mover(1, Place(1, Anywhere), Some(ProThird(distance))),
            ProThird(distance) => by_mover(2, Place(1, Beyond(distance)), None),
        }
    }
}
