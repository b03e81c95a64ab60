//! The database of one conversation. Its commands leave the game and the search alone.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::book::Book;
use super::command::{FileCommand, PositionCommand};
use super::{files, replies};
use crate::database::{Appraisal, DatabaseError, DatabaseFile, Layout};
use crate::format::Output;
use crate::game::{Game, Point, Stone};
use crate::protocol::coordinates::Coordinates;
use crate::protocol::error::CommandError;
use crate::protocol::writer::LineWriter;

/// What `INFO usedatabase 1` opens, in the working folder, unless the program was given another.
const USUAL_FILE: &str = "pentad.db";

type Result<T> = std::result::Result<T, CommandError>;

pub struct Keeper<'a, W> {
    output: &'a LineWriter<W>,
    pub book: Book,
    /// The original Yixin-Board takes any line that it does not know for a move's.
    pub is_for_original: bool,
    last_path: PathBuf,
    has_warned: bool,
    /// There has been a save that the GUI has not heard of.
    has_saved_quietly: bool,
}

impl<'a, W: Write> Keeper<'a, W> {
    pub fn new(output: &'a LineWriter<W>, file: Option<DatabaseFile>) -> Self {
        let last_path = file.as_ref().map_or(USUAL_FILE.into(), |file| file.path().into());
        Self {
            output,
            book: Book::new(file),
            is_for_original: false,
            last_path,
            has_warned: false,
            has_saved_quietly: false,
        }
    }

    /// Opens the last file again, or saves and closes the one that is open. An `INFO` must not get an error.
    pub fn switch(&mut self, is_on: bool) {
        let switched =
            if is_on { self.open(&self.last_path.clone()) } else { self.save().map(|()| *self.book.lock() = None) };
        switched.unwrap_or_else(|error| self.output.send(format_args!("MESSAGE {error}")));
    }

    pub fn save(&mut self) -> Result<()> {
        let is_owed = std::mem::take(&mut self.has_saved_quietly);
        let mut file = self.book.lock();
        let Some(file) = file.as_mut().filter(|file| is_owed || file.is_changed()) else { return Ok(()) };
        let path = file.path().to_owned();
        self.with_dialog("SAVE", &path, || file.save()).map_err(|error| refusal("save", &path, error))
    }

    /// Quietly, since the GUI would open a dialog. A failure is told by the next save that is asked for.
    pub fn save_now_and_then(&mut self) {
        if let Some(file) = self.book.lock().as_mut().filter(|file| file.is_changed()) {
            self.has_saved_quietly |= file.save_now_and_then().is_ok() && !file.is_changed();
        }
    }

    /// With no database open, an edit gets a word of warning.
    pub fn pass_over(&mut self, command: &PositionCommand) {
        if !command.is_query() {
            self.warn_once();
        }
    }

    /// `empty` has the rule and the size.
    pub fn run_at(
        &self,
        command: PositionCommand,
        empty: Game,
        line: &[Point],
        coordinates: Coordinates,
    ) -> Result<()> {
        let (book, is_query) = (&self.book, command.is_query());
        let mut file = book.lock();
        let Some(database) = file.as_mut() else { return Ok(()) };
        let game = set_up(empty, line).map_err(CommandError::database)?;
        let layout = match Layout::of(&game) {
            // Queries come unasked, under any rule.
            Err(_) if is_query => return Ok(()),
            layout => layout.map_err(CommandError::database)?,
        };
        let (shows_moves, shows_comment) = match command {
            PositionCommand::Query { moves, comment } => (moves, comment && !self.is_for_original),
            PositionCommand::DeleteBelow(_) => (true, false),
            _ => (false, false),
        };
        let shows_one = matches!(command, PositionCommand::QueryOne | PositionCommand::Edit { .. });
        let edited = match command {
            _ if book.is_read_only => Ok(()),
            // This is how browsing grows the tree.
            PositionCommand::Query { moves: true, .. } if !line.is_empty() => {
                database.appraise(&game, Appraisal::default())
            }
            PositionCommand::Query { .. } | PositionCommand::QueryOne => Ok(()),
            PositionCommand::Edit { label, value, depth } => {
                database.edit_appraisal(layout.key(), |old| {
                    let new = Appraisal { label: label.unwrap_or(old.label), value: value.unwrap_or(old.value), ..old };
                    depth.map_or(new, |depth| new.searched_to(depth))
                });
                Ok(())
            }
            PositionCommand::Comment(text) => database.set_comment(&game, &text),
            PositionCommand::Mark(pair, text) => database.mark(&layout, coordinates.point(pair)?, &text),
            PositionCommand::DeleteOne => database.delete(&layout),
            PositionCommand::DeleteBelow(filter) => database.delete_below(&layout, &filter),
        };
        let known = edited.and_then(|()| database.known(&game)).map_err(CommandError::database)?;
        let lines = replies::moves(&known.moves, coordinates).filter(|_| shows_moves);
        let lines = lines.chain(shows_one.then(|| replies::one(database.appraisal(&layout.key()))));
        let lines = lines.chain(shows_comment.then(|| replies::comment(known.comment.as_deref().unwrap_or_default())));
        lines.for_each(|line| self.reply(line));
        Ok(())
    }

