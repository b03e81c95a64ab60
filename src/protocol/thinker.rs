//! The thread that searches and answers, while the session goes on reading.

use std::io::Write;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use super::output::Output;
use super::wire::{Wire, report_line};
use crate::engine::{Engine, Limits, Options};
use crate::game::{Game, Outcome, Point};

/// A request for one move.
pub struct Request {
    pub game: Game,
    pub wire: Wire,
    pub limits: Limits,
    pub options: Options,
    pub clear_first: bool,
    /// Gets the answer before the client does, so the session has it before the client can react.
    /// It is dropped once the client has been answered too.
    pub answer: Sender<Answer>,
}

/// The move that was played, and the time that it took.
pub struct Answer {
    pub point: Point,
    pub elapsed: Duration,
}

/// Gives each request exactly one move, or one error on a full board.
pub fn think(requests: Receiver<Request>, output: &Output<impl Write>) {
    let mut engine = Engine::default();
    for Request { game, wire, mut limits, options, clear_first, answer } in requests {
        engine.set_options(options);
        if clear_first {
            engine.clear();
        }
        // A client that asks may be waiting for a move, so it gets one. A score would mean nothing.
        let already_won = if let Some(Outcome::Win(winner)) = game.outcome() {
            output.send(format_args!("MESSAGE the game is over: {winner} has already won"));
            limits = limits.depth(1);
            true
        } else {
            false
        };
        match engine.search_with(&game, &limits, |report| output.send(report_line(&report))) {
            Ok(report) => {
                if !already_won {
                    output.send(report_line(&report));
                }
                // The session stops listening only when it ends.
                let _ = answer.send(Answer { point: report.best_move, elapsed: report.elapsed });
                output.send(wire.pair(report.best_move));
            }
            Err(error) => output.send(format_args!("ERROR {error}")),
        }
    }
}
