//! One open page of a game. The computer thinks for it, and stops when it goes.

use std::time::Duration;

use pentad::format::Replay;
use pentad::play::{LiveGame, Phase, Step};
use pentad::review::{Mark, Review, ReviewLimits};
use pentad::{Color, Engine, Limits, Point, StopSignal};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep_until};

use super::log::Event;
use super::rooms::Room;
use super::state::GameState;
use crate::app::App;
use crate::guard::Visitor;
use crate::limits;
use crate::pool::{Job, engine_options};
use crate::refusal::{Result, require};
use crate::socket::Socket;
use crate::token::KeyHash;

/// An answer that comes sooner is hard to follow.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(400);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum GameRequest {
    Step {
        step: Step,
    },
    Undo,
    Hint,
    Resign,
    OfferDraw,
    AnswerDraw {
        accept: bool,
    },
    Rematch,
    Settle {
        name: Option<String>,
    },
    /// Which move lost?
    Coach,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Aid {
    Hint { step: Step },
    Coach { losing: Option<LosingMove> },
}

#[derive(Serialize)]
struct LosingMove {
    number: usize,
    played: Option<Point>,
    better: Option<Point>,
}

pub struct GameSession<'a> {
    app: &'a App,
    room: &'a Mutex<Room>,
    visitor: &'a Visitor,
    key: KeyHash,
    socket: &'a mut Socket,
    /// The number of events that the jobs are about, and when they had come to that.
    seen: Option<(usize, Instant)>,
    computer: Option<Job<Result<Step>>>,
    aid: Option<Job<Result<Aid>>>,
}

impl<'a> GameSession<'a> {
    pub fn new(app: &'a App, room: &'a Mutex<Room>, visitor: &'a Visitor, socket: &'a mut Socket) -> Result<Self> {
        Ok(Self { app, room, visitor, key: visitor.key()?, socket, seen: None, computer: None, aid: None })
    }

    /// After a refusal the page connects again, if that may help.
    pub async fn run(mut self, sits: bool) -> Result<()> {
        let mut room = self.room.lock().await;
        if let Some(seat) = room.table.free_seat(&self.key, |key| room.present().contains(key)).filter(|_| sits) {
            let key = self.key.clone();
            room.change(|table| {
                table.seat(seat, key);
                Ok(())
            })
            .await?;
        }
        let changes = room.arrive(self.key.clone());
        drop(room);
        let result = self.serve(changes).await;
        self.room.lock().await.leave(&self.key);
        result
    }

    async fn serve(&mut self, mut changes: watch::Receiver<()>) -> Result<()> {
        loop {
            tokio::select! {
                // A change comes first, so that no job outlives the position that it is about.
                biased;
                _ = changes.changed() => self.show().await?,
                Some(step) = Job::next(&mut self.computer) => self.answer(step?).await?,
                Some(aid) = Job::next(&mut self.aid) => match aid {
                    Ok(aid) => self.socket.send(&aid).await,
                    Err(refusal) => self.socket.send(&refusal).await,
                },
                request = self.socket.receive() => {
                    let Some(request) = request else { return Ok(()) };
                    let done = async { self.handle(request?).await }.await;
                    self.socket.tell_refusal(done).await;
                }
            }
        }
    }

    async fn show(&mut self) -> Result<()> {
        let room = self.room.lock().await;
        let (state, events, live) =
            (GameState::new(&room, &self.key), room.table.log().events.len(), room.table.live());
        let is_due = matches!(live.phase(), Phase::Engine(_)) && room.table.color_of(&self.key).is_ok();
        let due = is_due.then(|| live.clone());
        drop(room);
        self.socket.send(&state).await;
        if self.seen.is_none_or(|(seen, _)| seen != events) {
            (self.seen, self.aid) = (Some((events, Instant::now())), None);
            self.computer = due.map(|live| self.think(live, |live| Ok(live.think()?))).transpose()?;
        }
        Ok(())
    }

    async fn answer(&mut self, step: Step) -> Result<()> {
        let Some((events, since)) = self.seen else { return Ok(()) };
        sleep_until(since + SHORTEST_THOUGHT).await;
        self.room.lock().await.change(|table| table.answer(events, step)).await
    }

    async fn handle(&mut self, request: GameRequest) -> Result<()> {
        let mut room = self.room.lock().await;
        let color = room.table.color_of(&self.key)?;
        let event = match request {
            GameRequest::Step { step } => Event::Step(step),
            GameRequest::Undo => Event::Undo,
            GameRequest::Hint => return self.hint(&mut room, color).await,
            GameRequest::Resign => Event::Resign(color),
            GameRequest::OfferDraw => Event::OfferDraw(color),
            GameRequest::AnswerDraw { accept } => Event::AnswerDraw(accept),
            GameRequest::Rematch => return self.rematch(&mut room, color).await,
            GameRequest::Settle { name } => return room.change(|table| table.settle(&self.key, name.as_deref())).await,
            GameRequest::Coach => return self.coach(room.table.live(), color),
        };
        room.change(|table| table.settle(&self.key, None).and_then(|()| table.act(color, event))).await
    }

    async fn hint(&mut self, room: &mut Room, color: Color) -> Result<()> {
        // A hint that is refused costs no star.
        let job = self.think(room.table.live().clone(), |live| Ok(Aid::Hint { step: live.hint()? }))?;
        room.change(|table| table.act(color, Event::Hint)).await?;
        (self.aid, self.seen) = (Some(job), Some((room.table.log().events.len(), Instant::now())));
        Ok(())
    }

    async fn rematch(&mut self, room: &mut Room, color: Color) -> Result<()> {
        let mut table = room.table.clone();
        if let Some(next) = table.ask_for_rematch(color)? {
            self.app.quotas.count_new_game(self.visitor.address)?;
            table.set_rematch(self.app.rooms.create(next).await?);
        }
        room.change(|old| {
            *old = table;
            Ok(())
        })
        .await
    }

    fn coach(&mut self, live: &LiveGame, color: Color) -> Result<()> {
        require(live.outcome().is_some(), "the game is not over")?;
        let replay = Replay::new(live.record(), None)?;
        self.aid =
            Some(self.app.pool.long.start(move |signal, hand_over| hand_over(losing_move(replay, color, &signal)))?);
        Ok(())
    }

    fn think<T: Send + 'static>(
        &self,
        mut live: LiveGame,
        thought: fn(&mut LiveGame) -> Result<T>,
    ) -> Result<Job<Result<T>>> {
        self.app.pool.short.start(move |signal, hand_over| {
            live.set_limits(Limits::new().move_time(limits::MOVE_TIME).stop_on(signal));
            hand_over(thought(&mut live));
        })
    }
}

fn losing_move(replay: Replay, color: Color, signal: &StopSignal) -> Result<Aid> {
    let limits = ReviewLimits::default().within(limits::STUDY_TIME, signal);
    let review = Review::new(replay, &mut Engine::new(engine_options()), &limits, || {})?;
    let losing = (1..).zip(&review.moves).find(|(_, it)| it.color == color && it.marks.contains(&Mark::LosingMove));
    let losing = losing.map(|(number, it)| LosingMove {
        number,
        played: it.played,
        better: it.better().map(|better| better.first_move),
    });
    Ok(Aid::Coach { losing })
}
