//! One game, between a person and the engine or between two people.

use std::path::PathBuf;

use anyhow::Result;

use super::command::Command;
use super::console::Console;
use super::history::{History, unused_name};
use crate::cli::words::announce;
use crate::format::sgf::{self, Purpose};
use crate::format::{Output, OutputError, OutputKind};
use crate::study::draw;
use crate::study::level::Level;
use crate::{Color, Engine, Game, Limits, Outcome, Point};

const HELP: &str = "Type a move such as f6, or undo, hint, draw, resign, save [FILE], help or quit.
Black is X and White is O. ( ) marks the last move, ! a forbidden point and [ ] the winning line.";

/// The engine's seat.
pub struct Computer {
    pub engine: Engine,
    pub level: Level,
    pub color: Color,
}

pub struct Table<'a> {
    history: History,
    game: Game,
    /// The moves of the opening, which nobody here played.
    dealt: usize,
    /// The result of a resignation or an agreed draw.
    agreed: Option<Outcome>,
    computer: Option<Computer>,
    /// Gives hints and weighs draws, at full strength. What it finds stays out of the opponent's table.
    adviser: Engine,
    limits: Limits,
    console: Console<'a>,
}

/// Whether the players are still there.
#[derive(PartialEq, Eq)]
enum Then {
    GoOn,
    Leave,
}

impl<'a> Table<'a> {
    pub fn new(
        history: History,
        computer: Option<Computer>,
        adviser: Engine,
        limits: Limits,
        console: Console<'a>,
    ) -> Self {
        let (game, dealt, agreed) = (history.0.end.clone(), history.dealt(), history.agreed());
        Self { history, game, dealt, agreed, computer, adviser, limits, console }
    }

    pub fn play(mut self) -> Result<()> {
        let players = self.computer.as_ref().map_or("Two players".into(), |computer| {
            format!("You play {} against {}", !computer.color, computer.level)
        });
        self.console.say(format!("{players}, {} on {}.\n{HELP}", self.game.rule(), self.game.size()))?;
        while self.step()? == Then::GoOn {}
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.agreed.or_else(|| self.game.outcome())
    }

    fn step(&mut self) -> Result<Then> {
        let (mover, outcome) = (self.game.to_move(), self.outcome());
        if outcome.is_some() {
            self.console.show(&self.game, outcome, &announce(outcome))?;
            return self.afterwards();
        }
        if let Some(computer) = self.computer.as_mut().filter(|computer| computer.color == mover) {
            let point = computer.engine.search(&self.game, &self.limits)?.best_move;
            self.game.play(point)?;
            self.console.say(format!("{mover} plays {point}."))?;
            return Ok(Then::GoOn);
        }
        self.console.show(&self.game, None, &format!("{mover} to move"))?;
        let then = self.turn()?;
        if then == Then::Leave {
            self.console.say(announce(None))?;
        }
        Ok(then)
    }

    /// Takes commands until one changes the game.
    fn turn(&mut self) -> Result<Then> {
        let (mover, stones) = (self.game.to_move(), self.game.moves().len());
        while self.game.moves().len() == stones && self.agreed.is_none() {
            match self.console.ask(&mover.to_string())? {
                Command::Move(point) => self.place(point)?,
                Command::Undo => self.undo()?,
                Command::Hint => self.hint()?,
                Command::Draw => {
                    if self.offer_draw()? == Then::Leave {
                        return Ok(Then::Leave);
                    }
                }
                Command::Accept | Command::Decline => self.console.say("No draw has been offered.")?,
                Command::Resign => {
                    self.agreed = Some(Outcome::Win(!mover));
                    self.console.say(format!("{mover} resigns."))?;
                }
                Command::Save(path) => self.save(path)?,
                Command::Help => self.console.say(HELP)?,
                Command::Quit => return Ok(Then::Leave),
                Command::Nothing => {}
                Command::Mistyped(line) => self.console.mistyped(&line)?,
            }
        }
        Ok(Then::GoOn)
    }

