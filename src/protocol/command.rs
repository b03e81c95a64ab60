//! What a client can ask for.

use std::path::PathBuf;

use super::database::command::{DatabaseCommand, FileCommand, PositionCommand};
use super::error::CommandError;
use super::setting::Setting;
use super::words::Pair;
use crate::game::{Color, Point, Size};
use crate::opening::{OpeningRule, Stage};

/// Whose stone it is. The protocol never says which colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
    /// A dead stone of a continuous game.
    Nobody,
}

/// What a client asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start(Size),
    Restart,
    /// A question about the present position.
    Ask(Query),
    /// A step of an opening that comes with no list.
    Opening(OpeningStep),
    Turn(Pair),
    /// A whole position, and whether to answer it with a move.
    Board {
        stones: Vec<(Pair, Owner)>,
        answer: bool,
    },
    Takeback(Pair),
    Info(Setting),
    About,
    Stop,
    End,
    ClearHash,
    ShowForbidden,
    YixinMode,
    /// A list of points, and what it is for.
    Points(ListFor, Vec<Pair>),
    ResetBlocks,
    ResetPaths,
    /// Puts a user's ban on a point, or lifts it.
    Forbid {
        pair: Pair,
        color: Color,
        on: bool,
    },
    TableCommand(TableCommand),
    OfferDraw,
    ShowBoard,
    Database(DatabaseCommand),
    /// A command whose whole answer is this message.
    Say(&'static str),
}

/// What a client wants to know of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Move,
    /// A move, with an analysis of so many lines.
    Lines(usize),
    /// The move, or the two, that bring the score nearest to this.
    BalanceOne(i32),
    BalanceTwo(i32),
    /// A step of an opening, and the points that came with it.
    Opening(OpeningStep, Vec<Point>),
}

/// Something to do with the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableCommand {
    ShowUsage,
    Save(PathBuf),
    Load(PathBuf),
}

/// A decision of an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningStep {
    /// Any of Swap2, as the managers ask for it: the count of stones tells which.
    Swap2Board,
    /// As Yixin-Board asks for it, with the number of fifth moves to be offered.
    Yixin(Stage, usize),
    /// Any of any rule, as `OPENINGBOARD` asks for it. The list ends with so many `offers`.
    Any { rule: OpeningRule, declared: usize, after_swap: bool, offers: usize },
}

/// The commands that take a list of points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListFor {
    Database(PositionCommand),
    Opening(OpeningStep),
    /// Sets the block, or lifts it.
    Block {
        on: bool,
    },
    BlockPath {
        on: bool,
    },
}

/// The commands that take the name of a file.
#[derive(Clone, Copy, Debug)]
pub enum PathFor {
    Table(fn(PathBuf) -> TableCommand),
    Database(FileCommand),
}

impl PathFor {
    pub fn with(self, path: PathBuf) -> Command {
        match self {
            Self::Table(command) => Command::TableCommand(command(path)),
            Self::Database(command) => Command::Database(DatabaseCommand::File(command, path)),
        }
    }
}

/// What a line is, or what it begins.
#[derive(Debug)]
pub enum Parsed {
    Command(Command),
    /// Lines of stones follow, up to DONE.
    Board {
        answer: bool,
    },
    /// Lines of points follow, up to DONE.
    Points(ListFor),
    /// The next line names a file.
    Path(PathFor),
    /// A comment in quotes has begun, and a list follows it.
    Text,
    /// A command that is refused, and whose body must not be taken for commands.
    Refused(Body, CommandError),
    /// Nothing to do and nothing to say.
    Nothing,
}

/// What follows the first line of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Lines up to DONE.
    List,
    /// One line with a file name.
    Path,
}
