//! What the engine would do in an opening.

use serde::{Serialize, Serializer};

use super::adviser::{Rated, rate};
use super::comparison::Comparison;
use super::stages::Stage;
use super::state::{Action, Opening};
use crate::engine::{Engine, Evaluation, Limits, SearchError};
use crate::eval::Score;
use crate::game::Point;

/// An edge this small is worth less than leaving an opening that the opponent may have prepared.
const SLIGHT: i32 = 20;

/// One thing that the deciding player could do. It is serialised as `advise --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The action.
    pub action: Action,
    /// If that takes the colour that is to move, what to do next. An ordinary move is one stone placed.
    pub follow_up: Option<Action>,
    /// For that player, if both choose well from there. It is always an estimate.
    pub evaluation: Evaluation,
}

impl Advice {
    /// The action that names points, or else the swap.
    pub fn gist(&self) -> &Action {
        self.follow_up.as_ref().unwrap_or(&self.action)
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            action: &'static str,
            moves: &'a [Point],
            declare: Option<usize>,
            win_rate: f64,
        }
        let (action, moves, declare) = match self.gist() {
            Action::Take(_) => ("swap", &[][..], None),
            Action::Place(moves) => ("move", &moves[..], None),
            Action::Declare(moves, offers) => ("move", &moves[..], Some(*offers)),
            Action::Offer(moves) => ("offer", &moves[..], None),
            Action::Pick(point) => ("keep", std::slice::from_ref(point), None),
        };
        Fields { action, moves, declare, win_rate: self.evaluation.rounded_win_rate() }.serialize(serializer)
    }
}

/// The best few things that the deciding player could do, best first; none if the opening is settled.
///
/// It is many small searches that together keep within `limits`. With no limit of time or nodes it takes a few seconds,
/// and it is legal however little time it has. [`Options::seed`](crate::Options::seed) makes it repeat.
pub fn options(engine: &mut Engine, opening: &Opening, limits: &Limits) -> Result<Vec<Advice>, SearchError> {
    let random = &mut engine.fork_random();
    let rated = rate(&mut Comparison::new(engine, opening.game(), limits), random, opening, true)?;
    let advice =
        |Rated { action, follow_up, score }| Advice { action, follow_up, evaluation: Score::estimate(score).into() };
    Ok(rated.into_iter().map(advice).collect())
}

/// The one of the [`options`] that the engine plays.
pub fn advise(engine: &mut Engine, opening: &Opening, limits: &Limits) -> Result<Option<Advice>, SearchError> {
    let options = options(engine, opening, limits)?;
    let is_close = options.first().is_some_and(|best| best.evaluation <= Evaluation::Estimate(SLIGHT));
    let hands_back = |advice: &&Advice| {
        is_close && opening.stage() == Some(Stage::Swap2AfterThree) && matches!(advice.action, Action::Place(_))
    };
    Ok(options.iter().find(hands_back).or(options.first()).cloned())
}
