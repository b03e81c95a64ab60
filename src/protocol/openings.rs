//! The steps of the opening rules, and how their answers are written.

use rand::Rng;

use super::fault::Fault;
use super::thinker::Reply;
use super::wire::Wire;
use crate::engine::{Engine, Limits, SearchError};
use crate::game::{Game, Point};
use crate::opening::swap2::{Answer, Side};
use crate::opening::{soosyrv, swap2};

/// One choice in an opening. A number is the count of fifth moves to be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Any step of Swap2, as the managers ask for it: the count of stones tells which.
    Swap2Board,
    Swap2Place,
    Swap2AfterThree,
    Swap2AfterFive,
    SoosyrvPlace,
    SoosyrvFirstSwap,
    SoosyrvFourth,
    SoosyrvSecondSwap(usize),
    SoosyrvOffer(usize),
    SoosyrvKeep,
}

impl Step {
    /// Splits the points that came with the step into its stones, and the fifth moves on offer.
    pub fn split<T>(self, points: &[T]) -> (&[T], &[T]) {
        points.split_at(if self == Self::SoosyrvKeep { points.len().min(4) } else { points.len() })
    }

    /// Whether it begins a game in Yixin-Board.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Swap2Place | Self::SoosyrvPlace)
    }

    /// Whether it is the first that Yixin-Board asks of the engine in a game, in either seat.
    pub fn starts_the_clock(self) -> bool {
        self.is_first() || matches!(self, Self::Swap2AfterThree | Self::SoosyrvFirstSwap)
    }

    /// What Yixin-Board is sent if it has moved on before the answer, which it would take for one to
    /// the new position. After two of the steps it waits to discard a move line.
    pub fn withdrawal(self, wire: Wire) -> Reply {
        let is_awaited = matches!(self, Self::Swap2AfterThree | Self::Swap2AfterFive);
        Reply { lines: Vec::from_iter(is_awaited.then(|| wire.pairs(&[Point::at(0, 0)]))), ..Reply::default() }
    }

    /// Whether the step can follow this many stones and offers.
    pub fn check(self, count: usize) -> Result<(), Fault> {
        let (fits, expected) = match self {
            Self::Swap2Place | Self::SoosyrvPlace => return Ok(()),
            Self::Swap2Board => (matches!(count, 0 | 3 | 5), "0, 3 or 5 stones"),
            Self::Swap2AfterThree | Self::SoosyrvFirstSwap | Self::SoosyrvFourth => (count == 3, "3 stones"),
            Self::SoosyrvSecondSwap(_) | Self::SoosyrvOffer(_) => (count == 4, "4 stones"),
            Self::Swap2AfterFive => (count == 5, "5 stones"),
            Self::SoosyrvKeep => (count > 4, "4 stones and an offer at least"),
        };
        if fits { Ok(()) } else { Err(Fault::StoneCount { expected, got: count }) }
    }

    /// Makes the choice, and words it.
    pub fn answer(
        self,
        engine: &mut Engine,
        (game, offers): (&Game, &[Point]),
        limits: &Limits,
        wire: Wire,
        random: &mut impl Rng,
    ) -> Result<Reply, SearchError> {
        let at = |point| wire.pair(point).to_string().replace(',', " ");
        let moves = |first: usize, points: &[Point]| -> Vec<String> {
            (first..).zip(points).map(|(number, &point)| format!("MOVE{number} {}", at(point))).collect()
        };
        let swap = |number: u8, swaps: bool| vec![format!("SWAP{number} {}", if swaps { "YES" } else { "NO" })];
        let lines = match self {
            Self::Swap2Board => return answer_manager(engine, game, limits, wire, random),
            Self::Swap2Place => moves(1, &swap2::place_three(engine, game, limits, random)?),
            Self::Swap2AfterThree => match swap2::after_three(engine, game, limits, random)? {
                Answer::Take(side) => swap(1, side == Side::Black),
                Answer::PlaceTwo(points) => moves(4, &points),
            },
            Self::Swap2AfterFive => swap(2, swap2::after_five(engine, game, limits)? == Side::Black),
            Self::SoosyrvPlace => moves(1, &soosyrv::place_three(engine, game, limits, random)?),
            Self::SoosyrvFirstSwap => swap(1, soosyrv::swaps_after_three(engine, game, limits, random)?),
            Self::SoosyrvFourth => {
                let fourth = soosyrv::fourth_move(engine, game, limits, random)?;
                vec![format!("MOVE4 {} {}", at(fourth.point), fourth.offers)]
            }
            Self::SoosyrvSecondSwap(count) => swap(2, soosyrv::swaps_after_four(engine, game, limits, count, random)?),
            Self::SoosyrvOffer(count) => {
                let fifths = soosyrv::fifth_moves(engine, game, limits, count, random)?.into_iter().map(at);
                let words = ["REFRESH".into()].into_iter().chain(fifths).chain(["DONE".into()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            Self::SoosyrvKeep => {
                let kept = soosyrv::keep_offer(engine, game, limits, offers)?.ok_or(SearchError::BoardFull)?;
                vec![format!("MOVE5C {}", at(kept))]
            }
        };
        let is_swap2 = matches!(self, Self::Swap2Place | Self::Swap2AfterThree | Self::Swap2AfterFive);
        let rule = if is_swap2 { "SWAP2" } else { "SOOSORV" };
        Ok(Reply { lines: lines.iter().map(|line| format!("MESSAGE {rule} {line}")).collect(), ..Reply::default() })
    }
}

fn answer_manager(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    wire: Wire,
    random: &mut impl Rng,
) -> Result<Reply, SearchError> {
    let stones_for = |side| match side {
        Side::Black => Vec::new(),
        Side::White(point) => vec![point],
    };
    let points = match game.stones().count() {
        0 => swap2::place_three(engine, game, limits, random)?.to_vec(),
        3 => match swap2::after_three(engine, game, limits, random)? {
            Answer::Take(side) => stones_for(side),
            Answer::PlaceTwo(points) => points.to_vec(),
        },
        _ => stones_for(swap2::after_five(engine, game, limits)?),
    };
    let line = if points.is_empty() { "SWAP".into() } else { wire.pairs(&points) };
    Ok(Reply { lines: vec![line], points, hands_over: true })
}
