//! A choice by chance among near-equal moves, so that no line beats the engine every time.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::Game;
use crate::search::Choice;

/// How many moves it chooses among.
pub const LINES: usize = 3;
/// The most that the chosen move gives away: 2 % of win rate.
const MARGIN: i32 = 16;
/// More lines cost depth, and by this many stones the games have parted.
const LAST_STONE: usize = 24;

pub fn applies_to(game: &Game) -> bool {
    (1..LAST_STONE).contains(&game.stones().count())
}

/// One of the lines that are about as good as the best. `lines` are sorted, best first.
pub fn pick(lines: &[Choice], random: &mut impl Rng) -> Choice {
    let best = lines[0].score;
    let is_near =
        |line: &&Choice| !best.is_proven() && !line.score.is_proven() && best.points() - line.score.points() <= MARGIN;
    let near: Vec<&Choice> = lines.iter().filter(is_near).collect();
    near.choose(random).copied().unwrap_or(&lines[0]).clone()
}
