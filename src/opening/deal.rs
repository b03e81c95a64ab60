//! Dealt openings: a few stones from which either side may win.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Serialize, Serializer};

use super::adviser::rate;
use super::candidates::cluster;
use super::comparison::{Comparison, Result};
use super::rules::OpeningRule;
use super::state::{Opening, OpeningError};
use crate::engine::{Engine, Evaluation, Limits};
use crate::eval::Score;
use crate::format;
use crate::game::{Color, Game, Point, Rule, Shape, Size, Symmetry};

/// The largest score that passes as even: a win rate of 54 %.
const EVEN: i32 = 30;
/// The largest score of any one iteration. A sharp position swings further, and a longer search may go either way.
const STEADY: i32 = 60;
/// Short searches sift the clusters first. Each takes one part in so many of an attempt, and must score within `NEAR`.
const SIFTING: [usize; 5] = [5_000, 1_000, 250, 60, 15];
const NEAR: i32 = 40;
/// The network has learned no smaller board. There a short search finds no cluster even, so only a long one counts.
const LEAST_AREA_LEARNED: usize = 9 * 9;
/// The stones keep this far from the edges of a board that has room.
const MARGIN: usize = 2;
/// So many failures in a row mean that no more openings are to be had.
const ATTEMPTS: usize = 20_000;
/// On 20x20 one cluster in some thousands passes the sifting, which is quick to reject the rest.
const SIFTED_ATTEMPTS: usize = 100_000;
const ATTEMPTS_UNDER_A_RULE: usize = 30;

/// A line for each opening: the rule, the size and the moves.
const SHIPPED: &str = include_str!("shipped.txt");

/// A near-even opening. It is serialised as `openings --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DealtOpening {
    /// Its moves are those of the opening.
    pub game: Game,
    /// For Black, by the search that screened it.
    pub evaluation: Evaluation,
}

impl Serialize for DealtOpening {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            position: String,
            offset: String,
            black_win_rate: f64,
        }
        let (position, offset) = (format::pos(self.game.moves()), format::offsets(&self.game));
        Fields { position, offset, black_win_rate: self.evaluation.rounded_win_rate() }.serialize(serializer)
    }
}

/// Deals openings, no two of which have one shape.
///
/// ```
/// use pentad::opening::Dealer;
/// use pentad::{Engine, Limits, Rule, Size};
///
/// let mut dealer = Dealer::new(Rule::Freestyle, Size::square(13)?, 7);
/// let opening = dealer.deal(&mut Engine::default(), &Limits::new().nodes(5_000))?.ok_or("none is even")?;
/// assert!((0.45..0.55).contains(&opening.evaluation.win_rate()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dealer {
    rule: Rule,
    size: Size,
    random: ChaCha8Rng,
    dealt: BTreeSet<Shape>,
    /// The empty board under an opening rule, if the openings are to follow one.
    start: Option<Opening>,
}

impl Dealer {
    /// The nodes for an attempt. With far fewer, a long search finds many of the openings uneven.
    pub const USUAL_NODES: u64 = 1_500_000;

