//! An opening's decisions as people read and type them.

use super::stages::{Area, Choice};
use super::state::{Action, Opening};
use crate::game::{Color, Point};

impl Opening {
    /// What the deciding player may do, such as `take a colour, or place 2 stones anywhere`.
    pub fn task(&self) -> String {
        let stones = self.game().stones().count();
        let placing = |count, area: Area| match (count, area) {
            (1, _) => format!("place a stone {}", area.words(stones)),
            (_, Area::Central) => {
                "place one of the 26 openings: the centre, a stone beside it, and one within the 5x5".into()
            }
            _ => format!("place {count} stones {}", area.words(stones)),
        };
        let words = |choice| match choice {
            Choice::Place(count, area) => placing(count, area),
            Choice::Declare(count, area, _) => format!("{}, and name the number of fifth moves", placing(count, area)),
            Choice::Take => "take a colour".into(),
            Choice::Offer if self.declared() == 1 => "offer one fifth move".into(),
            Choice::Offer => format!("offer {} fifth moves", self.declared()),
            Choice::Pick => {
                format!("keep one of {}", Vec::from_iter(self.offers().iter().map(Point::to_string)).join(" "))
            }
        };
        self.choices().map(words).collect::<Vec<_>>().join(", or ")
    }

    /// Reads `swap`, `stay`, a colour, or points and perhaps a number after them; or an action as it prints.
    pub fn read_action(&self, text: &str) -> Option<Action> {
        let (held, text) = (self.stage()?.decider(), text.to_lowercase());
        let is_filler = |word: &&str| ["place", "take", "offer", "keep", "and", "ask", "for"].contains(word);
        let mut words: Vec<_> = text.split_whitespace().filter(|word| !is_filler(word)).collect();
        let number = words.pop_if(|last| last.parse::<usize>().is_ok()).and_then(|last| last.parse().ok());
        let points = || Point::parse_list(&words.join(" ")).ok().filter(|points| !points.is_empty());
        Some(match (&words[..], number) {
            (["swap"], None) => Action::Take(!held),
            (["stay"], None) => Action::Take(held),
            (["black"], None) => Action::Take(Color::Black),
            (["white"], None) => Action::Take(Color::White),
            (_, Some(offers)) => Action::Declare(points()?, offers),
            _ if self.choices().any(|choice| choice == Choice::Offer) => Action::Offer(points()?),
            _ if self.choices().any(|choice| choice == Choice::Pick) => {
                Action::Pick(<[_; 1]>::try_from(points()?).ok()?[0])
            }
            _ => Action::Place(points()?),
        })
    }
}
