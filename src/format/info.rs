//! The facts of a recorded game: its players, its result, its opening and its marks.

use super::{Move, NodeId, Property, Record, property, sgf};
use crate::{Color, Outcome, Point};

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

    /// The short texts on points of the board at a node, which are SGF's labels.
    pub fn marks(&self, id: NodeId) -> Vec<(Point, String)> {
        let mark = |label: String| {
            let (point, text) = label.split_once(':')?;
            let Move::Stone(point) = sgf::parse_move(self.size(), point) else { return None };
            Some((point, text.to_owned()))
        };
        self[id]
            .properties
            .iter()
            .filter(|property| property.name == "LB")
            .flat_map(Property::texts)
            .filter_map(mark)
            .collect()
    }

    /// Adds one of [`Record::marks`], on a point of the board.
    pub(crate) fn add_mark(&mut self, id: NodeId, point: Point, text: &str) {
        let label =
            format!("{}:{}", property::coordinates(self.size(), point), property::escape(text).replace(':', "\\:"));
        match self[id].properties.iter_mut().find(|property| property.name == "LB") {
            Some(labels) => labels.values.push(label),
            None => self[id].properties.push(Property { name: "LB".into(), values: vec![label] }),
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

    /// Whether the file gives that number outright.
    pub(crate) fn states_imposed_moves(&self) -> bool {
        !self.info(Self::IMPOSED).is_empty()
    }

    /// Sets how many of the first moves were imposed.
    pub fn set_imposed_moves(&mut self, count: usize) {
        if count != self.imposed_moves() {
            self.set_info(Self::IMPOSED, &count.to_string());
        }
    }
}
