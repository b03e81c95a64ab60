//! What an engine says of its search, in its `MESSAGE` lines.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The last that an engine reported before a move. Scores are for the mover, in the engine's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thought {
    /// Its estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// In place of that, the plies to a win, or to a loss if negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    /// The depth in plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The nodes, rounded as the engine did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

impl Thought {
    /// Takes in a line of output. The protocol sets no form, so this looks for the usual words and the number after each.
    pub(crate) fn hear(&mut self, line: &str) {
        let line = line.to_ascii_lowercase();
        let words: Vec<_> = line.split([' ', '|', ':', '=', ';']).filter(|word| !word.is_empty()).collect();
        let is_side_line = words.windows(2).any(|pair| pair[0] == "multipv" && pair[1] != "1");
        if !matches!(words.first(), Some(&("message" | "debug"))) || is_side_line {
            return;
        }
        for pair in words.windows(2) {
            let value = pair[1].trim_end_matches(',');
            match pair[0] {
                "depth" => {
                    self.depth = value.split(['-', '/']).next().and_then(|depth| depth.parse().ok()).or(self.depth)
                }
                "n" | "node" | "nodes" => self.nodes = count(value).or(self.nodes),
                "ev" | "eval" | "evaluation" | "score" => match value.replacen('m', "", 1).parse() {
                    Ok(plies) if value.contains('m') => (self.score, self.mate) = (None, Some(plies)),
                    Ok(score) => (self.score, self.mate) = (Some(score), None),
                    Err(_) => {}
                },
                _ => {}
            }
        }
    }

    /// The score, with a mate beyond any estimate.
    pub(crate) fn lead(self) -> Option<i64> {
        self.mate.map(|plies| if plies > 0 { i64::MAX } else { -i64::MAX }).or(self.score.map(i64::from))
    }
}

/// Such as `950`, `12k` or `1.5m`.
fn count(text: &str) -> Option<u64> {
    let units = [("k", 1e3), ("m", 1e6), ("g", 1e9), ("", 1.0)];
    units.iter().find_map(|(unit, size)| Some((text.strip_suffix(unit)?.parse::<f64>().ok()? * size) as u64))
}

/// Each figure that it has, after a space.
impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.score.iter().try_for_each(|score| write!(f, " score {score}"))?;
        self.mate.iter().try_for_each(|plies| write!(f, " mate {plies}"))?;
        self.depth.iter().try_for_each(|depth| write!(f, " depth {depth}"))?;
        self.nodes.iter().try_for_each(|nodes| write!(f, " nodes {nodes}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_reports_are_read() {
        for (lines, expected) in [
            ("MESSAGE depth 12-20 ev -35 n 12K n/ms 600 tm 20 pv H8", " score -35 depth 12 nodes 12000"),
            ("MESSAGE Depth 9-11 | Eval 7\nMESSAGE Speed 1M | Eval -M4 | Node 1.5M", " mate -4 depth 9 nodes 1500000"),
            ("MESSAGE depth 3 multipv 1 ev +M5\nMESSAGE depth 4 multipv 2 ev 10", " mate 5 depth 3"),
            ("DEBUG depth=6, score: 40, nodes=99", " score 40 depth 6 nodes 99"),
            ("MESSAGE my score is good\nINFO DEPTH 4", ""),
        ] {
            let mut thought = Thought::default();
            lines.lines().for_each(|line| thought.hear(line));
            assert_eq!(thought.to_string(), expected);
        }
    }
}
