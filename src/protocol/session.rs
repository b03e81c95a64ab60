//! What each command does.

use std::io::Write;
use std::time::{Duration, Instant};

use super::command::{Command, ListFor, Owner, Pair};
use super::dispatcher::Dispatcher;
use super::fault::Fault;
use super::openings::Step;
use super::output::Output;
use super::restrictions::Restrictions;
use super::settings::{Setting, Settings};
use super::stones::Stones;
use super::thinker::{Errand, Gauge, Question, Request};
use super::wire::{Dialect, Wire};
use crate::engine::{Engine, Options};
use crate::game::{Game, Size};
use crate::search::StopSignal;
use crate::study::draw;

const ABOUT: &str = concat!(
    r#"name="Pentad", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The Pentad developers", country="International""#
);

/// The state of one conversation.
pub struct Session<'a, W> {
    output: &'a Output<W>,
    gauge: &'a Gauge,
    thinker: Dispatcher,
    settings: Settings,
    stones: Option<Stones>,
    restrictions: Restrictions,
    has_disowned_database: bool,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(output: &'a Output<W>, gauge: &'a Gauge, thinker: Dispatcher, settings: Settings) -> Self {
        let restrictions = Restrictions::default();
        Self { output, gauge, thinker, settings, stones: None, restrictions, has_disowned_database: false }
    }

    pub fn obey(&mut self, command: Command) -> Result<(), Fault> {
        let received = Instant::now();
        self.take_answer(Duration::ZERO);
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.stones()?.size),
            Command::Ask(question) => self.ask(question, received)?,
            Command::Opening(step) => {
                step.check(self.stones()?.count())?;
                if step.is_first() {
                    self.move_on();
                }
                self.ask(Question::Opening(step, Vec::new()), received)?;
            }
            Command::Points(ListFor::Opening(step), pairs) => self.continue_opening(step, &pairs, received)?,
            Command::Turn(pair) => {
                self.change(|stones, wire| stones.add(wire, pair, Owner::Opponent))?;
                self.ask(Question::Move, received)?;
            }
            Command::Board { stones: list, answer } => {
                self.change(|stones, wire| {
                    *stones = Stones::new(wire.size);
                    list.iter().try_for_each(|&(pair, owner)| stones.add(wire, pair, owner))
                })?;
                if answer {
                    self.ask(Question::Move, received)?;
                }
            }
            Command::Takeback(pair) => {
                self.change(|stones, wire| stones.remove(wire, pair))?;
                self.output.send("OK");
            }
            Command::Info(setting) => self.set(setting),
            Command::About => self.output.send(ABOUT),
            // What follows may yet withdraw the request, so the answer is not waited for.
            Command::Stop if self.thinker.withdrawal().is_some() => self.thinker.stop(),
            Command::Stop => self.finish_search(),
            Command::End => self.output.close(),
            Command::ClearHash => self.thinker.clear_first = true,
            Command::ShowForbidden => self.show_forbidden()?,
            Command::YixinMode => self.enter_yixin_mode(),
            Command::Points(ListFor::Block { on }, pairs) => self.restrictions.block(self.wire()?, &pairs, on)?,
            Command::Points(ListFor::BlockPath { on }, pairs) => {
                self.restrictions.block_path(self.wire()?, &pairs, on)?
            }
            Command::ResetBlocks => self.restrictions.blocked.clear(),
            Command::ResetPaths => self.restrictions.paths.clear(),
            Command::Forbid { pair, color, on } => self.restrictions.forbid(self.wire()?, pair, color, on)?,
            Command::Errand(errand) => self.run_errand(errand)?,
            Command::OfferDraw => self.consider_draw()?,
            Command::ShowBoard => self.show_board()?,
            Command::UseDatabase => self.disown_database(),
            Command::Say(text) => self.say(text),
        }
        Ok(())
    }

    /// Waits up to `patience` for a pending answer, and puts its stones on our own board.
    pub fn take_answer(&mut self, patience: Duration) {
        if let (Some((reply, elapsed)), Some(stones)) = (self.thinker.take_reply(patience), &mut self.stones) {
            self.settings.charge(elapsed);
            stones.add_reply(&reply);
        }
    }

    /// Stops any search or pondering, and returns once the answer is out.
    pub fn finish_search(&mut self) {
        self.thinker.stop();
        self.take_answer(Duration::MAX);
    }

    /// As [`Self::finish_search`], for a client that has left the position behind.
    fn move_on(&mut self) {
        self.thinker.withdrawal().inspect(|signal| signal.stop());
        self.finish_search();
    }

    fn set(&mut self, setting: Setting) {
        // This is Piskvork's "move now" button.
        if setting == Setting::MoveTime(Duration::ZERO) {
            self.finish_search();
        }
        self.settings.apply(setting);
        if !self.settings.ponders() {
            self.thinker.stop_pondering();
        }
    }

    fn game(&self) -> Result<Game, Fault> {
        let mut game = self.stones()?.game(self.settings.rule());
        game.set_max_moves(self.settings.max_moves);
        Ok(game)
    }

    fn say(&self, text: impl std::fmt::Display) {
        self.output.send(format_args!("MESSAGE {text}"));
    }

    fn stones(&self) -> Result<&Stones, Fault> {
        self.stones.as_ref().ok_or(Fault::NotStarted)
    }

    fn wire(&self) -> Result<Wire, Fault> {
        Ok(Wire { dialect: self.settings.dialect, size: self.stones()?.size })
    }

    fn start(&mut self, size: Size) {
        self.move_on();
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

    fn ask(&mut self, mut question: Question, received: Instant) -> Result<(), Fault> {
        self.finish_search();
        self.stones.as_mut().ok_or(Fault::NotStarted)?.give_engine_the_move();
        let (wire, game) = (self.wire()?, self.game()?);
        if question == Question::Move && self.settings.analyses() {
            question = Question::Lines(1);
        }
        if matches!(question, Question::Opening(step, _) if step.starts_the_clock()) {
            self.settings.restart_clock();
        }
        let (mut limits, mut options) = (self.settings.start_move().since(received), self.settings.options.clone());
        if !matches!(question, Question::Opening(..)) {
            limits = self.restrictions.restrict(limits, wire, &game);
        }
        // Balance is judged by scores, which weakened play would blur.
        if question != Question::Move {
            options = options.strength(100).variety(false);
        }
        let ponder_until = (question == Question::Move && self.settings.ponders()).then(StopSignal::new);
        let withdrawn =
            matches!(question, Question::Opening(step, _) if step != Step::Swap2Board).then(StopSignal::new);
        let detail = self.settings.detail;
        let request = Request { question, game, wire, detail, limits, received, ponder_until, withdrawn };
        self.thinker.request(request, options);
        Ok(())
    }

    fn continue_opening(&mut self, step: Step, pairs: &[Pair], received: Instant) -> Result<(), Fault> {
        step.check(pairs.len())?;
        let (played, offers) = step.split(pairs);
        // No offer may lie on a stone, or on another offer.
        Stones::played(self.wire()?, pairs)?;
        self.change(|stones, wire| Stones::played(wire, played).map(|played| *stones = played))?;
        self.ask(Question::Opening(step, self.wire()?.points(offers)?), received)
    }

    fn run_errand(&mut self, errand: Errand) -> Result<(), Fault> {
        if errand == Errand::ShowUsage && self.thinker.is_busy() {
            self.gauge.show(self.output);
        } else if !self.thinker.errand(errand, self.settings.options.clone())? {
            self.say("the table is in use: that will be done when the search ends");
        }
        Ok(())
    }

    fn consider_draw(&self) -> Result<(), Fault> {
        let game = self.game()?;
        let ours = if self.stones()?.is_engine_to_move() { game.to_move() } else { !game.to_move() };
        // The thinker's engine may be busy.
        let engine = &mut Engine::new(self.settings.options.clone().threads(1));
        self.say(if draw::is_welcome(engine, &game, ours) { "DRAW ACCEPT" } else { "DRAW REJECT" });
        Ok(())
    }

    fn show_board(&self) -> Result<(), Fault> {
        let game = self.game()?;
        self.say(format_args!("{} on {}, {} to move; X is Black", game.rule(), game.size(), game.to_move()));
        self.wire()?.diagram(&game).iter().for_each(|row| self.say(row));
        Ok(())
    }

    fn disown_database(&mut self) {
        if !std::mem::replace(&mut self.has_disowned_database, true) {
            self.say("Pentad has no database, so nothing is stored");
        }
    }

    fn show_forbidden(&self) -> Result<(), Fault> {
        let game = self.game()?;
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
