//! What the session hands to the search thread.

use std::sync::mpsc::Sender;

use web_time::{Duration, Instant};

use super::command::{Query, TableCommand};
use super::coordinates::Coordinates;
use super::database::Book;
use super::reply::Reply;
use super::setting::Detail;
use crate::engine::{Limits, Options};
use crate::game::Game;
use crate::search::StopSignal;

/// A question, and the terms on which to answer it.
pub struct Request {
    pub query: Query,
    pub game: Game,
    pub coordinates: Coordinates,
    pub detail: Detail,
    pub limits: Limits,
    pub received: Instant,
    /// If there is to be pondering after the move, what ends it.
    pub ponder_until: Option<StopSignal>,
    /// For a step of an opening in Yixin-Board, says that the answer is no longer wanted.
    pub withdrawn: Option<StopSignal>,
    /// Weakened play has none.
    pub book: Option<Book>,
}

impl Request {
    /// An undo is a stop and then a new position, so after a stop this waits a moment to see.
    pub fn is_withdrawn(&self) -> bool {
        const MOMENT: Duration = Duration::from_millis(30);
        self.withdrawn.as_ref().is_some_and(|withdrawn| {
            if self.limits.is_stopped() && !withdrawn.is_raised() {
                std::thread::sleep(MOMENT);
            }
            withdrawn.is_raised()
        })
    }
}

pub enum Work {
    Request(Box<Request>),
    TableCommand(TableCommand),
}

/// One piece of work, with the state that the engine is to be in.
pub struct Job {
    pub work: Work,
    pub options: Options,
    pub clear_first: bool,
    /// Gets the reply and the time that it took before the client does, so the session has it before
    /// the client can react. It is dropped once the client has been answered too.
    pub done: Sender<(Reply, Duration)>,
}
