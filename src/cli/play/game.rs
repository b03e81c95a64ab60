//! A live game at the terminal: what is typed goes to it, and what it does is said.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pentad::database::Database;
use pentad::format::OutputError;
use pentad::opening::{Choice, Opening};
use pentad::play::{DrawAnswer, LiveGame, Phase, PlayError, Seat, Step};
use pentad::{Color, Outcome};

use super::command::Typed;
use super::console::Console;
use crate::cli::words::{announce, labels};

const HELP: &str = "Type a move such as f6, or undo, hint, draw, resign, save [FILE], help or quit.
Black is X and White is O. ( ) marks the last move, ! a forbidden point and [ ] the winning line.";

struct Terminal<'a> {
    game: LiveGame,
    book: Option<Database>,
    console: Console<'a>,
}

/// What follows a line.
#[derive(PartialEq, Eq)]
enum Then {
    Ask,
    /// The game has changed.
    Show,
    Leave,
}

pub fn run(game: LiveGame, book: Option<Database>, mut console: Console) -> Result<()> {
    let against = Color::BOTH.into_iter().find_map(|color| match game.seat(color) {
        Seat::Engine(level) => Some(format!("You play {} against {level}", !color)),
        Seat::Person => None,
    });
    let (rule, size) = (game.game().rule(), game.game().size());
    console.say(format!("{}, {rule} on {size}.\n{HELP}", against.as_deref().unwrap_or("Two players")))?;
    let (mut terminal, mut then) = (Terminal { game, book, console }, Then::Show);
    while then != Then::Leave {
        then = terminal.step(then == Then::Show)?;
    }
    match terminal.game.outcome() {
        None => terminal.console.say(announce(None)),
        Some(_) => Ok(()),
    }
}

