//! What each command does.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::command::{Command, Owner};
use super::fault::Fault;
use super::output::Output;
use super::settings::{Setting, Settings};
use super::stones::Stones;
use super::thinker::{Answer, Request};
use super::wire::{Dialect, Wire};
use crate::engine::Options;
use crate::game::Size;
use crate::search::StopSignal;

const ABOUT: &str = concat!(
    r#"name="Pentad", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The Pentad developers", country="International""#
);

/// A request whose answer may not be out yet.
struct Pending {
    signal: StopSignal,
    answer: Receiver<Answer>,
}

/// The state of one conversation.
pub struct Session<'a, W> {
    output: &'a Output<W>,
    requests: Sender<Request>,
    settings: Settings,
    stones: Option<Stones>,
    pending: Option<Pending>,
    clear_hash: bool,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(output: &'a Output<W>, requests: Sender<Request>, options: Options) -> Self {
        Self { output, requests, settings: Settings::new(options), stones: None, pending: None, clear_hash: false }
    }

    pub fn obey(&mut self, command: Command) -> Result<(), Fault> {
        let received = Instant::now();
        self.take_answer(Duration::ZERO);
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.stones()?.size),
            Command::Begin => self.request_move(received)?,
            Command::Turn(pair) => {
                self.change(|stones, wire| stones.add(wire, pair, Owner::Opponent))?;
                self.request_move(received)?;
            }
            Command::Board { stones: list, answer } => {
                self.change(|stones, wire| {
                    *stones = Stones::new(wire.size);
                    list.iter().try_for_each(|&(pair, owner)| stones.add(wire, pair, owner))
                })?;
                if answer {
                    self.request_move(received)?;
                }
            }
            Command::Takeback(pair) => {
                self.change(|stones, wire| stones.remove(wire, pair))?;
                self.output.send("OK");
            }
            Command::Info(setting) => {
                // This is Piskvork's "move now" button.
                if setting == Setting::MoveTime(Duration::ZERO) {
                    self.finish_search();
                }
                self.settings.apply(setting);
            }
            Command::About => self.output.send(ABOUT),
            Command::Stop => self.finish_search(),
            Command::End => self.output.close(),
            Command::ClearHash => self.clear_hash = true,
            Command::ShowForbidden => self.show_forbidden()?,
            Command::YixinMode => self.enter_yixin_mode(),
        }
        Ok(())
    }

    /// Waits up to `patience` for a pending move, and puts it on our own board.
    pub fn take_answer(&mut self, patience: Duration) {
        let Some(Ok(answer)) = self.pending.as_ref().map(|pending| pending.answer.recv_timeout(patience)) else {
            return;
        };
        self.settings.charge(answer.elapsed);
        if let Some(stones) = &mut self.stones {
            stones.add_answer(answer.point);
        }
    }

    /// Stops any search, and returns once its move is out.
    pub fn finish_search(&mut self) {
        let Some(pending) = &self.pending else { return };
        pending.signal.stop();
        self.take_answer(Duration::MAX);
        // The channel closes when the move has been written.
        self.pending.take().map(|pending| pending.answer.recv());
    }

    fn stones(&self) -> Result<&Stones, Fault> {
        self.stones.as_ref().ok_or(Fault::NotStarted)
    }

    fn wire(&self) -> Result<Wire, Fault> {
        Ok(Wire { dialect: self.settings.dialect, size: self.stones()?.size })
    }

    fn start(&mut self, size: Size) {
        self.finish_search();
        self.stones = Some(Stones::new(size));
        self.settings.reset_clock();
        self.output.send("OK");
    }

    /// Changes the position, all or nothing. A search under way answers first, unless the change
    /// is refused.
    fn change(&mut self, edit: impl Fn(&mut Stones, Wire) -> Result<(), Fault>) -> Result<(), Fault> {
        let edited = |session: &Self| {
            let mut stones = session.stones()?.clone();
            edit(&mut stones, session.wire()?).map(|()| stones)
        };
        edited(self)?;
        self.finish_search();
        self.stones = Some(edited(self)?);
        Ok(())
    }

    fn request_move(&mut self, received: Instant) -> Result<(), Fault> {
        self.finish_search();
        let wire = self.wire()?;
        let stones = self.stones.as_mut().ok_or(Fault::NotStarted)?;
        stones.give_engine_the_move();
        let mut game = stones.game(self.settings.rule());
        game.set_max_moves(self.settings.max_moves);
        let (signal, (sender, answer)) = (StopSignal::new(), mpsc::channel());
        let request = Request {
            game,
            wire,
            limits: self.settings.start_move().since(received).stop_on(signal.clone()),
            options: self.settings.options.clone(),
            clear_first: std::mem::take(&mut self.clear_hash),
            answer: sender,
        };
        self.pending = self.requests.send(request).ok().map(|()| Pending { signal, answer });
        Ok(())
    }

    fn show_forbidden(&self) -> Result<(), Fault> {
        let game = self.stones()?.game(self.settings.rule());
        self.output.send(self.wire()?.forbid_line(game.size().points().filter(|&point| game.is_forbidden(point))));
        Ok(())
    }

    fn enter_yixin_mode(&mut self) {
        self.finish_search();
        if let (Some(stones), Dialect::Gomocup) = (&mut self.stones, self.settings.dialect) {
            // The pairs that have arrived so far meant other points.
            *stones = Stones::new(stones.size);
        }
        self.settings.dialect = Dialect::Yixin;
        self.output.send(format_args!("MESSAGE INFO MAX_THREAD_NUM {}", Options::MAX_THREADS));
        // As a power of two, in KB.
        self.output.send("MESSAGE INFO MAX_HASH_SIZE 25");
    }
}
