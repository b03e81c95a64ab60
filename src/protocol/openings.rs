//! The steps of the opening rules as clients ask for them, and how the answers are written.

use super::command::OpeningStep;
use super::coordinates::Coordinates;
use super::error::{AnswerError, CommandError};
use super::reply::Reply;
use crate::engine::{Engine, Limits};
use crate::game::{Color, Game, Point};
use crate::opening::{Action, Advice, Circumstances, Opening, OpeningError, OpeningRule, Stage, advise};

impl OpeningStep {
    /// Splits the points that came with the step into its stones, and the fifth moves on offer.
    pub fn split<T>(self, points: &[T]) -> (&[T], &[T]) {
        match self {
            Self::Yixin(stage @ Stage::PickFifth, _) => points.split_at(points.len().min(stage.stones())),
            Self::Any { offers, .. } => points.split_at(points.len().saturating_sub(offers)),
            _ => (points, &[]),
        }
    }

    /// Whether it begins a game in Yixin-Board.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Yixin(stage, _) if stage.stones() == 0)
    }

    /// Whether it is the first that Yixin-Board asks of the engine in a game, in either seat.
    pub fn starts_the_clock(self) -> bool {
        self.is_first() || matches!(self, Self::Yixin(Stage::Swap2AfterThree | Stage::SoosyrvFirstSwap, _))
    }

    /// What Yixin-Board is sent if it has moved on before the answer, which it would take for one to
    /// the new position. After two of the steps it waits to discard a move line.
    pub fn withdrawal(self, coordinates: Coordinates) -> Reply {
        let is_awaited = matches!(self, Self::Yixin(Stage::Swap2AfterThree | Stage::Swap2AfterFive, _));
        Reply { lines: Vec::from_iter(is_awaited.then(|| coordinates.pairs(&[Point::at(0, 0)]))), ..Reply::default() }
    }

    /// Whether the step can come with this many stones and offers.
    pub fn check(self, count: usize) -> Result<(), CommandError> {
        let (fits, expected) = match self {
            Self::Swap2Board => (self.stage(count).is_some(), "0, 3 or 5 stones".into()),
            Self::Yixin(stage @ Stage::PickFifth, _) => {
                (count > stage.stones(), format!("{} stones and an offer at least", stage.stones()))
            }
            Self::Any { offers, .. } => (count >= offers, format!("{offers} offers")),
            Self::Yixin(stage, _) => (self.is_first() || count == stage.stones(), format!("{} stones", stage.stones())),
        };
        if fits { Ok(()) } else { Err(CommandError::StoneCount { expected, got: count }) }
    }

    /// Has the engine decide, and words that.
    pub fn answer(
        self,
        engine: &mut Engine,
        game: &Game,
        points: &[Point],
        limits: &Limits,
        coordinates: Coordinates,
    ) -> Result<Reply, AnswerError> {
        let opening = self.opening(game, points)?;
        let advice = advise(engine, &opening, limits)?.ok_or(OpeningError::NotAllowed)?;
        Ok(match self {
            Self::Swap2Board => for_manager(&advice, coordinates),
            Self::Yixin(stage, _) => for_yixin(stage, advice.action, coordinates),
            Self::Any { .. } => for_arena(advice.action, coordinates),
        })
    }

    fn opening(self, game: &Game, points: &[Point]) -> Result<Opening, OpeningError> {
        let (played, offers) = self.split(points);
        if let Self::Any { rule, declared, after_swap, .. } = self {
            let game = Game::from_moves(game.rule(), game.size(), played.iter().copied())?;
            return Opening::at(
                rule,
                &game,
                &Circumstances { declared: Some(declared), after_swap, offers: offers.into() },
            );
        }
        // Yixin-Board does not clear the last game's stones first.
        let game = if self.is_first() { Game::new(game.rule(), game.size()) } else { game.clone() };
        let stage = self.stage(game.stones().count()).ok_or(OpeningError::NotAllowed)?;
        let declared = if let Self::Yixin(_, declared) = self { declared } else { 1 };
        Opening::resume(stage, game, declared, offers.to_vec())
    }

    fn stage(self, stones: usize) -> Option<Stage> {
        match self {
            Self::Swap2Board => OpeningRule::Swap2.stages().iter().copied().find(|stage| stage.stones() == stones),
            Self::Yixin(stage, _) => Some(stage),
            Self::Any { .. } => None,
        }
    }
}

/// The stones to add. Taking White is told by White's move, and taking Black by `SWAP`.
fn for_manager(advice: &Advice, coordinates: Coordinates) -> Reply {
    let points = if let Action::Place(stones) = advice.gist() { stones.clone() } else { Vec::new() };
    let line = if points.is_empty() { "SWAP".into() } else { coordinates.pairs(&points) };
    Reply { lines: vec![line], points, hands_over: true }
}

fn for_arena(action: Action, coordinates: Coordinates) -> Reply {
    let words = match action {
        Action::Place(stones) => format!("PLACE {}", coordinates.pairs(&stones)),
        Action::Declare(stones, offers) => format!("DECLARE {offers} {}", coordinates.pairs(&stones)),
        Action::Take(color) => format!("TAKE {}", color.to_string().to_uppercase()),
        Action::Offer(offers) => format!("OFFER {}", coordinates.pairs(&offers)),
        Action::Pick(point) => format!("KEEP {}", coordinates.pairs(&[point])),
    };
    Reply { lines: vec![format!("OPENING {words}")], ..Reply::default() }
}

fn for_yixin(stage: Stage, action: Action, coordinates: Coordinates) -> Reply {
    let (at, next) = (|point| coordinates.pair(point).to_string().replace(',', " "), stage.stones() + 1);
    let moves = |stones: Vec<Point>| (next..).zip(stones).map(|(number, point)| format!("MOVE{number} {}", at(point)));
    let lines: Vec<String> = match action {
        Action::Place(stones) => moves(stones).collect(),
        Action::Declare(stones, offers) => moves(stones).map(|line| format!("{line} {offers}")).collect(),
        // The GUI takes the engine for the side to move, and numbers the two chances to swap.
        Action::Take(color) => {
            let swaps = if color == Color::BOTH[stage.stones() % 2] { "NO" } else { "YES" };
            vec![format!("SWAP{} {swaps}", if stage.stones() == 3 { 1 } else { 2 })]
        }
        Action::Offer(offers) => {
            let words = ["REFRESH".into()].into_iter().chain(offers.into_iter().map(at)).chain(["DONE".into()]);
            words.map(|word| format!("MOVE{next} {word}")).collect()
        }
        Action::Pick(point) => vec![format!("MOVE{next}C {}", at(point))],
    };
    let rule = if OpeningRule::Swap2.stages().contains(&stage) { "SWAP2" } else { "SOOSORV" };
    Reply { lines: lines.iter().map(|line| format!("MESSAGE {rule} {line}")).collect(), ..Reply::default() }
}