    /// A game that is over can still be saved or taken back. Its result stays the last thing said.
    fn afterwards(&mut self) -> Result<Then> {
        loop {
            match self.console.ask("save [FILE], undo or quit")? {
                Command::Save(path) => self.save(path)?,
                Command::Undo => return self.undo().map(|()| Then::GoOn),
                Command::Quit => return Ok(Then::Leave),
                _ => self.console.say("The game is over. Type save [FILE], undo or quit.")?,
            }
            self.console.say(announce(self.outcome()))?;
        }
    }

    fn place(&mut self, point: Point) -> Result<()> {
        match self.game.play(point) {
            Ok(()) => Ok(()),
            Err(why) => self.console.say(format!("{why}. Try again: {} to move.", self.game.to_move())),
        }
    }

    /// Takes back a person's last act, and the engine's answer with it.
    fn undo(&mut self) -> Result<()> {
        if self.agreed.take().is_some() {
            return self.console.say("The game goes on.");
        }
        let engine_moved_last = self.computer.as_ref().is_some_and(|computer| computer.color != self.game.to_move());
        let plies = 1 + usize::from(engine_moved_last);
        if self.game.moves().len() < self.dealt + plies {
            return self.console.say("There is no move to take back.");
        }
        let taken: Vec<String> = (0..plies).filter_map(|_| Some(self.game.undo()?.to_string())).collect();
        self.console.say(format!("Took back {}.", taken.join(" and ")))
    }

    fn hint(&mut self) -> Result<()> {
        let point = self.adviser.search(&self.game, &self.limits)?.best_move;
        self.console.say(format!("Hint: {point}"))
    }

    fn offer_draw(&mut self) -> Result<Then> {
        if self.game.moves().len() < self.dealt + 2 {
            self.console.say("A draw can be offered once both sides have moved.")?;
            return Ok(Then::GoOn);
        }
        let other = !self.game.to_move();
        let accepts = if self.computer.is_some() {
            draw::is_welcome(&mut self.adviser, &self.game, other)
        } else {
            let Some(accepts) = self.ask_about_draw(other)? else { return Ok(Then::Leave) };
            accepts
        };
        if accepts {
            self.agreed = Some(Outcome::Draw);
            self.console.say(format!("{other} accepts the offer."))?;
        } else {
            self.console.say(format!("{other} declines the offer. {} to move.", !other))?;
        }
        Ok(Then::GoOn)
    }

    /// `None` if the players leave.
    fn ask_about_draw(&mut self, other: Color) -> Result<Option<bool>> {
        loop {
            self.console.say(format!("{} offers a draw. {other}, type accept or decline.", !other))?;
            match self.console.ask(&other.to_string())? {
                Command::Accept | Command::Draw => return Ok(Some(true)),
                Command::Decline => return Ok(Some(false)),
                Command::Quit => return Ok(None),
                _ => {}
            }
        }
    }

    /// A failure is told, and the game goes on.
    fn save(&mut self, path: Option<PathBuf>) -> Result<()> {
        let path = &path.unwrap_or_else(unused_name);
        let mut output = Output { path, kind: OutputKind::Sgf(Purpose::Game), force: false };
        if let Err(OutputError::Taken(_)) = output.check() {
            self.console.say(format!("{} exists. Type yes to replace it.", path.display()))?;
            output.force = self.console.ask("yes or no")? == Command::Accept;
        }
        let engine = self.computer.as_ref().map(|computer| (computer.color, computer.level));
        let record = self.history.record(&self.game, self.outcome(), engine);
        match output.write(|out| sgf::write(out, &record, Purpose::Game)) {
            Ok(()) => self.console.say(format!("Saved {}.", path.display())),
            Err(error) => self.console.say(format!("Not saved: cannot write {}: {error}.", path.display())),
        }
    }
}
