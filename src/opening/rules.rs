//! The opening rules, and what they are called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::stages::Stage;
use crate::format::Record;
use crate::game::Rule;

/// A way to open a game that leaves neither player the better of it. It prints as its title, and is serialised as the
/// word that commands take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OpeningRule {
    /// Each of the first four moves lies near the centre, and the other player may swap after each. Then Black either
    /// plays a fifth in the same way, or offers ten, of which White keeps one.
    Taraguchi10,
    /// One player places three stones in the middle, and the other takes a colour. White plays the fourth move and
    /// names a number, and Black may change colours. Black then offers that many fifth moves, of which White keeps one.
    Soosyrv8,
    /// As [`OpeningRule::Rif`], but the first player also names the number of fifth moves.
    Yamaguchi,
    /// One player places three stones in the middle, and the other takes a colour. White plays the fourth move, and
    /// keeps one of two fifth moves that Black offers.
    Rif,
    /// One player places three stones. The other takes a colour, or places two more and leaves that choice to the first.
    Swap2,
    /// One player places three stones, and the other takes a colour.
    Swap,
    /// Black starts in the centre, and plays the third move outside the central 5x5.
    Pro,
    /// The same, outside the central 7x7.
    LongPro,
}

impl OpeningRule {
    /// Those of renju, and then those of gomoku.
    pub const ALL: &[Self] = &[
        Self::Taraguchi10,
        Self::Soosyrv8,
        Self::Yamaguchi,
        Self::Rif,
        Self::Swap2,
        Self::Swap,
        Self::Pro,
        Self::LongPro,
    ];

    /// Its stages, in order. A game may pass over some.
    pub fn stages(self) -> &'static [Stage] {
        use Stage::*;
        match self {
            Self::Taraguchi10 => &[
                TaraguchiMove(0),
                TaraguchiSwap(1),
                TaraguchiMove(1),
                TaraguchiSwap(2),
                TaraguchiMove(2),
                TaraguchiSwap(3),
                TaraguchiMove(3),
                TaraguchiFork,
                TaraguchiMove(4),
                TaraguchiSwap(5),
                PickFifth,
            ],
            Self::Soosyrv8 => {
                &[SoosyrvPlace, SoosyrvFirstSwap, SoosyrvFourth, SoosyrvSecondSwap, OfferFifths, PickFifth]
            }
            Self::Yamaguchi => &[YamaguchiPlace, RifSwap, RifFourth, OfferFifths, PickFifth],
            Self::Rif => &[RifPlace, RifSwap, RifFourth, OfferFifths, PickFifth],
            Self::Swap2 => &[Swap2Place, Swap2AfterThree, Swap2AfterFive],
            Self::Swap => &[SwapPlace, SwapChoice],
            Self::Pro => &[ProCentre(2), ProSecond(2), ProThird(2)],
            Self::LongPro => &[ProCentre(3), ProSecond(3), ProThird(3)],
        }
    }

    /// Whether it belongs to renju, as those with fifth moves on offer do.
    pub fn implies_renju(self) -> bool {
        self.stages().contains(&Stage::PickFifth)
    }

    /// The rule that games are played under after it, where `given` is what a user has asked for.
    pub fn game_rule(self, given: Option<Rule>) -> Result<Rule, NotForRule> {
        match (self.implies_renju(), given) {
            (true, Some(other)) if other != Rule::Renju => Err(NotForRule(self, other)),
            (true, _) => Ok(Rule::Renju),
            (false, given) => Ok(given.unwrap_or_default()),
        }
    }

    /// The moves that it governs, whichever way it goes.
    pub fn moves(self) -> usize {
        if self.implies_renju() { 5 } else { 3 }
    }

    /// The word that commands take, such as `taraguchi10`.
    pub fn word(self) -> String {
        bare(&self.to_string())
    }

    /// The one that a game's rule, name or event speaks of.
    pub fn of_record(record: &Record) -> Option<Self> {
        let named = |text: String| {
            let words: Vec<_> = text.split([' ', '(', ')', ',', '/']).map(bare).collect();
            let pairs = words.windows(2).map(|pair| pair.concat());
            pairs.chain(words.clone()).find_map(|word| word.parse::<Self>().ok())
        };
        // Many an event has "Pro" in its name.
        let in_title = || named(record.title()).filter(|rule| !matches!(rule, Self::Pro | Self::LongPro));
        named(record.info("RU")).or_else(in_title)
    }

    /// Says in a record of a game under `rule` that it was opened so.
    pub fn name_in(self, record: &mut Record, rule: Rule) {
        record.set_info("RU", &format!("{rule} ({self})"));
    }

    /// How many fifth moves are offered, unless a player names the number.
    pub(super) fn offers(self) -> usize {
        match self {
            Self::Taraguchi10 => 10,
            Self::Rif => 2,
            _ => 1,
        }
    }
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Taraguchi10 => "Taraguchi-10",
            Self::Soosyrv8 => "Soosyrv-8",
            Self::Yamaguchi => "Yamaguchi",
            Self::Rif => "RIF",
            Self::Swap2 => "Swap2",
            Self::Swap => "Swap",
            Self::Pro => "Pro",
            Self::LongPro => "Long Pro",
        })
    }
}

/// Letter case, spaces and hyphens do not matter.
impl FromStr for OpeningRule {
    type Err = ParseOpeningRuleError;

    fn from_str(name: &str) -> Result<Self, ParseOpeningRuleError> {
        let name = bare(name).replace(['õ', 'ö'], "y").replace("soosorv", "soosyrv");
        Self::ALL.iter().copied().find(|rule| rule.word() == name).ok_or(ParseOpeningRuleError)
    }
}

/// Text that is not the name of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected taraguchi10, soosyrv8, yamaguchi, rif, swap2, swap, pro or longpro")]
#[non_exhaustive]
pub struct ParseOpeningRuleError;

/// An opening rule of renju's, and another rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is for renju, and not for {1}")]
pub struct NotForRule(OpeningRule, Rule);
