//! Lines of moves with nothing between them: whether they are one game or several.

use std::collections::HashSet;

use super::line::{ListLine, Token};
use crate::format::error::{ReadError, Result};
use crate::format::{Move, Record};
use crate::{Color, Game, Rule, Size, Stone};

/// The lines of each game in a passage.
pub fn part(passage: &[ListLine]) -> Vec<Result<&[ListLine]>> {
    if is_one_game(passage) {
        return vec![Ok(passage)];
    }
    let paragraphs = passage.chunk_by(|_, next| !next.follows_gap);
    let games = paragraphs.flat_map(|lines| match lines {
        _ if is_one_game(lines) => vec![Ok(lines)],
        [first, .., last] if lines.iter().all(|line| line.tokens.is_ok()) && could_be_one_game(lines) => {
            vec![Err(ReadError::invalid(format!(
                "it is unclear whether lines {} to {} are one game or several: number the moves, or put an empty line between games",
                first.number, last.number
            )))]
        }
        _ => lines.chunks(1).map(Ok).collect(),
    });
    games.collect()
}

pub fn is_numbered(lines: &[ListLine]) -> bool {
    lines.iter().flat_map(ListLine::tokens).any(|token| matches!(token, Token::Number(_)))
}

/// Whether the lines are numbered, or written down the page, or need each other to reach the end of a game.
fn is_one_game(lines: &[ListLine]) -> bool {
    let has_result = || matches!(lines.last().and_then(|line| line.tokens().last()), Some(Token::End(_)));
    let is_whole = || lines.iter().all(|line| line.tokens.is_ok()) && could_be_one_game(lines);
    lines.len() == 1
        || is_numbered(lines)
        || lines.iter().all(|line| line.moves().count() <= 2)
        || is_whole() && (has_result() || ends_in_five(lines))
}

/// Whether no point comes twice, and the first line is not a won game by itself.
fn could_be_one_game(lines: &[ListLine]) -> bool {
    let mut seen = HashSet::new();
    lines.iter().flat_map(ListLine::moves).flatten().all(|point| seen.insert(point)) && !ends_in_five(&lines[..1])
}

/// Whether the last move makes five in a row or more. No point may come twice.
fn ends_in_five(lines: &[ListLine]) -> bool {
    let (mut board, mut run) = (Game::new(Rule::Freestyle, Size::LARGEST), 0);
    for (next, color) in lines.iter().flat_map(ListLine::moves).zip(Color::BOTH.into_iter().cycle()) {
        board.set_to_move(color);
        run = next
            .filter(|&point| board.place(point, Stone::Live(color)).is_ok())
            .map_or(0, |point| board.longest_run(point));
    }
    run >= 5
}

/// Checks the numbers and the colours against the moves, which shows up a move that was left out.
pub fn game(lines: &[ListLine], title: &str, size: Size) -> Result<Record> {
    let (mut moves, mut result, mut last_number) = (Vec::new(), None, 0);
    for ListLine { number, tokens, .. } in lines {
        let error = |before: usize, cause| ReadError::invalid(format!("line {number}, move {}: {cause}", before + 1));
        let tokens = tokens
            .as_ref()
            .map_err(|(before, word)| error(moves.len() + before, format!("{word:?} is not a point")))?;
        for &token in tokens {
            match token {
                Token::Move(point) => moves.push(point.map_or(Move::Pass, Move::Stone)),
                Token::Number(given) if !fits(given, moves.len(), last_number) => {
                    return Err(error(
                        moves.len(),
                        format!("\"{given}\" is not a point, or the number of this move or pair"),
                    ));
                }
                Token::Color(color) if color != Color::BOTH[moves.len() % 2] => {
                    return Err(error(moves.len(), format!("{color} moves out of turn")));
                }
                Token::End(stated) => result = stated,
                Token::Number(given) => last_number = given,
                Token::Color(_) => {}
            }
        }
    }
    let mut record = Record::of_moves(size, moves);
    record.set_info("GN", title);
    record.set_result(result);
    Ok(record)
}

/// Whether a number is that of the next move or of its pair. Before White's move a pair's is only repeated: `2... j9`.
fn fits(number: usize, moves: usize, last_number: usize) -> bool {
    number == moves + 1 || number == moves / 2 + 1 && (moves.is_multiple_of(2) || number == last_number)
}
