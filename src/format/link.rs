//! Links to games. Nothing is fetched, so a link must carry its moves.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::error::{ReadError, Result, excerpt};
use super::{Move, ReadOptions, Record, playok, text};
use crate::{Point, Size};

/// What a link leads to.
pub enum Link {
    Game(Result<Record>),
    /// The link holds no moves, and this says how to get them.
    Elsewhere(String),
}

/// `None` if the word is no link.
pub fn read(word: &str, options: ReadOptions) -> Option<Link> {
    let word = word.trim_matches(['<', '>', '(', ')', '"', '\'', ',', '.']);
    let (has_scheme, address) = word.split_once("://").map_or((false, word), |(_, address)| (true, address));
    let (host, path) = address.split_once('/')?;
    let is_on = |site: &str| {
        host.to_ascii_lowercase().strip_suffix(site).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    };
    let path = percent_decode_str(path).decode_utf8_lossy();
    let id: String =
        path.chars().skip_while(|c| !c.is_ascii_digit()).take_while(char::is_ascii_digit).take(20).collect();
    let game = path.split(['?', '&', '#']).find_map(|field| field.strip_prefix("g=gm")).filter(|_| is_on("playok.com"));
    Some(match (game.and_then(|game| game.split_at_checked(1)), path.split_once('#')) {
        (Some(("+" | " ", labels)), _) => Link::Game(moves(labels, Size::STANDARD).map(|mut record| {
            record.set_rule(options.rule.unwrap_or(playok::RULE));
            record
        })),
        (Some((".", record)), _) => Link::Game(encoded_record(record, options)),
        (Some(_), _) => Link::Elsewhere(format!(
            "the link holds only the game's number: download https://www.playok.com/p/?g=gm{id}.txt and give that file"
        )),
        (_, Some((_, labels))) if is_on("gomocalc.com") && !labels.trim_matches('/').is_empty() => {
            Link::Game(moves(labels.split('?').next()?.trim_matches('/'), options.size.unwrap_or(Size::STANDARD)))
        }
        _ if is_on("renju.net") && path.contains("game") && !id.is_empty() => Link::Elsewhere(format!(
            "the link holds only the game's number: download the database from https://www.renju.net/game/download/xml/, \
             and give that file with --id {id}"
        )),
        _ if has_scheme || is_on("gomocalc.com") || is_on("playok.com") => {
            Link::Elsewhere("the link holds no moves that can be read: download the game and give that file".into())
        }
        _ => return None,
    })
}

fn moves(labels: &str, size: Size) -> Result<Record> {
    let points = Point::parse_list(&labels.replace(['+', '_', '-'], " "));
    let points =
        points.map_err(|_| ReadError::invalid(format!("{:?} in the link is not a list of moves", excerpt(labels))))?;
    Ok(Record::of_moves(size, points.into_iter().map(Move::Stone)))
}

fn encoded_record(encoded: &str, options: ReadOptions) -> Result<Record> {
    let damaged = || ReadError::invalid("the record in the link is damaged or cut short");
    let bytes = STANDARD_PAD_INDIFFERENT.decode(encoded.replace('-', "+").replace('_', "/")).map_err(|_| damaged())?;
    let text = text::decode(&bytes, options.encoding.unwrap_or_else(|| text::detect(&bytes)));
    playok::read(&text, options).next().ok_or_else(damaged)?
}
