//! One line of a move list, as people type it.

use crate::format::error::excerpt;
use crate::{Color, Outcome, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// `None` is a pass.
    Move(Option<Point>),
    /// The number of the next move, or of the next pair.
    Number(usize),
    /// The colour of the next move.
    Color(Color),
    /// The end of the game, with its result if that is given.
    End(Option<Outcome>),
}

/// A line of moves, or the word that spoils it and the moves before that.
pub struct ListLine {
    pub number: usize,
    /// An empty line comes before it.
    pub follows_gap: bool,
    pub tokens: Result<Vec<Token>, (usize, String)>,
}

impl ListLine {
    pub fn tokens(&self) -> &[Token] {
        self.tokens.as_deref().unwrap_or_default()
    }

    pub fn moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.tokens().iter().filter_map(|token| if let Token::Move(point) = token { Some(*point) } else { None })
    }

    pub fn first_number(&self) -> Option<usize> {
        self.tokens().first().and_then(|token| if let Token::Number(number) = token { Some(*number) } else { None })
    }
}

/// What may stand between moves, or around their numbers, and means nothing.
const PUNCTUATION: &str = ",;:._-/|()[]#!?>=–—…→，；、。：）（";

/// A closing result in figures.
pub fn result(word: &str) -> Option<Outcome> {
    match word.replace(['–', '—', ':'], "-").as_str() {
        "1-0" => Some(Outcome::Win(Color::Black)),
        "0-1" => Some(Outcome::Win(Color::White)),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "0,5-0,5" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The line's tokens, or the first word that is none, after so many moves.
pub fn tokens(line: &str) -> Result<Vec<Token>, (usize, String)> {
    let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
    let (words, end) = split_ending(&words);
    let mut tokens = Vec::new();
    for word in words {
        read_word(word, &mut tokens).map_err(|bad| {
            (tokens.iter().filter(|token| matches!(token, Token::Move(_))).count(), excerpt(bad).to_owned())
        })?;
    }
    tokens.extend(end);
    Ok(tokens)
}

/// Whether a line that cannot be read was meant as moves, and is no title or remark.
pub fn is_meant_as_moves(line: &str) -> bool {
    let (mut moves, mut words) = (0, 0);
    for word in line.split(|c: char| !c.is_alphanumeric()) {
        match word.find(|c: char| c.is_ascii_digit()) {
            Some(0) => {}
            Some(1 | 2) => moves += word.split(char::is_alphabetic).filter(|row| !row.is_empty()).count(),
            _ => words += usize::from(word.len() > 2),
        }
    }
    moves >= 3 || moves > words
}

/// A title and the moves on its line, as in `Game 1: h8 i9`.
pub fn split_label(line: &str) -> Option<(&str, &str)> {
    let (label, moves) = line.split_once([':', '：'])?;
    let count = tokens(moves).ok()?.iter().filter(|token| matches!(token, Token::Move(_))).count();
    (count >= 2 && tokens(label).is_err() && !is_meant_as_moves(label)).then_some((label, moves))
}

/// Takes a result off the end, in figures or in words, or in both.
fn split_ending(words: &[String]) -> (&[String], Option<Token>) {
    let bare: Vec<&str> =
        words.iter().rev().take(3).rev().map(|word| word.trim_matches(['(', ')', '.', ',', '!', ';'])).collect();
    let (length, outcome) = match bare[..] {
        [.., first, "-" | "–" | ":", second] if result(&format!("{first}-{second}")).is_some() => {
            (3, result(&format!("{first}-{second}")))
        }
        [.., last] if result(last).is_some() => (1, result(last)),
        [.., "draw" | "drawn"] => (1, Some(Outcome::Draw)),
        [.., side, "wins" | "won" | "win"] if color(side).is_some() => (2, color(side).map(Outcome::Win)),
        [.., side, "resigns" | "resigned"] if color(side).is_some() => (2, color(side).map(|side| Outcome::Win(!side))),
        [.., "*" | "resign" | "resigns" | "resigned"] => (1, None),
        [.., last] if last.starts_with("b+") || last.starts_with("w+") => (1, color(&last[..1]).map(Outcome::Win)),
        _ => return (words, None),
    };
    let before = &words[..words.len() - length];
    // As in `White resigns 1-0`. The window keeps the recursion short.
    let window = before.len().saturating_sub(3);
    match split_ending(&before[window..]) {
        (kept, Some(Token::End(earlier))) => (&before[..window + kept.len()], Some(Token::End(outcome.or(earlier)))),
        _ => (before.strip_suffix(&["result:".to_owned()]).unwrap_or(before), Some(Token::End(outcome))),
    }
}

fn color(word: &str) -> Option<Color> {
    match word {
        "b" | "black" => Some(Color::Black),
        "w" | "white" => Some(Color::White),
        _ => None,
    }
}

fn read_word<'a>(word: &'a str, tokens: &mut Vec<Token>) -> Result<(), &'a str> {
    if word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_end_matches([',', ';']) == "--" {
        tokens.extend(word.split('.').next().and_then(|number| number.parse().ok()).map(Token::Number));
        tokens.push(Token::Move(None));
        return Ok(());
    }
    for mut rest in word.split(|c| PUNCTUATION.contains(c)) {
        while !rest.is_empty() {
            let letters = rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len());
            let end = rest[letters..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |digits| letters + digits);
            let (piece, after) = rest.split_at(end);
            tokens.push(match (piece, color(piece)) {
                ("pass", _) => Token::Move(None),
                (_, Some(color)) => Token::Color(color),
                _ if letters == 0 => Token::Number(piece.parse().map_err(|_| piece)?),
                _ => Token::Move(Some(piece.parse().map_err(|_| piece)?)),
            });
            rest = after;
        }
    }
    Ok(())
}
