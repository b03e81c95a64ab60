//! The facts of a recorded game: its players, its result and its opening.

use super::{Property, Record, property};
use crate::{Color, Outcome};

impl Record {
    /// How many moves the opening imposed, and the stones at which the game is drawn. SGF has no names for these.
    pub(super) const IMPOSED: &str = "XO";
    pub(super) const DRAW_AT: &str = "XD";

    /// A fact such as `DT` or `EV`, on one line, or nothing. SGF allows it on any node of the main line.
    pub fn info(&self, name: &str) -> String {
        let text = self.main_line().find_map(|id| self[id].property(name)?.texts().next());
        text.unwrap_or_default().trim().replace('\n', " ")
    }

    /// Sets a fact, or with no text removes it.
    pub fn set_info(&mut self, name: &str, text: &str) {
        let text = text.trim();
        if self.info(name) != text {
            for id in self.main_line().collect::<Vec<_>>() {
                self[id].properties.retain(|property| property.name != name);
            }
            self[Self::ROOT].properties.extend((!text.is_empty()).then(|| Property::new(name, text)));
        }
    }

    /// A player's name, or nothing.
    pub fn player(&self, color: Color) -> String {
        self.info(&format!("P{}", property::letter(color)))
    }

    /// Whether either player's name has all the words of `name`, in any order and letter case.
    pub fn has_player(&self, name: &str) -> bool {
        let words = |name: &str| {
            Vec::from_iter(name.to_lowercase().split([' ', ',']).filter(|word| !word.is_empty()).map(String::from))
        };
        let mut players = Color::BOTH.into_iter().map(|color| words(&self.player(color)));
        players.any(|own| words(name).iter().all(|word| own.contains(word)))
    }

    /// Sets a player's name.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.set_info(&format!("P{}", property::letter(color)), name);
    }

    /// The result as the file states it. After a resignation or an agreed draw the board shows none.
    pub fn result(&self) -> Option<Outcome> {
        match self.info("RE").to_lowercase().split('+').next()?.trim() {
            "b" | "black" | "1-0" => Some(Outcome::Win(Color::Black)),
            "w" | "white" | "0-1" => Some(Outcome::Win(Color::White)),
            "0" | "draw" | "1/2-1/2" => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Sets the result. If the file states this one already, its own words stay.
    pub fn set_result(&mut self, result: Option<Outcome>) {
        if result != self.result() {
            let text = result.map(|result| match result {
                Outcome::Win(winner) => format!("{}+", property::letter(winner)),
                Outcome::Draw => "0".into(),
            });
            self.set_info("RE", &text.unwrap_or_default());
        }
    }

    /// Says that the game is drawn at this many stones.
    pub fn set_draw_at(&mut self, stones: usize) {
        self.set_info(Self::DRAW_AT, &stones.to_string());
    }

    /// How many of the first moves were dealt, or placed under an opening rule. No player is to blame for them.
    pub fn imposed_moves(&self) -> usize {
        let stated = self.info(Self::IMPOSED).parse().ok();
        // Match managers mark each such move with a comment.
        let moves = self.main_line().map(|id| &self[id]).filter(|node| node.play.is_some());
        let marked = moves.take_while(|node| matches!(node.comment.lines().next(), Some("opening" | "opening move")));
        stated.unwrap_or_else(|| {
            Some(marked.count()).filter(|&count| count > 0).unwrap_or_else(|| self.moves_under_opening_rule())
        })
    }

    /// Sets how many of the first moves were imposed.
    pub fn set_imposed_moves(&mut self, count: usize) {
        if count != self.imposed_moves() {
            self.set_info(Self::IMPOSED, &count.to_string());
        }
    }
}
