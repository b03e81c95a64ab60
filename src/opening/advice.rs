//! What the engine would do at each stage of an opening.

use super::rules::Stage;
use super::state::{Action, Advice, Opening};
use super::{soosyrv, swap2};
use crate::engine::{Engine, Limits, SearchError};
use crate::game::Color;

/// The engine's choice for the player who decides, or `None` if the opening is settled.
///
/// It is many small searches that together keep within `limits`. With no limit of time or nodes it takes a few seconds,
/// and it is legal however little time it has. [`Options::seed`](crate::Options::seed) makes it repeat.
pub fn advise(engine: &mut Engine, opening: &Opening, limits: &Limits) -> Result<Option<Advice>, SearchError> {
    let Some(stage) = opening.stage() else { return Ok(None) };
    let (game, declared, random) = (opening.game(), opening.declared(), &mut engine.fork_random());
    let swap_if = |swaps: bool, held: Color| Action::Take(if swaps { !held } else { held });
    let action = match stage {
        Stage::Swap2Place => Action::Place(swap2::place_three(engine, game, limits, random)?.into()),
        Stage::Swap2AfterThree => return swap2::after_three(engine, game, limits, random).map(Some),
        Stage::Swap2AfterFive => return swap2::after_five(engine, game, limits).map(Some),

        Stage::SoosyrvPlace => Action::Place(soosyrv::place_three(engine, game, limits, random)?.into()),
        Stage::SoosyrvFirstSwap => swap_if(soosyrv::swaps_after_three(engine, game, limits, random)?, Color::White),
        Stage::SoosyrvFourth => {
            let fourth = soosyrv::fourth_move(engine, game, limits, random)?;
            Action::Declare(vec![fourth.point], fourth.offers)
        }
        Stage::SoosyrvSecondSwap => {
            swap_if(soosyrv::swaps_after_four(engine, game, limits, declared, random)?, Color::Black)
        }
        Stage::SoosyrvOffer => Action::Offer(soosyrv::fifth_moves(engine, game, limits, declared, random)?),
        Stage::SoosyrvPick => {
            Action::Pick(soosyrv::keep_offer(engine, game, limits, opening.offers())?.ok_or(SearchError::BoardFull)?)
        }
    };
    Ok(Some(action.into()))
}