    /// Another seed gives other openings.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Self {
        Self { rule, size, random: ChaCha8Rng::seed_from_u64(seed), dealt: BTreeSet::new(), start: None }
    }

    /// Deals the starts that the engine reaches against itself under an opening rule. They are as even as the rule makes them.
    pub fn under(self, rule: OpeningRule) -> std::result::Result<Self, OpeningError> {
        Ok(Self { start: Some(Opening::new(rule, Game::new(self.rule, self.size))?), ..self })
    }

    /// The next opening, if one can be found. Each attempt has the whole of `limits`.
    pub fn deal(&mut self, engine: &mut Engine, limits: &Limits) -> Result<Option<DealtOpening>> {
        let attempts = match self.start {
            Some(_) => ATTEMPTS_UNDER_A_RULE,
            None if self.size.area() < LEAST_AREA_LEARNED => ATTEMPTS,
            None => SIFTED_ATTEMPTS,
        };
        for _ in (0..attempts).take_while(|_| !limits.is_stopped()) {
            let attempt = match self.start.clone() {
                Some(start) => self.play_out(start, engine, limits)?,
                None => self.attempt(engine, limits)?,
            };
            if let Some(opening) = attempt {
                self.dealt.insert(Shape::of(&opening.game));
                return Ok(Some(opening));
            }
        }
        Ok(None)
    }

    /// Makes each decision by chance among its near-best options, with a third of what is left.
    fn play_out(&mut self, mut opening: Opening, engine: &mut Engine, limits: &Limits) -> Result<Option<DealtOpening>> {
        let comparison = &mut Comparison::new(engine, opening.game(), limits);
        while opening.stage().is_some() {
            let options = comparison.within(comparison.part(3), |it| rate(it, &mut self.random, &opening, true))?;
            let near_best = options.iter().take_while(|option| option.score >= options[0].score - NEAR).count();
            if options[..near_best]
                .choose(&mut self.random)
                .is_none_or(|chosen| opening.act(chosen.action.clone()).is_err())
            {
                return Ok(None);
            }
        }
        let game = opening.game().clone();
        let evaluation = Score::estimate(comparison.score(&game, Color::Black, comparison.part(1))?).into();
        Ok((!self.dealt.contains(&Shape::of(&game)) && !limits.is_stopped())
            .then_some(DealtOpening { game, evaluation }))
    }

    /// Screens a random cluster. Nearly all fail within a few hundred nodes.
    fn attempt(&mut self, engine: &mut Engine, limits: &Limits) -> Result<Option<DealtOpening>> {
        let comparison = &mut Comparison::new(engine, &Game::new(self.rule, self.size), limits);
        // Fewer stones leave a position too sharp to judge, as a rule.
        let stones = self.random.random_range(5..=6_u32) as usize;
        let game = cluster(self.rule, self.size, stones, MARGIN, &mut self.random);
        if self.dealt.contains(&Shape::of(&game)) {
            return Ok(None);
        }
        let score = screen(comparison, &game)?.filter(|score| score.abs() <= EVEN && !limits.is_stopped());
        Ok(score.map(|score| DealtOpening { game, evaluation: Evaluation::Estimate(score) }))
    }
}

/// Black's score, unless a search on the way to it is far from even.
fn screen(comparison: &mut Comparison, game: &Game) -> Result<Option<i32>> {
    if game.size().area() < LEAST_AREA_LEARNED {
        return comparison.score(game, Color::Black, comparison.part(1)).map(Some);
    }
    for parts in SIFTING {
        if comparison.score(game, Color::Black, comparison.part(parts))?.abs() > NEAR {
            return Ok(None);
        }
    }
    comparison.steady_score(game, Color::Black, STEADY)
}

/// One of the shipped openings, which the seed chooses and turns. `None` if there are none for this rule and size.
///
/// ```
/// use pentad::{Rule, Size, opening};
///
/// assert!(opening::shipped(Rule::Renju, Size::STANDARD, 1).is_some_and(|game| game.moves().len() >= 3));
/// ```
pub fn shipped(rule: Rule, size: Size, seed: u64) -> Option<Game> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let symmetry = *Symmetry::of_board(size).collect::<Vec<_>>().choose(random)?;
    let moves = Point::parse_list(shipped_lines(rule, size).choose(random)?).ok()?;
    moves.into_iter().try_fold(Game::new(rule, size), |game, point| game.after(symmetry.image(point)?).ok())
}

fn shipped_lines(rule: Rule, size: Size) -> Vec<&'static str> {
    let heading = format!("{rule} {size} ");
    SHIPPED.lines().filter_map(|line| line.strip_prefix(&heading)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_openings_are_legal_and_distinct_for_every_rule() {
        let mut count = 0;
        for (rule, side) in Rule::ALL.into_iter().flat_map(|rule| [(rule, 11), (rule, 15)]) {
            let empty = Game::new(rule, Size::square(side).unwrap());
            let play = |line| {
                Point::parse_list(line)
                    .unwrap()
                    .into_iter()
                    .try_fold(empty.clone(), |game, point| game.after(point).ok())
            };
            let lines = shipped_lines(rule, empty.size());
            let distinct: BTreeSet<_> = lines.into_iter().map(|line| Shape::of(&play(line).unwrap())).collect();
            let least = if matches!(rule, Rule::Caro5 | Rule::Caro6) { 8 } else { 100 };
            assert!(distinct.len() >= least, "{rule} {side}");
            count += distinct.len();
        }
        assert_eq!(count, SHIPPED.lines().count());
    }
}
