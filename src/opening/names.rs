//! The 26 named openings of renju.

use std::fmt;

use crate::game::{Game, Point, Symmetry};

/// Each with its third move on 15x15, after h8 and h9.
const DIRECT: [(&str, &str); 13] = [
    ("h10", "Kansei"),
    ("i10", "Keigetsu"),
    ("j10", "Sosei"),
    ("i9", "Kagetsu"),
    ("j9", "Zangetsu"),
    ("i8", "Ugetsu"),
    ("j8", "Kinsei"),
    ("h7", "Shogetsu"),
    ("i7", "Kyugetsu"),
    ("j7", "Shingetsu"),
    ("h6", "Zuisei"),
    ("i6", "Sangetsu"),
    ("j6", "Yusei"),
];
/// After h8 and i9.
const INDIRECT: [(&str, &str); 13] = [
    ("j10", "Chosei"),
    ("j9", "Kyogetsu"),
    ("j8", "Kosei"),
    ("j7", "Suigetsu"),
    ("j6", "Ryusei"),
    ("i8", "Ungetsu"),
    ("i7", "Hogetsu"),
    ("i6", "Rangetsu"),
    ("h7", "Gingetsu"),
    ("h6", "Myojo"),
    ("g7", "Shagetsu"),
    ("g6", "Meigetsu"),
    ("f6", "Suisei"),
];

/// One of the 26 ways to play the first three moves near the centre. It prints as `Kagetsu (D4)`.
///
/// ```
/// use pentad::opening::NamedOpening;
/// use pentad::{Game, Point, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list("h8 g8 g7 a1")?)?;
/// assert_eq!(NamedOpening::of(&game).map(|opening| opening.to_string()).as_deref(), Some("Kagetsu (D4)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedOpening {
    /// In Japanese.
    pub name: &'static str,
    /// `D` for direct or `I` for indirect, and a number from 1 to 13.
    pub code: String,
}

impl NamedOpening {
    /// The one that a game on a square board began with, however it is turned.
    pub fn of(game: &Game) -> Option<Self> {
        let (first, centre) = (game.moves().first_chunk::<3>()?, game.size().centre());
        if game.stones().count() != game.moves().len() {
            return None;
        }
        Symmetry::of_board(game.size()).find_map(|symmetry| {
            // As on 15x15, whose centre is h8.
            let label = |point| {
                let point = symmetry.image(point)?;
                let [x, y] =
                    [(point.x(), centre.x()), (point.y(), centre.y())].map(|(at, centre)| (at + 7).checked_sub(centre));
                Some(Point::new(x?, y?)?.to_string())
            };
            let [first, second, third] = first.map(label);
            let (letter, names) = match (first?.as_str(), second?.as_str()) {
                ("h8", "h9") => ('D', DIRECT),
                ("h8", "i9") => ('I', INDIRECT),
                _ => return None,
            };
            let index = names.iter().position(|&(point, _)| third.as_deref() == Some(point))?;
            Some(Self { name: names[index].1, code: format!("{letter}{}", index + 1) })
        })
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.code)
    }
}