    /// `game` is the session's own.
    pub fn run_on_file(&mut self, command: FileCommand, path: &Path, game: Result<Game>) -> Result<()> {
        if command == FileCommand::Open {
            return self.open(path);
        }
        let book = self.book.clone();
        let mut file = book.lock();
        let Some(database) = file.as_mut() else {
            self.warn_once();
            return Ok(());
        };
        let (verb, done) = match command {
            FileCommand::Merge | FileCommand::ImportLibrary if book.is_read_only => {
                return Err(CommandError::database("the database is read-only"));
            }
            FileCommand::Merge | FileCommand::Open => ("merge", files::merge(database, path)),
            FileCommand::Split => ("split into", files::split(database, &game?, path)),
            FileCommand::ImportLibrary => ("import", files::import(database, &game?, path)),
            FileCommand::ExportLibrary => ("export to", files::export_library(database, &game?, path)),
            FileCommand::ExportTable { is_whole: true } => ("export to", files::export_table(database, None, path)),
            FileCommand::ExportTable { .. } => ("export to", files::export_table(database, Some(&game?), path)),
        };
        let left_out = match done.map_err(|error| refusal(verb, path, error))? {
            0 => String::new(),
            count => format!("; {count} lines or texts did not fit, and were left out"),
        };
        self.output.send(format_args!("MESSAGE done: the database has {} positions{left_out}", database.positions()));
        Ok(())
    }

    /// The file that was open stays so, unless it is saved and the new one opens.
    fn open(&mut self, path: &Path) -> Result<()> {
        self.save()?;
        let is_open = |file: &DatabaseFile| Output::destination(path).is_ok_and(|path| path == file.path());
        if !self.book.lock().as_ref().is_some_and(is_open) {
            let open = || DatabaseFile::open(path, None);
            let opened = if path.exists() { self.with_dialog("LOAD", path, open) } else { open() };
            *self.book.lock() = Some(opened.map_err(|error| refusal("open", path, error))?);
            self.last_path = path.into();
        }
        Ok(())
    }

    /// Only `DONE` closes the GUI's dialog, so it is sent after a failure too.
    fn with_dialog<T>(&self, verb: &str, path: &Path, work: impl FnOnce() -> T) -> T {
        let tell = |line: String| (!self.is_for_original).then(|| self.reply(line.replace(char::is_control, " ")));
        tell(format!("{verb} START {}", path.display()));
        let result = work();
        tell(format!("{verb} DONE"));
        result
    }

    fn warn_once(&mut self) {
        if !std::mem::replace(&mut self.has_warned, true) {
            self.output.send("MESSAGE no database is open, so nothing is stored");
        }
    }

    fn reply(&self, line: impl Display) {
        self.output.send(format_args!("MESSAGE DATABASE {line}"));
    }
}

/// With no referee, as a library may go on past a forbidden move.
fn set_up(mut game: Game, line: &[Point]) -> std::result::Result<Game, DatabaseError> {
    for &point in line {
        game.place(point, Stone::Live(game.to_move()))?;
        game.set_to_move(!game.to_move());
    }
    Ok(game)
}

fn refusal(verb: &str, path: &Path, error: DatabaseError) -> CommandError {
    CommandError::database(format_args!("cannot {verb} \"{}\": {error}", path.display()))
}