impl Terminal<'_> {
    fn step(&mut self, has_changed: bool) -> Result<Then> {
        match self.game.phase() {
            Phase::Engine(color) => self.let_engine_play(color),
            Phase::Person(color) if has_changed && let Some(opening) = self.game.opening() => {
                self.show(&format!("{color}: {}. Type {}", opening.task(), what_to_type(opening)))
            }
            Phase::Person(color) if has_changed => self.show(&format!("{color} to move")),
            Phase::Over(outcome) if has_changed => self.show(&outcome.to_string()),
            Phase::Person(color) => self.take_turn(color),
            Phase::DrawOffered(color) => self.ask_about_draw(color),
            Phase::Over(outcome) => self.afterwards(outcome),
        }
    }

    fn let_engine_play(&mut self, color: Color) -> Result<Then> {
        if let Some(point) = self.book.as_ref().and_then(|book| self.game.book_move(book)) {
            self.game.play_for_engine(point.into())?;
            return self.say(format!("{color} plays {point}, from the book."), Then::Show);
        }
        match self.game.play_engine()? {
            Step::Move(point) => self.say(format!("{color} plays {point}."), Then::Show),
            Step::Opening(action) => self.say(format!("The engine chooses to {action}."), Then::Show),
        }
    }

    fn take_turn(&mut self, mover: Color) -> Result<Then> {
        let typed = self.console.ask(&mover.to_string())?;
        let done = match typed {
            _ if let Some(action) =
                self.game.opening().and_then(|opening| opening.read_action(self.console.line())) =>
            {
                self.game.play(action).map(|()| Ok(Then::Show))
            }
            Typed::Move(point) => self.game.play(point).map(|()| Ok(Then::Show)),
            Typed::Hint => self.game.hint().map(|step| self.console.hint(&step).map(|()| Then::Ask)),
            Typed::Draw => self.game.offer_draw(mover).map(|answer| self.tell_answer(!mover, answer)),
            typed @ (Typed::Accept | Typed::Decline) => {
                self.game.answer_draw(typed == Typed::Accept).map(|answer| self.tell_answer(mover, answer))
            }
            Typed::Resign => self.game.resign(mover).map(|()| self.say(format!("{mover} resigns."), Then::Show)),
            Typed::Undo => return self.undo(),
            Typed::Save(path) => return self.save(path),
            Typed::Help => return self.say(HELP, Then::Ask),
            Typed::Mistyped(line) => return self.console.mistyped(&line).map(|()| Then::Ask),
            Typed::Nothing => return Ok(Then::Ask),
            Typed::Quit => return Ok(Then::Leave),
        };
        done.unwrap_or_else(|error| self.refuse(error))
    }

    fn ask_about_draw(&mut self, color: Color) -> Result<Then> {
        self.console.say(format!("{} offers a draw. {color}, type accept or decline.", !color))?;
        let answer = match self.console.ask(&color.to_string())? {
            Typed::Accept | Typed::Draw => self.game.answer_draw(true)?,
            Typed::Decline => self.game.answer_draw(false)?,
            Typed::Quit => return Ok(Then::Leave),
            _ => DrawAnswer::Pending,
        };
        self.tell_answer(color, answer)
    }

    fn tell_answer(&mut self, color: Color, answer: DrawAnswer) -> Result<Then> {
        match answer {
            DrawAnswer::Accepted => self.say(format!("{color} accepts the offer."), Then::Show),
            DrawAnswer::Declined => self.say(format!("{color} declines the offer. {} to move.", !color), Then::Ask),
            DrawAnswer::Pending => Ok(Then::Ask),
        }
    }

    /// A game that is over can still be saved or taken back. Its result stays the last thing said.
    fn afterwards(&mut self, outcome: Outcome) -> Result<Then> {
        let then = match self.console.ask("save [FILE], undo or quit")? {
            Typed::Save(path) => self.save(path)?,
            Typed::Undo => self.undo()?,
            Typed::Quit => Then::Leave,
            _ => self
                .console
                .refuse("the game is over", "The game is over. Type save [FILE], undo or quit.")
                .map(|()| Then::Ask)?,
        };
        if then == Then::Ask { self.say(outcome.to_string(), then) } else { Ok(then) }
    }

    fn undo(&mut self) -> Result<Then> {
        match self.game.undo() {
            Ok(taken) if taken.is_empty() => self.say("The game goes on.", Then::Show),
            Ok(taken) => self.say(format!("Took back {}.", labels(&taken, " and ")), Then::Show),
            Err(error) => self.refuse(error),
        }
    }

    /// A failure is told, and the game goes on.
    fn save(&mut self, path: Option<PathBuf>) -> Result<Then> {
        let (path, record) = (path.unwrap_or_else(unused_name), self.game.record());
        let mut saved = record.save(&path, false);
        if let Err(OutputError::Taken(_)) = saved {
            self.console.say(format!("{} exists. Type yes to replace it.", path.display()))?;
            saved = record.save(&path, self.console.ask("yes or no")? == Typed::Accept);
        }
        match saved.map_err(|error| format!("cannot write {}: {error}", path.display())) {
            Ok(()) => self.console.say(format!("Saved {}.", path.display()))?,
            Err(cause) => self.console.refuse(&cause, format!("Not saved: {cause}."))?,
        }
        Ok(Then::Ask)
    }

    fn refuse(&mut self, error: PlayError) -> Result<Then> {
        let cause = error.to_string();
        let message = match error {
            PlayError::Search(error) => return Err(error.into()),
            PlayError::Illegal(_) => format!("{cause}. Try again: {} to move.", self.game.game().to_move()),
            _ => format!("{}{}.", cause[..1].to_uppercase(), &cause[1..]),
        };
        self.console.refuse(cause, message).map(|()| Then::Ask)
    }

    fn show(&mut self, caption: &str) -> Result<Then> {
        self.console.show(self.game.game(), &self.game.view(), caption).map(|()| Then::Ask)
    }

    fn say(&mut self, message: impl AsRef<str>, then: Then) -> Result<Then> {
        self.console.say(message).map(|()| then)
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1_u32..).map(|number| format!("game-{number}.sgf"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default().into()
}

fn what_to_type(opening: &Opening) -> String {
    let words = |choice| match choice {
        Choice::Take => "black or white",
        Choice::Place(1, _) | Choice::Pick => "the point",
        Choice::Declare(..) => "the points and then the number, on one line",
        _ => "the points on one line",
    };
    opening.choices().map(words).collect::<Vec<_>>().join(", or ")
}
