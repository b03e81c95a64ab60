//! Where an opening stands, from its stones and from what they do not show.

use super::rules::OpeningRule;
use super::stages::Choice;
use super::state::{Action, Opening, OpeningError};
use crate::game::{Game, Point};

/// What the stones do not show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Circumstances {
    /// The number of fifth moves, if a player has named it.
    pub declared: Option<usize>,
    /// The chance to swap at these stones has been taken or passed up.
    pub after_swap: bool,
    /// The fifth moves, if they have been offered.
    pub offers: Vec<Point>,
}

impl Opening {
    /// The decision that is due after the moves of `game`. Who began is not known, so [`Opening::holder`] tells nothing.
    pub fn at(rule: OpeningRule, game: &Game, circumstances: &Circumstances) -> Result<Self, OpeningError> {
        let Circumstances { declared, after_swap, ref offers } = *circumstances;
        if game.stones().count() != game.moves().len() {
            return Err(OpeningError::SetUp);
        }
        let declared = declared.or(Some(offers.len()).filter(|&count| count > 0));
        let (mut opening, mut rest) = (Self::new(rule, Game::new(game.rule(), game.size()))?, game.moves());
        while let Some(stage) = opening.stage().filter(|_| !rest.is_empty()) {
            let placing =
                opening.choices().find_map(|choice| Some((choice, rest.get(..choice.placing()?.0)?.to_vec())));
            let action = match placing {
                Some((Choice::Declare(..), stones)) => {
                    Action::Declare(stones, declared.ok_or(OpeningError::Undeclared)?)
                }
                Some((_, stones)) => Action::Place(stones),
                None if stage.has_swap() => Action::Take(stage.decider()),
                None if opening.choices().any(|choice| choice == Choice::Offer) => return Err(OpeningError::Settled),
                None => return Err(OpeningError::StoneCount(stage.stones(), game.moves().len())),
            };
            opening.act(action)?;
            rest = &game.moves()[opening.game().moves().len()..];
        }
        let may_offer = opening.choices().any(|choice| choice == Choice::Offer);
        let is_past_swap = if offers.is_empty() { after_swap } else { !may_offer };
        if let Some(stage) = opening.stage().filter(|stage| is_past_swap && stage.has_swap()) {
            opening.act(Action::Take(stage.decider()))?;
        }
        if !offers.is_empty() {
            opening.act(Action::Offer(offers.clone()))?;
        }
        opening.stage().map(|_| opening).ok_or(OpeningError::Settled)
    }

    /// What [`Opening::at`] needs besides the game.
    pub fn circumstances(&self) -> Circumstances {
        let after_swap = self.stage().is_some_and(|stage| !stage.has_swap());
        Circumstances { declared: Some(self.declared()), after_swap, offers: self.offers().to_vec() }
    }
}
