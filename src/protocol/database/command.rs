//! The database commands, parsed.

use std::path::PathBuf;

use crate::database::Filter;
use crate::protocol::error::CommandError;
use crate::protocol::words::{Pair, first_word, numbers};

/// What is to be done at the position that a list leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionCommand {
    Query {
        moves: bool,
        comment: bool,
    },
    QueryOne,
    /// Sets those of the three that are given.
    Edit {
        label: Option<u8>,
        value: Option<i16>,
        depth: Option<i64>,
    },
    Comment(String),
    Mark(Pair, String),
    DeleteOne,
    DeleteBelow(Filter),
}

impl PositionCommand {
    /// The GUIs send these unasked, after every move.
    pub fn is_query(&self) -> bool {
        matches!(self, Self::Query { .. } | Self::QueryOne)
    }
}

/// What is to be done with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    Open,
    Merge,
    Split,
    ImportLibrary,
    ExportLibrary,
    ExportTable { is_whole: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseCommand {
    File(FileCommand, PathBuf),
    Save,
}

/// What the first line of a database command is.
pub enum Heading {
    /// A list follows.
    List(Result<PositionCommand, CommandError>),
    /// A quoted text has begun, and a list follows that.
    Text,
    /// A file's name follows.
    Path(Result<FileCommand, CommandError>),
    Alone(Result<DatabaseCommand, CommandError>),
}

/// `None` if it is no database command.
pub fn parse(name: &str, rest: &str) -> Option<Heading> {
    let (list, path) = (|command| Heading::List(Ok(command)), |command| Heading::Path(Ok(command)));
    let malformed = |expected| CommandError::Malformed { expected, got: rest.into() };
    let missing = || CommandError::NotImplemented(name.into());
    Some(match name {
        "yxquerydatabaseall" => list(PositionCommand::Query { moves: true, comment: false }),
        "yxquerydatabaseallt" => list(PositionCommand::Query { moves: true, comment: true }),
        "yxquerydatabasetext" => list(PositionCommand::Query { moves: false, comment: true }),
        "yxquerydatabaseone" => list(PositionCommand::QueryOne),
        "yxedittvddatabase" => {
            Heading::List(edit(rest).ok_or_else(|| malformed("a mask, a label, a value and a depth")))
        }
        "yxedittextdatabase" if rest.starts_with('"') => Heading::Text,
        "yxedittextdatabase" => Heading::List(Err(malformed("a text in double quotes"))),
        "yxeditlabeldatabase" if rest.contains(char::REPLACEMENT_CHARACTER) => {
            Heading::List(Err(CommandError::NotText))
        }
        "yxeditlabeldatabase" => Heading::List(mark(rest).ok_or_else(|| malformed("a point as x,y and a text"))),
        "yxdeletedatabaseone" => list(PositionCommand::DeleteOne),
        "yxdeletedatabaseall" => Heading::List(
            rest.parse().map(PositionCommand::DeleteBelow).map_err(|()| malformed("a filter such as wl or nonwl")),
        ),
        "yxsetdatabase" => path(FileCommand::Open),
        "yxdbmerge" => path(FileCommand::Merge),
        "yxdbsplit" => path(FileCommand::Split),
        "yxlibtodb" => path(FileCommand::ImportLibrary),
        "yxdbtolib" => path(FileCommand::ExportLibrary),
        "yxdbtotxt" | "yxdbtotxtall" => path(FileCommand::ExportTable { is_whole: name == "yxdbtotxtall" }),
        "yxsavedatabase" => Heading::Alone(Ok(DatabaseCommand::Save)),
        "yxsetbestmovedatabase" | "yxclearbestmovedatabase" => Heading::List(Err(missing())),
        "yxdbtopos" | "yxtxttodb" => Heading::Path(Err(missing())),
        "yxdbcheck" | "yxdbfix" => Heading::Alone(Err(missing())),
        _ => return None,
    })
}

fn edit(text: &str) -> Option<PositionCommand> {
    let &[mask, label, value, depth] = numbers(text)?.as_slice() else { return None };
    let label = u8::try_from(label).ok().or_else(|| Some(i8::try_from(label).ok()? as u8))?;
    let label = if b"WLDX".contains(&label) { label.to_ascii_lowercase() } else { label };
    let (value, has) = (i16::try_from(value).ok()?, |bit: i64| mask & bit != 0);
    Some(PositionCommand::Edit {
        label: has(1).then_some(label),
        value: has(2).then_some(value),
        depth: has(4).then_some(depth),
    })
}

fn mark(text: &str) -> Option<PositionCommand> {
    let (point, mark) = first_word(text);
    let &[first, second] = numbers(&point)?.as_slice() else { return None };
    Some(PositionCommand::Mark(Pair(first, second), mark.into()))
}
