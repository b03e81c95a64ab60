//! A choice by chance among near-equal moves, so that no line beats the engine every time.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::report::{Report, Variation};
use super::twins::Twins;
use crate::eval::Evaluation;
use crate::game::Game;

/// How many moves are given a score to choose by.
pub const LINES: usize = 3;
/// The most that the chosen move gives away: 2 % of win rate.
const MARGIN: i32 = 16;
/// More lines cost depth, and by this many stones the games have parted.
const LAST_STONE: usize = 24;

pub fn applies_to(game: &Game) -> bool {
    (1..LAST_STONE).contains(&game.stones().count())
}

/// The report of one line that is about as good as the best, or of its mirror image if `twins` are given.
pub fn pick(report: Report, twins: Option<&Twins>, random: &mut impl Rng) -> Report {
    let report = twins.into_iter().fold(report, |report, twins| twins.unfold(report, usize::MAX));
    let is_near = |line: &&Variation| match (report.evaluation, line.evaluation) {
        (Evaluation::Estimate(best), Evaluation::Estimate(points)) => best - points <= MARGIN,
        _ => false,
    };
    let near: Vec<&Variation> = report.variations.iter().filter(is_near).collect();
    let chosen = near.choose(random).copied().unwrap_or(&report.variations[0]).clone();
    let Variation { first_move: best_move, evaluation, line, .. } = chosen.clone();
    Report { best_move, evaluation, line, variations: vec![chosen], ..report }
}
