//! The answer to an offer of a draw.

use std::time::Duration;

use crate::engine::{Engine, Evaluation, Limits};
use crate::game::{Color, Game, Outcome};
use crate::study::solve::Bitboards;

/// Below this share of the points, a side stands clearly worse.
const CLEARLY_WORSE: f64 = 0.3;

/// Whether the player of `ours` should accept.
pub fn is_welcome(engine: &mut Engine, game: &Game, ours: Color) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome != Outcome::Win(ours);
    }
    if !Color::BOTH.into_iter().any(|color| Bitboards::new(game).has_room_for_five(color)) {
        return true;
    }
    let limits = Limits::new().lines(1).nodes(100_000).move_time(Duration::from_millis(500));
    engine.search(game, &limits).is_ok_and(|report| {
        let is_played_out = report.evaluation == Evaluation::Estimate(0) && report.depth as usize >= game.moves_left();
        let rate = report.evaluation.win_rate();
        is_played_out || (if game.to_move() == ours { rate } else { 1.0 - rate }) < CLEARLY_WORSE
    })
}
