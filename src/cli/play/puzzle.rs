//! The day's puzzles, one after another.

use anyhow::Result;

use super::command::Command;
use super::console::Console;
use crate::Game;
use crate::cli::words::labels;
use crate::study::puzzles::{Puzzle, Series, Verdict};

const HELP: &str = "Type a move such as f6, or undo, hint, skip, help or quit. Black is X and White is O.";

enum Ending {
    Solved,
    Skipped,
    Quit,
}

pub fn pose_all(series: Series, console: &mut Console) -> Result<()> {
    console.say(HELP)?;
    let mut solved = 0;
    for (number, puzzle) in (1..=Series::DAILY).zip(series.puzzles()) {
        match pose(&puzzle?, number, console)? {
            Ending::Solved => solved += 1,
            Ending::Skipped => {}
            Ending::Quit => break,
        }
    }
    console.say(format!("You solved {solved} of {}.", Series::DAILY))
}

fn pose(puzzle: &Puzzle, number: usize, console: &mut Console) -> Result<Ending> {
    let (mut game, mover) = (puzzle.game.clone(), puzzle.game.to_move());
    let task = format!("Puzzle {number} of {}: {mover} to move and win in {}", Series::DAILY, puzzle.win_in);
    console.show(&game, None, &task)?;
    loop {
        match console.ask(&mover.to_string())? {
            Command::Move(point) => match puzzle.judge(&game, point) {
                Ok(Verdict::Solved) => {
                    game.play(point)?;
                    console.show(&game, game.outcome(), &format!("Solved: {mover} wins"))?;
                    return Ok(Ending::Solved);
                }
                Ok(Verdict::Right(reply)) => {
                    game.play(point).and_then(|()| game.play(reply))?;
                    console.show(&game, None, &format!("Right. {} plays {reply}. {mover} to move", !mover))?;
                }
                Ok(Verdict::Wrong) => console.say(format!("{point} does not win in time. Try again."))?,
                Err(why) => console.say(format!("{why}. Try again."))?,
            },
            Command::Undo => {
                game = puzzle.game.clone();
                console.show(&game, None, &task)?;
            }
            Command::Hint => console.say(hint(puzzle, &game))?,
            Command::Resign => {
                console.say(format!("The solution is {}.", labels(&puzzle.solution).join(" ")))?;
                return Ok(Ending::Skipped);
            }
            Command::Quit => return Ok(Ending::Quit),
            Command::Nothing => {}
            Command::Mistyped(line) => console.mistyped(&line)?,
            Command::Help | Command::Draw | Command::Accept | Command::Decline | Command::Save(_) => {
                console.say(HELP)?
            }
        }
    }
}

fn hint(puzzle: &Puzzle, game: &Game) -> String {
    let is_right = |&point: &_| puzzle.judge(game, point).is_ok_and(|verdict| verdict != Verdict::Wrong);
    game.size().points().find(is_right).map_or(HELP.into(), |point| format!("Hint: {point}"))
}
