//! The lines of an engine's output that matter to the arena. All others are only logged.

use pentad::Color;

/// A column and a row, which may be off the board.
pub type Pair = (i64, i64);

#[derive(Debug, PartialEq)]
pub enum EngineReply {
    Ok,
    /// One pair or more.
    Stones(Vec<Pair>),
    Swap,
    /// The answer to `OPENINGBOARD`.
    Decision(Verb, Vec<Pair>),
    /// A line that starts with ERROR or UNKNOWN.
    Refusal(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Place,
    Declare(usize),
    Take(Color),
    Offer,
    Keep,
}

impl EngineReply {
    pub fn parse(line: &str) -> Option<Self> {
        let tidy = line.split(',').map(str::trim).collect::<Vec<_>>().join(",").to_ascii_uppercase();
        let words: Vec<_> = tidy.split([' ', '\t', ':']).filter(|word| !word.is_empty()).collect();
        Some(match words[..] {
            ["OK", ..] => Self::Ok,
            ["SWAP", ..] => Self::Swap,
            ["ERROR" | "UNKNOWN", ..] => Self::Refusal(line.to_owned()),
            ["OPENING", "PLACE", ..] => Self::Decision(Verb::Place, pairs(&words[2..])),
            ["OPENING", "DECLARE", count, ..] => Self::Decision(Verb::Declare(count.parse().ok()?), pairs(&words[3..])),
            ["OPENING", "TAKE", "BLACK"] => Self::Decision(Verb::Take(Color::Black), Vec::new()),
            ["OPENING", "TAKE", "WHITE"] => Self::Decision(Verb::Take(Color::White), Vec::new()),
            ["OPENING", "OFFER", ..] => Self::Decision(Verb::Offer, pairs(&words[2..])),
            ["OPENING", "KEEP", ..] => Self::Decision(Verb::Keep, pairs(&words[2..])),
            _ => Self::Stones(Some(pairs(&words)).filter(|pairs| !pairs.is_empty())?),
        })
    }
}

fn pairs(words: &[&str]) -> Vec<Pair> {
    words.iter().map_while(|word| word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()))).collect()
}
