//! The records of playok.com: tags, and then numbered turns.
//!
//! The tags and the result name seats. `Black` is whoever opened, and under Swap2 may have ended with the white stones.

use super::error::{ReadError, Result, excerpt, require};
use super::list::result;
use super::text::lines;
use super::{Move, ReadOptions, Record};
use crate::{Color, Outcome, Point, Rule, Size};

/// The site's gomoku is won by exactly five.
pub const RULE: Rule = Rule::Standard;

/// Whether the text has tags, or turns in which a player chooses a colour.
pub fn is_in(text: &str) -> bool {
    let start: Vec<&str> = turns(text).take(7).collect();
    let chooses = |index: usize| start.get(index).copied().and_then(choice).is_some();
    (chooses(3) || chooses(6)) && start[..3].iter().all(|turn| turn.parse::<Point>().is_ok())
        || lines(text).any(|(_, line)| tag(line).is_some())
}

pub fn read(text: &str, options: ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let first = lines(text).position(|(_, line)| tag(line).is_some()).unwrap_or(0);
    let mut lines = lines(text).skip(first).peekable();
    std::iter::from_fn(move || {
        let &(number, _) = lines.peek()?;
        let tags: Vec<_> = std::iter::from_fn(|| tag(lines.next_if(|(_, line)| tag(line).is_some())?.1)).collect();
        let body = std::iter::from_fn(|| Some(lines.next_if(|(_, line)| tag(line).is_none())?.1));
        let turns: Vec<_> = body.flat_map(turns).collect();
        Some(game(&tags, &turns, options).map_err(|error| error.at(format_args!("the game on line {number}"))))
    })
}

/// `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(char::is_whitespace)?;
    let quotes = ['"', '“', '”'];
    Some((name, value.trim().strip_prefix(quotes)?.strip_suffix(quotes)?))
}

/// The words, without the numbers of the turns.
fn turns(text: &str) -> impl Iterator<Item = &str> {
    let unnumbered = text.split_whitespace().map(|word| match word.split_once('.') {
        Some((number, turn)) if number.parse::<u16>().is_ok() => turn,
        _ => word,
    });
    unnumbered.filter(|turn| !turn.is_empty())
}

fn choice(turn: &str) -> Option<Color> {
    Color::BOTH.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(turn))
}

fn game(tags: &[(&str, &str)], turns: &[&str], options: ReadOptions) -> Result<Record> {
    let tag = |name: &str| {
        let value = tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value);
        value.filter(|value| !matches!(*value, "?" | "-")).unwrap_or_default()
    };
    let (kind, side) = tag("GameType").split_once(',').unwrap_or((tag("GameType"), ""));
    let size = side.trim().parse().map_or(Ok(options.size.unwrap_or(Size::STANDARD)), Size::square)?;
    let end = turns.iter().position(|&turn| turn == "*" || result(turn).is_some()).unwrap_or(turns.len());
    let (turns, after) = turns.split_at(end);
    require!(
        !after.iter().any(|word| word.parse::<Point>().is_ok()),
        "moves follow its result, with no tags to begin another game"
    );
    let seating = Seating::new(turns, kind == "61")?;

    let mut record = Record::of_moves(size, seating.moves);
    match kind {
        "60" | "61" => record.set_rule(options.rule.unwrap_or(RULE)),
        "" if seating.placed > 0 => record.set_rule(options.rule.unwrap_or(RULE)),
        "" => record.set_info("RU", tag("Rule")),
        _ => record.set_info("RU", &format!("PlayOK game type {kind}")),
    }
    record.set_imposed_moves(seating.placed);
    let color = |seat: Color| if seat == Color::Black { seating.opener } else { !seating.opener };
    for seat in Color::BOTH {
        record.set_player(color(seat), tag(&seat.to_string()));
        record.set_info(if color(seat) == Color::Black { "BR" } else { "WR" }, tag(&format!("{seat}Elo")));
    }
    record.set_result(result(tag("Result")).or_else(|| result(after.first()?)).map(|result| match result {
        Outcome::Win(seat) => Outcome::Win(color(seat)),
        Outcome::Draw => Outcome::Draw,
    }));
    let date = tag("Date").replace('.', "-");
    for (name, text) in
        [("EV", tag("Event")), ("PC", tag("Site")), ("DT", &date), ("RO", tag("Round")), ("TM", tag("TimeControl"))]
    {
        record.set_info(name, text);
    }
    Ok(record)
}

/// The turns of a game, with the choice of colours taken out.
struct Seating {
    moves: Vec<Move>,
    /// The colour that the first seat played.
    opener: Color,
    /// The stones that were placed before the choice.
    placed: usize,
}

impl Seating {
    fn new(turns: &[&str], is_swap2: bool) -> Result<Self> {
        let chosen = turns.iter().enumerate().find_map(|(index, turn)| Some((index, choice(turn)?)));
        let (opening, play) = match chosen {
            Some((index, _)) => (&turns[..index], &turns[index + 1..]),
            None if is_swap2 && turns.len() <= 6 => (turns, [].as_slice()),
            None => ([].as_slice(), turns),
        };
        // The turns alternate between the seats, so `--` fills those in which nothing is done. Later it is a pass.
        let stones: Vec<Move> =
            opening.iter().filter(|&&turn| turn != "--").map(|turn| Move::from_label(turn)).collect();
        if let Some((index, _)) = chosen.filter(|_| !matches!(stones.len(), 3 | 5)) {
            return Err(ReadError::invalid(format!(
                "{:?} chooses a colour after {} stones",
                excerpt(turns[index]),
                stones.len()
            )));
        }
        let play =
            if matches!(chosen, Some((_, Color::White))) { play.strip_prefix(&["--"]).unwrap_or(play) } else { play };
        let later = play.iter().map(|&turn| if turn == "--" { Move::Pass } else { Move::from_label(turn) });
        Ok(Self {
            // The first seat chooses after five stones, and the second after three.
            opener: chosen.map_or(Color::Black, |(_, color)| if stones.len() == 5 { color } else { !color }),
            placed: stones.len(),
            moves: stones.into_iter().chain(later).collect(),
        })
    }
}
