//! The files of Piskvork and of Gomocup's judge: psq, and the older rec.

use anyhow::{Context, Result, ensure};

use super::input::lines;
use super::{Assumed, Fault, Replay};
use crate::Size;

const HEADER: &str = "piskvorky";
const USUAL_SIDE: usize = 20;

pub fn is_header(line: &str) -> bool {
    line.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

/// A header and the moves. Then, each only perhaps: two names, a code, and the judge's `result,league`.
pub fn psq(text: &str, assumed: Assumed) -> Result<Replay> {
    let mut lines = lines(text);
    let (number, first) = lines.next().context("the file is empty")?;
    let (size, second_player_starts) = header(first).with_context(|| format!("line {number}"))?;
    let lines: Vec<&str> = lines.map(|(_, line)| line).collect();
    let (body, verdict) = split_at_code(&lines);
    let names = body.iter().rev().take(2).take_while(|line| !is_move(line)).count();
    let (moves, names) = body.split_at(body.len() - names);

    // The number before the league is not a colour, so it is left alone.
    let league = verdict.and_then(|verdict| verdict.split_once(',')).map_or("", |(_, league)| league);
    let mut replay = play(Replay::new(assumed.rule_or(league), size), moves, 1);
    if let [first, second] = *names {
        let (black, white) = if second_player_starts { (second, first) } else { (first, second) };
        (replay.record.black, replay.record.white) = (black.into(), white.into());
    }
    Ok(replay)
}

/// Two names, the moves, and perhaps a code.
pub fn rec(text: &str, assumed: Assumed) -> Result<Replay> {
    let lines: Vec<&str> = lines(text).map(|(_, line)| line).collect();
    let (names, rest) = lines.split_at(lines.iter().take(2).take_while(|line| !is_move(line)).count());
    let (moves, _) = split_at_code(rest);
    ensure!(moves.first().is_some_and(|line| is_move(line)), "expected two names, and then moves such as 10,10,0");

    let size = assumed.size.unwrap_or(Size::square(USUAL_SIDE)?);
    let mut replay = play(Replay::new(assumed.rule, size), moves, 0);
    if let [black, white] = *names {
        (replay.record.black, replay.record.white) = (black.into(), white.into());
    }
    Ok(replay)
}

/// The size, and whether the player who is named second moved first.
fn header(line: &str) -> Result<(Size, bool)> {
    let parse = || {
        let mut fields = is_header(line).then(|| line[HEADER.len()..].split(',').map(str::trim))?;
        let (width, height) = fields.next()?.split_once(['x', 'X'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?, fields.nth(1) == Some("1")))
    };
    let (width, height, second_starts) = parse().context("expected a header such as \"Piskvorky 20x20, 0:0, 0\"")?;
    Ok((Size::new(width, height)?, second_starts))
}

/// The lines before the code that says how the game ended, and the line after it.
fn split_at_code<'a>(lines: &'a [&'a str]) -> (&'a [&'a str], Option<&'a str>) {
    let code = lines.iter().rposition(|line| line.parse::<i32>().is_ok());
    code.map_or((lines, None), |code| (&lines[..code], lines.get(code + 1).copied()))
}

/// Whether the line is meant as a move and not as a name.
fn is_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(column, _)| column.trim().parse::<i64>().is_ok())
}

/// Moves are `column,row` and perhaps a time, counted from `origin`.
fn play(mut replay: Replay, moves: &[&str], origin: i64) -> Replay {
    for line in moves {
        let mut numbers = line.split(',').map(|number| number.trim().parse::<i32>().map(i64::from));
        replay.play(match (numbers.next(), numbers.next()) {
            (Some(Ok(x)), Some(Ok(y))) => replay.point(x - origin, y - origin, format_args!("{x},{y}")),
            _ => Err(Fault::Unreadable(line.to_string())),
        });
    }
    replay.finish()
}
