//! The rule of a recorded game, from the names that files give to rules.

use super::Record;
use super::error::{ReadError, Result};
use crate::Rule;

/// The opening rules of renju, in the spellings that occur.
const RENJU_OPENINGS: [&str; 9] =
    ["rif", "soosyrv", "soosorv", "soosõrv", "soosörv", "taraguchi", "yamaguchi", "sakata", "tarannikov"];
/// Renju in the languages of its players.
const RENJU: [&str; 4] = ["renju", "рэндзю", "连珠", "連珠"];

/// What the name of a rule says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    Rule(Rule),
    /// It does not say whether a six wins.
    Caro,
}

impl Record {
    /// The rules that the game may have been played under, the likeliest first.
    ///
    /// `given` is for a game that names none that we know.
    pub(super) fn rules(&self, given: Option<Rule>) -> Result<Vec<Rule>> {
        let name = self.info("RU");
        Ok(match (named(&name), given) {
            (Some(Named::Rule(rule)), _) => vec![rule],
            (Some(Named::Caro), Some(rule)) if rule.is_caro() => vec![rule],
            (Some(Named::Caro), _) => vec![Rule::Caro6, Rule::Caro5],
            (None, Some(rule)) => vec![rule],
            (None, None) if !name.is_empty() => return Err(ReadError::UnknownRule(name)),
            (None, None) if has_word(&self.title(), &RENJU_OPENINGS) => vec![Rule::Renju],
            (None, None) if has_word(&self.title(), &RENJU) && !has_word(&self.title(), &["gomoku"]) => {
                vec![Rule::Renju]
            }
            (None, None) => vec![Rule::default()],
        })
    }

    /// Sets the rule. A name that the file has for it stays, in brackets if it would not be understood.
    pub fn set_rule(&mut self, rule: Rule) {
        match self.info("RU") {
            name if name.is_empty() => self.set_info("RU", &rule.to_string()),
            name if named(&name) == Some(Named::Rule(rule)) => {}
            name => self.set_info("RU", &format!("{rule} ({name})")),
        }
    }

    /// The moves that are played before the colours are settled, if the rule or the title names an opening rule.
    pub(super) fn moves_under_opening_rule(&self) -> usize {
        let names = format!("{} {}", self.info("RU"), self.title());
        match () {
            _ if has_word(&names, &RENJU_OPENINGS) => 5,
            _ if has_word(&names, &["swap"]) => 3,
            _ => 0,
        }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.info("GN"), self.info("EV"))
    }
}

/// Reads our own name, a league's, an opening rule's, or the number in the protocol.
fn named(name: &str) -> Option<Named> {
    let ours = name.split(" (").next().and_then(|name| name.parse().ok());
    let has = |words: &[&str]| has_word(name, words);
    Some(Named::Rule(match (ours, name) {
        (Some(rule), _) => rule,
        (_, "0") => Rule::Freestyle,
        (_, "1") => Rule::Standard,
        (_, "4") => Rule::Renju,
        (_, "8") => Rule::Caro6,
        (_, "9") => Rule::Caro5,
        // "Free Renju" and "Standard Renju" are about the opening.
        _ if has(&RENJU) || has(&RENJU_OPENINGS) => Rule::Renju,
        _ if has(&["caro"]) => return Some(Named::Caro),
        _ if has(&["standard"]) => Rule::Standard,
        _ if has(&["freestyle", "fastgame"]) || has(&["free"]) && has(&["style", "gomoku"]) => Rule::Freestyle,
        _ => return None,
    }))
}

fn has_word(text: &str, words: &[&str]) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}
