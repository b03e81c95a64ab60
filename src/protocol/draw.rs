//! The answer to an offer of a draw.

use std::time::Duration;

use crate::engine::{Engine, Evaluation, Limits, Options};
use crate::game::{Color, Game, Outcome, Point, Stone};

/// Below this share of the points, a side stands clearly worse.
const CLEARLY_WORSE: f64 = 0.3;

/// Whether the player of `ours` should accept. The search has an engine of its own, so that another may be running.
pub fn is_welcome(game: &Game, ours: Color, options: &Options) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome != Outcome::Win(ours);
    }
    if !Color::BOTH.into_iter().any(|color| has_room_for_five(game, color)) {
        return true;
    }
    let limits = Limits::new().lines(1).nodes(100_000).move_time(Duration::from_millis(500));
    Engine::new(options.clone().threads(1)).search(game, &limits).is_ok_and(|report| {
        let is_played_out = report.evaluation == Evaluation::Estimate(0) && report.depth as usize >= game.moves_left();
        let rate = report.evaluation.win_rate();
        is_played_out || (if game.to_move() == ours { rate } else { 1.0 - rate }) < CLEARLY_WORSE
    })
}

/// Whether five points in a row hold nothing but stones of `color`.
fn has_room_for_five(game: &Game, color: Color) -> bool {
    let is_open = |start: Point, (right, down): (isize, isize), steps: isize| {
        let point =
            Point::new(start.x().wrapping_add_signed(right * steps), start.y().wrapping_add_signed(down * steps));
        let point = point.filter(|&point| game.size().contains(point));
        point.is_some_and(|point| game.stone(point).is_none_or(|stone| stone == Stone::Live(color)))
    };
    let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
    game.size().points().any(|start| directions.iter().any(|&step| (0..5).all(|steps| is_open(start, step, steps))))
}
