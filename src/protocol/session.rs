//! What each command does.

use std::io::Write;

use web_time::{Duration, Instant};

use super::command::{Command, ListFor, OpeningStep, Owner, Query, TableCommand};
use super::coordinates::{Coordinates, Dialect};
use super::database::Keeper;
use super::database::command::{DatabaseCommand, PositionCommand};
use super::dispatcher::Dispatcher;
use super::error::CommandError;
use super::job::Request;
use super::restrictions::Restrictions;
use super::search_thread::Hashfull;
use super::setting::Setting;
use super::settings::Settings;
use super::stones::OwnedStones;
use super::words::Pair;
use super::writer::LineWriter;
use crate::engine::{Engine, Options};
use crate::format::Diagram;
use crate::game::{Game, Size};
use crate::play::draw;
use crate::search::StopSignal;

const ABOUT: &str = concat!(
    r#"name="Pentad", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="The Pentad developers", country="International""#
);

/// The state of one conversation.
pub struct Session<'a, W> {
    output: &'a LineWriter<W>,
    hashfull: &'a Hashfull,
    dispatcher: Dispatcher,
    settings: Settings,
    stones: Option<OwnedStones>,
    restrictions: Restrictions,
    keeper: Keeper<'a, W>,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(
        output: &'a LineWriter<W>,
        hashfull: &'a Hashfull,
        dispatcher: Dispatcher,
        settings: Settings,
        keeper: Keeper<'a, W>,
    ) -> Self {
        let restrictions = Restrictions::default();
        Self { output, hashfull, dispatcher, settings, stones: None, restrictions, keeper }
    }

    pub fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        let received = Instant::now();
        self.take_answer(Duration::ZERO);
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.stones()?.size),
            Command::Ask(query) => self.ask(query, received)?,
            Command::Opening(step) => {
                step.check(self.stones()?.count())?;
                if step.is_first() {
                    self.move_on();
                }
                self.ask(Query::Opening(step, Vec::new()), received)?;
            }
            Command::Points(ListFor::Opening(step), pairs) => self.continue_opening(step, &pairs, received)?,
            Command::Turn(pair) => {
                self.change(|stones, coordinates| stones.add(coordinates, pair, Owner::Opponent))?;
                self.ask(Query::Move, received)?;
            }
            Command::Board { stones: list, answer } => {
                self.change(|stones, coordinates| {
                    *stones = OwnedStones::new(coordinates.size);
                    list.iter().try_for_each(|&(pair, owner)| stones.add(coordinates, pair, owner))
                })?;
                if answer {
                    self.ask(Query::Move, received)?;
                }
            }
            Command::Takeback(pair) => {
                self.change(|stones, coordinates| stones.remove(coordinates, pair))?;
                self.output.send("OK");
            }
            Command::Info(setting) => self.set(setting),
            Command::About => self.output.send(ABOUT),
            // What follows may yet withdraw the request, so the answer is not waited for.
            Command::Stop if self.dispatcher.withdrawal().is_some() => self.dispatcher.stop(),
            Command::Stop => self.finish_search(),
            Command::End => self.output.close(),
            Command::ClearHash => self.dispatcher.clear_first = true,
            Command::ShowForbidden => self.show_forbidden()?,
            Command::YixinMode => self.enter_yixin_mode(),
            Command::Points(ListFor::Block { on }, pairs) => {
                self.restrictions.block(self.coordinates()?, &pairs, on)?
            }
            Command::Points(ListFor::BlockPath { on }, pairs) => {
                self.restrictions.block_path(self.coordinates()?, &pairs, on)?
            }
            Command::ResetBlocks => self.restrictions.blocked.clear(),
            Command::ResetPaths => self.restrictions.paths.clear(),
            Command::Forbid { pair, color, on } => self.restrictions.forbid(self.coordinates()?, pair, color, on)?,
            Command::TableCommand(table_command) => self.run_table_command(table_command)?,
            Command::OfferDraw => self.consider_draw()?,
            Command::ShowBoard => self.show_board()?,
            Command::Points(ListFor::Database(command), pairs) => self.use_database_at(command, &pairs)?,
            Command::Database(DatabaseCommand::Save) => self.keeper.save()?,
            Command::Database(DatabaseCommand::File(command, path)) => {
                let game = self.stones().map(|stones| stones.replayed(self.settings.rule()));
                self.keeper.run_on_file(command, &path, game)?;
                self.keeper.save_now_and_then();
            }
            Command::Say(text) => self.say(text),
        }
        Ok(())
    }

    /// Waits up to `patience` for a pending answer, and puts its stones on our own board.
    pub fn take_answer(&mut self, patience: Duration) {
        if let (Some((reply, elapsed)), Some(stones)) = (self.dispatcher.take_reply(patience), &mut self.stones) {
            self.settings.charge(elapsed);
            stones.add_reply(&reply);
        }
    }

    /// Stops any search or pondering, and returns once the answer is out.
    pub fn finish_search(&mut self) {
        self.dispatcher.stop();
        self.take_answer(Duration::MAX);
    }

    /// Ends the search, and saves the database.
    pub fn close(&mut self) -> Result<(), CommandError> {
        self.finish_search();
        self.keeper.save()
    }

    /// As [`Self::finish_search`], for a client that has left the position behind.
    fn move_on(&mut self) {
        self.dispatcher.withdrawal().inspect(|signal| signal.stop());
        self.finish_search();
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            // This is Piskvork's "move now" button.
            Setting::MoveTime(Duration::ZERO) => self.finish_search(),
            Setting::UseDatabase(is_on) => self.keeper.switch(is_on),
            Setting::ReadOnlyDatabase(is_on) => self.keeper.book.is_read_only = is_on,
            Setting::Detail(detail) => self.keeper.is_for_original = detail.marks && !detail.blocks,
            _ => {}
        }
        self.settings.apply(setting);
        if !self.settings.ponders() {
            self.dispatcher.stop_pondering();
        }
    }

    fn game(&self) -> Result<Game, CommandError> {
        let mut game = self.stones()?.game(self.settings.rule());
        game.set_max_moves(self.settings.max_moves);
        Ok(game)
    }

    fn say(&self, text: impl std::fmt::Display) {
        self.output.send(format_args!("MESSAGE {text}"));
    }

    fn stones(&self) -> Result<&OwnedStones, CommandError> {
        self.stones.as_ref().ok_or(CommandError::NotStarted)
    }

    fn coordinates(&self) -> Result<Coordinates, CommandError> {
        Ok(Coordinates { dialect: self.settings.dialect, size: self.stones()?.size })
    }

    fn start(&mut self, size: Size) {
        self.move_on();
        self.stones = Some(OwnedStones::new(size));
        self.settings.reset_clock();
        self.output.send("OK");
    }

    /// Changes the position, all or nothing. A search under way answers first, unless the change
    /// is refused.
    fn change(
        &mut self,
        edit: impl Fn(&mut OwnedStones, Coordinates) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let edited = |session: &Self| {
            let mut stones = session.stones()?.clone();
            edit(&mut stones, session.coordinates()?).map(|()| stones)
        };
        edited(self)?;
        self.finish_search();
        self.stones = Some(edited(self)?);
        Ok(())
    }

    fn ask(&mut self, mut query: Query, received: Instant) -> Result<(), CommandError> {
        self.finish_search();
        self.stones.as_mut().ok_or(CommandError::NotStarted)?.give_engine_the_move();
        let (coordinates, game) = (self.coordinates()?, self.game()?);
        if query == Query::Move && self.settings.analyses() {
            query = Query::Lines(1);
        }
        if matches!(query, Query::Opening(step, _) if step.starts_the_clock()) {
            self.settings.restart_clock();
        }
        let (mut limits, mut options) = (self.settings.start_move().since(received), self.settings.options.clone());
        if !matches!(query, Query::Opening(..)) {
            limits = self.restrictions.restrict(limits, coordinates, &game);
        }
        // Balance is judged by scores, which weakened play would blur.
        if query != Query::Move {
            options = options.strength(100).variety(false);
        }
        let ponder_until = (query == Query::Move && self.settings.ponders()).then(StopSignal::new);
        let withdrawn = matches!(query, Query::Opening(OpeningStep::Yixin(..), _)).then(StopSignal::new);
        let (detail, book) = (self.settings.detail, Some(self.keeper.book.clone()).filter(|_| !options.is_weakened()));
        let request = Request { query, game, coordinates, detail, limits, received, ponder_until, withdrawn, book };
        self.dispatcher.request(request, options);
        Ok(())
    }

    fn continue_opening(&mut self, step: OpeningStep, pairs: &[Pair], received: Instant) -> Result<(), CommandError> {
        step.check(pairs.len())?;
        let (played, _) = step.split(pairs);
        // No offer may lie on a stone, or on another offer.
        OwnedStones::played(self.coordinates()?, pairs)?;
        self.change(|stones, coordinates| OwnedStones::played(coordinates, played).map(|played| *stones = played))?;
        self.ask(Query::Opening(step, self.coordinates()?.points(pairs)?), received)
    }

    fn run_table_command(&mut self, table_command: TableCommand) -> Result<(), CommandError> {
        if table_command == TableCommand::ShowUsage && self.dispatcher.is_busy() {
            self.hashfull.show(self.output);
        } else if !self.dispatcher.table_command(table_command, self.settings.options.clone())? {
            self.say("the table is in use: that will be done when the search ends");
        }
        Ok(())
    }

    fn consider_draw(&self) -> Result<(), CommandError> {
        let game = self.game()?;
        let ours = if self.stones()?.is_engine_to_move() { game.to_move() } else { !game.to_move() };
        // The search thread's engine may be busy.
        let engine = &mut Engine::new(self.settings.options.clone().threads(1));
        self.say(if draw::is_welcome(engine, &game, ours) { "DRAW ACCEPT" } else { "DRAW REJECT" });
        Ok(())
    }

    fn show_board(&self) -> Result<(), CommandError> {
        let game = self.game()?;
        self.say(format_args!("{} on {}, {} to move; X is Black", game.rule(), game.size(), game.to_move()));
        let diagram = Diagram::new(&game).with_rows_running_down(self.settings.dialect == Dialect::Gomocup);
        diagram.to_string().lines().for_each(|row| self.say(row));
        Ok(())
    }

    fn use_database_at(&mut self, command: PositionCommand, pairs: &[Pair]) -> Result<(), CommandError> {
        if self.keeper.book.lock().is_none() {
            self.keeper.pass_over(&command);
            return Ok(());
        }
        let (coordinates, is_query) = (self.coordinates()?, command.is_query());
        let empty = Game::new(self.settings.rule(), coordinates.size);
        self.keeper.run_at(command, empty, &coordinates.points(pairs)?, coordinates)?;
        // A query follows each request for a move, whose time a save would take.
        if !is_query || !self.dispatcher.is_busy() {
            self.keeper.save_now_and_then();
        }
        Ok(())
    }

    fn show_forbidden(&self) -> Result<(), CommandError> {
        self.output.send(self.coordinates()?.forbid_line(self.game()?.forbidden_points().into_iter()));
        Ok(())
    }

    fn enter_yixin_mode(&mut self) {
        self.finish_search();
        if let (Some(stones), Dialect::Gomocup) = (&mut self.stones, self.settings.dialect) {
            // The pairs that have arrived so far meant other points.
            *stones = OwnedStones::new(stones.size);
        }
        self.settings.dialect = Dialect::Yixin;
        self.output.send(format_args!("MESSAGE INFO MAX_THREAD_NUM {}", Options::MAX_THREADS));
        // As a power of two, in KB.
        self.output.send("MESSAGE INFO MAX_HASH_SIZE 25");
    }
}
