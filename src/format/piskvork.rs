//! The files of Piskvork and of Gomocup's judge: psq, and the older rec.

use super::error::{ReadError, Result, require};
use super::replay::EMPTY_AT_DRAW;
use super::text::lines;
use super::{Move, ReadOptions, Record};
use crate::{Color, Outcome, Size};

const HEADER: &str = "piskvorky";
const USUAL_SIDE: usize = 20;

/// An engine may be called Piskvorky too, so the size must follow.
pub fn is_header(line: &str) -> bool {
    line.split_at_checked(HEADER.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(HEADER)
            && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && rest.contains(['x', 'X'])
    })
}

/// Each game runs from its header to the next. Text before the first is skipped.
pub fn psq(text: &str) -> impl Iterator<Item = Result<Record>> {
    let first = lines(text).position(|(_, line)| is_header(line)).unwrap_or(0);
    let mut lines = lines(text).skip(first).peekable();
    std::iter::from_fn(move || {
        let (number, header) = lines.next()?;
        let rest: Vec<&str> = std::iter::from_fn(|| Some(lines.next_if(|(_, line)| !is_header(line))?.1)).collect();
        Some(psq_game(header, &rest).map_err(|error| error.at(format_args!("line {number}"))))
    })
}

/// A header and the moves. Then, each only perhaps: two names, a code, and the judge's `result,league`.
fn psq_game(first: &str, lines: &[&str]) -> Result<Record> {
    let (size, first_named) = header(first)?;
    let (body, verdict) = split_at_code(lines);
    let names = body.iter().rev().take(2).take_while(|line| !is_move(line)).count();
    let (moves, names) = body.split_at(body.len() - names);

    let mut record = game(size, moves, 1, names, first_named);
    if let Some((result, league)) = verdict.and_then(|verdict| verdict.split_once(',')) {
        record.set_info("RU", league);
        // The result is not a colour, and the board tells of a full one, so all that it adds is the judge's early draw.
        if result.trim() == "0" && moves.len() + EMPTY_AT_DRAW == size.area() {
            record.set_result(Some(Outcome::Draw));
        }
    }
    Ok(record)
}

/// Two names, the moves, and perhaps a code.
pub fn rec(text: &str, options: ReadOptions) -> Result<Record> {
    let lines: Vec<&str> = lines(text).map(|(_, line)| line).collect();
    let (names, rest) = lines.split_at(lines.iter().take(2).take_while(|line| !is_move(line)).count());
    let (moves, _) = split_at_code(rest);
    require!(moves.first().is_some_and(|line| is_move(line)), "expected two names, and then moves such as 10,10,0");
    Ok(game(options.size.unwrap_or(Size::square(USUAL_SIDE)?), moves, 0, names, Color::Black))
}

/// The size, and the colour of the player who is named first.
fn header(line: &str) -> Result<(Size, Color)> {
    let parse = || {
        let mut fields = is_header(line).then(|| line[HEADER.len()..].split(',').map(str::trim))?;
        let (width, height) = fields.next()?.split_once(['x', 'X'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?, fields.nth(1) == Some("1")))
    };
    let (width, height, second_starts) =
        parse().ok_or_else(|| ReadError::invalid("expected a header such as \"Piskvorky 20x20, 0:0, 0\""))?;
    Ok((Size::new(width, height)?, if second_starts { Color::White } else { Color::Black }))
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
fn game(size: Size, moves: &[&str], origin: i64, names: &[&str], first_named: Color) -> Record {
    let field = |line: &str, index| line.split(',').nth(index)?.trim().parse::<i32>().ok().map(i64::from);
    let parse = |&line: &&str| match (field(line, 0), field(line, 1)) {
        (Some(x), Some(y)) => Move::from_top(size, x - origin, y - origin, format_args!("{x},{y}")),
        _ => Move::Unreadable(line.into()),
    };
    let mut record = Record::of_moves(size, moves.iter().map(parse));
    if let [first, second] = *names {
        record.set_player(first_named, first);
        record.set_player(!first_named, second);
    }
    record.set_imposed_moves(dealt(&moves.iter().map(|line| field(line, 2).unwrap_or(0)).collect::<Vec<_>>()));
    record
}

/// The stones of a dealt opening took no time, though Piskvork may charge a little to the first.
fn dealt(times: &[i64]) -> usize {
    /// If a longer game has no times after the first, its file keeps none.
    const LONGEST_ALONE: usize = 10;
    let Some((&first, later)) = times.split_first() else { return 0 };
    match later.iter().position(|&time| time != 0) {
        Some(instant) if first == 0 || instant >= 2 => 1 + instant,
        None if first != 0 && (3..=LONGEST_ALONE).contains(&times.len()) => times.len(),
        _ => 0,
    }
}
