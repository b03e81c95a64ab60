//! The day's puzzles, one after another.

use anyhow::Result;

use super::command::Typed;
use super::console::Console;
use crate::cli::words::labels;
use pentad::play::View;
use pentad::puzzle::{Judgement, Puzzle, Series, Solving};

const HELP: &str = "Type a move such as f6, or undo, hint, skip, help or quit. Black is X and White is O.";

enum PuzzleEnd {
    Solved,
    Skipped,
    Quit,
}

pub fn pose_all(series: Series, console: &mut Console) -> Result<()> {
    console.say(HELP)?;
    let mut solved = 0;
    for (number, puzzle) in (1..=Series::DAILY).zip(series.puzzles()) {
        match pose(&puzzle?, number, console)? {
            PuzzleEnd::Solved => solved += 1,
            PuzzleEnd::Skipped => {}
            PuzzleEnd::Quit => break,
        }
    }
    console.say(format!("You solved {solved} of {}.", Series::DAILY))
}

fn pose(puzzle: &Puzzle, number: usize, console: &mut Console) -> Result<PuzzleEnd> {
    let (mut solving, mover) = (Solving::new(puzzle.clone()), puzzle.game.to_move());
    let task = format!("Puzzle {number} of {}: {mover} to move and win in {}", Series::DAILY, puzzle.win_in);
    show(&solving, console, &task)?;
    loop {
        match console.ask(&mover.to_string())? {
            Typed::Move(point) => match solving.play(point) {
                Ok(Judgement::Solved) => {
                    return show(&solving, console, &format!("Solved: {mover} wins")).map(|()| PuzzleEnd::Solved);
                }
                Ok(Judgement::Right(reply)) => {
                    show(&solving, console, &format!("Right. {} plays {reply}. {mover} to move", !mover))?
                }
                Ok(Judgement::Wrong(_)) => try_again(console, format!("{point} does not win in time"))?,
                Err(why) => try_again(console, why.to_string())?,
            },
            Typed::Undo => {
                solving.restart();
                show(&solving, console, &task)?;
            }
            Typed::Hint => solving.hint().map_or(Ok(()), |point| console.hint(&point.into()))?,
            Typed::Resign => {
                console.say(format!("The solution is {}.", labels(&puzzle.solution, " ")))?;
                return Ok(PuzzleEnd::Skipped);
            }
            Typed::Quit => return Ok(PuzzleEnd::Quit),
            Typed::Nothing => {}
            Typed::Mistyped(line) => console.mistyped(&line)?,
            Typed::Help | Typed::Draw | Typed::Accept | Typed::Decline | Typed::Save(_) => console.say(HELP)?,
        }
    }
}

fn show(solving: &Solving, console: &mut Console, caption: &str) -> Result<()> {
    console.show(solving.game(), &View::new(solving.game()), caption)
}

fn try_again(console: &mut Console, cause: String) -> Result<()> {
    console.refuse(&cause, format!("{cause}. Try again."))
}
