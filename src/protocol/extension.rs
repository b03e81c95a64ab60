//! The commands that Yixin-Board and we add to the protocol, parsed.

use super::command::{Body, Command, ListFor, OpeningStep, Parsed, PathFor, Query, TableCommand};
use super::database::{self, command::Heading};
use super::error::CommandError;
use super::words::{Pair, first_word, numbers};
use crate::game::Color;
use crate::opening::Stage;

/// Parses a command that the plain protocol does not have.
pub fn parse(name: &str, rest: &str) -> Result<Parsed, CommandError> {
    let list = |purpose| Ok(Parsed::Points(purpose));
    let step = |stage| list(ListFor::Opening(OpeningStep::Yixin(stage, 1)));
    let step_with_offers = |stage| match count(rest) {
        Ok(offers) => list(ListFor::Opening(OpeningStep::Yixin(stage, offers))),
        Err(error) => Ok(Parsed::Refused(Body::List, error)),
    };
    let file = |table_command: fn(_) -> TableCommand| match rest {
        "" => Ok(Parsed::Path(PathFor::Table(table_command))),
        path => Ok(Parsed::Command(Command::TableCommand(table_command(path.into())))),
    };
    Ok(Parsed::Command(match name {
        "yxshowinfo" => Command::YixinMode,
        "yxshowforbid" => Command::ShowForbidden,
        "yxboard" => return Ok(Parsed::Board { answer: false }),
        "yxstop" | "yxresign" => Command::Stop,
        "yxdraw" => Command::OfferDraw,

        "yxnbest" => Command::Ask(Query::Lines(if rest.is_empty() { 1 } else { count(rest)? })),
        "yxsearchdefend" => Command::Ask(Query::Lines(usize::MAX)),
        "yxbalanceone" => Command::Ask(Query::BalanceOne(target(rest)?)),
        "yxbalancetwo" => Command::Ask(Query::BalanceTwo(target(rest)?)),

        "yxswap2step1" => Command::Opening(OpeningStep::Yixin(Stage::Swap2Place, 1)),
        "yxswap2step2" => Command::Opening(OpeningStep::Yixin(Stage::Swap2AfterThree, 1)),
        "yxswap2step3" => Command::Opening(OpeningStep::Yixin(Stage::Swap2AfterFive, 1)),
        "yxsoosorvstep1" => Command::Opening(OpeningStep::Yixin(Stage::SoosyrvPlace, 1)),
        "yxsoosorvstep2" => return step(Stage::SoosyrvFirstSwap),
        "yxsoosorvstep3" => return step(Stage::SoosyrvFourth),
        "yxsoosorvstep4" => return step_with_offers(Stage::SoosyrvSecondSwap),
        "yxsoosorvstep5" => return step_with_offers(Stage::OfferFifths),
        "yxsoosorvstep6" => return step(Stage::PickFifth),

        "openingboard" => {
            let error = CommandError::Malformed { expected: "an opening rule and three numbers", got: rest.into() };
            return opening_board(rest)
                .map_or(Ok(Parsed::Refused(Body::List, error)), |step| list(ListFor::Opening(step)));
        }

        "yxblock" | "yxblockundo" => return list(ListFor::Block { on: name == "yxblock" }),
        "yxblockpath" | "yxblockpathundo" => return list(ListFor::BlockPath { on: name == "yxblockpath" }),
        "yxblockreset" => Command::ResetBlocks,
        "yxblockpathreset" => Command::ResetPaths,
        "yxforbid" => forbid(rest)?,

        "yxhashclear" => Command::ClearHash,
        "yxshowhashusage" => Command::TableCommand(TableCommand::ShowUsage),
        "yxhashdump" => return file(TableCommand::Save),
        "yxhashload" => return file(TableCommand::Load),

        "traceboard" => Command::ShowBoard,
        "tracesearch" => Command::Say("there is no trace of the search: use nbest to see its lines"),
        "bench" => Command::Say("each report gives the speed as n/ms; for the benchmark, run pbrain-pentad bench"),
        "reloadconfig" => Command::Say("there is no config file to load: the settings all come from the GUI"),
        "yxprintfeature" => return Ok(Parsed::Nothing),
        _ => return Err(CommandError::Unknown(name.into())),
    }))
}

/// Parses a database command, if it is one.
pub fn database(name: &str, rest: &str) -> Option<Result<Parsed, CommandError>> {
    Some(Ok(match database::command::parse(name, rest)? {
        Heading::List(Ok(command)) => Parsed::Points(ListFor::Database(command)),
        Heading::List(Err(error)) => Parsed::Refused(Body::List, error),
        Heading::Text => Parsed::Text,
        Heading::Path(Ok(command)) if rest.is_empty() => Parsed::Path(PathFor::Database(command)),
        Heading::Path(Ok(command)) => Parsed::Command(PathFor::Database(command).with(rest.into())),
        Heading::Path(Err(error)) if rest.is_empty() => Parsed::Refused(Body::Path, error),
        Heading::Alone(Ok(command)) => Parsed::Command(Command::Database(command)),
        Heading::Path(Err(error)) | Heading::Alone(Err(error)) => return Some(Err(error)),
    }))
}

fn opening_board(text: &str) -> Option<OpeningStep> {
    let (rule, rest) = first_word(text);
    let &[declared, after_swap @ 0..=1, offers] = numbers(rest)?.as_slice() else { return None };
    let [declared, offers] = [declared, offers].map(|number| usize::try_from(number).ok());
    Some(OpeningStep::Any {
        rule: rule.parse().ok()?,
        declared: declared?,
        after_swap: after_swap == 1,
        offers: offers?,
    })
}

/// The GUI passes on whatever was typed and then waits for a move, so too small a count is taken for 1.
fn count(text: &str) -> Result<usize, CommandError> {
    let count: i64 =
        text.parse().map_err(|_| CommandError::Malformed { expected: "a number of moves", got: text.into() })?;
    Ok(count.max(1).try_into().unwrap_or(usize::MAX))
}

fn target(text: &str) -> Result<i32, CommandError> {
    if text.is_empty() {
        Ok(0)
    } else {
        text.parse().map_err(|_| CommandError::Malformed { expected: "a score", got: text.into() })
    }
}

fn forbid(text: &str) -> Result<Command, CommandError> {
    let (verb, rest) = first_word(text);
    match (verb.as_str(), numbers(rest).as_deref()) {
        ("add" | "del", Some(&[first, second, side @ 0..=1])) => {
            Ok(Command::Forbid { pair: Pair(first, second), color: Color::BOTH[side as usize], on: verb == "add" })
        }
        _ => Err(CommandError::Malformed { expected: "add or del, a point, and a side of 0 or 1", got: text.into() }),
    }
}
