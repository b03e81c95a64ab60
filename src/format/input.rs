//! Which format an input is in.

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use super::error::{ReadError, Result, require};
use super::{Encoding, MAX_GAMES, ReadOptions, Record, c5, list, piskvork, playok, renjunet, renlib, sgf, text, yixin};

/// The limit on a file that is read whole, which is any but RenjuNet's.
const MAX_MIB: u32 = 64;

/// The games of an input, in order. One that is damaged leaves the others whole.
pub type Records<'a> = Box<dyn Iterator<Item = Result<Record>> + 'a>;

/// Reads games in any of the formats, gzipped or not.
pub fn read<'a>(input: impl Read + 'a, options: ReadOptions) -> Result<Records<'a>> {
    const GZIP: [u8; 2] = [0x1f, 0x8b];
    let (head, input) = peek(input)?;
    if head.starts_with(&GZIP) && !has_extension(options, "pos") {
        let name = options.name.and_then(Path::file_stem).filter(|_| has_extension(options, "gz")).map(Path::new);
        return read_plain(MultiGzDecoder::new(input), ReadOptions { name: name.or(options.name), ..options });
    }
    read_plain(input, options)
}

/// As [`read`], for text that was typed or pasted.
pub fn read_text<'a>(text: &'a str, options: ReadOptions) -> Result<Records<'a>> {
    read(text.as_bytes(), ReadOptions { encoding: Some(UTF_8), ..options })
}

fn read_plain<'a>(input: impl Read + 'a, options: ReadOptions) -> Result<Records<'a>> {
    let (head, input) = peek(input)?;
    let head = text::decode(&head, options.encoding.unwrap_or(UTF_8));
    let rif_encoding = renjunet::is_start(&head)
        .then(|| options.encoding.or_else(|| renjunet::declared_encoding(&head)).unwrap_or(UTF_8));
    if let (Some(encoding), None) = (rif_encoding, options.max_mib) {
        return Ok(read_rif(input, encoding));
    }
    let (mut bytes, mib) = (Vec::new(), u64::from(options.max_mib.unwrap_or(MAX_MIB)));
    input.take((mib << 20) + 1).read_to_end(&mut bytes)?;
    require!(bytes.len() as u64 <= mib << 20, "the file is larger than the limit of {mib} MiB");
    if let Some(encoding) = rif_encoding {
        return Ok(read_rif(Cursor::new(bytes), encoding));
    }
    let records = read_whole(&bytes, options)?;
    require!(!records.is_empty(), "it holds no game");
    Ok(Box::new(records.into_iter()))
}

fn read_rif<'a>(input: impl Read + 'a, encoding: &'static Encoding) -> Records<'a> {
    Box::new(renjunet::RenjuNetGames::new(text::decode_stream(input, encoding)))
}

fn read_whole(bytes: &[u8], options: ReadOptions) -> Result<Vec<Result<Record>>> {
    if renlib::is_start(bytes) || has_extension(options, "lib") {
        return Ok(vec![renlib::read(bytes, options)]);
    }
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(options.encoding);
    let text = text::decode(bytes, known.unwrap_or_else(|| text::detect(bytes)));
    let first = text::lines(&text).next().map_or("", |(_, line)| line);
    let is = |extension| has_extension(options, extension);
    // Yixin's binary files share their extension with lists of openings.
    if is("pos") && !list::is_likely(&text) {
        return Ok(vec![yixin::pos(bytes)]);
    }
    // Old programs pad a file, or mark its end.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    match known {
        _ if piskvork::is_header(first) => limited(piskvork::psq(text)),
        _ if is("rec") => Ok(vec![piskvork::rec(text, options)]),
        // Each game of an SGF file may name an encoding of its own.
        None if sgf::is_in(text) => limited(sgf::read(bytes, None, options)),
        Some(_) if sgf::is_in(text) => limited(sgf::read(text.as_bytes(), Some(UTF_8), options)),
        _ if text.contains('\0') => Err(ReadError::invalid("not text, and not a binary format that can be read")),
        _ if is("psq") || text::lines(text).any(|(_, line)| piskvork::is_header(line)) => limited(piskvork::psq(text)),
        _ if c5::is_in(text) => limited(c5::read(text, options)),
        _ if playok::is_in(text) => limited(playok::read(text, options)),
        _ if is("sav") || yixin::is_sav(text) => Ok(vec![yixin::sav(text)]),
        _ => limited(list::read(text, options, is("pos"))?.into_iter()),
    }
}

fn limited(records: impl Iterator<Item = Result<Record>>) -> Result<Vec<Result<Record>>> {
    let records: Vec<_> = records.take(MAX_GAMES + 1).collect();
    require!(records.len() <= MAX_GAMES, "the file has more than the limit of {MAX_GAMES} games");
    Ok(records)
}

/// The first bytes, and the whole input.
fn peek(mut input: impl Read) -> Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(1024).read_to_end(&mut head)?;
    // A terminal would be waited on again after its end.
    let rest = input.take(if head.len() < 1024 { 0 } else { u64::MAX });
    Ok((head.clone(), Cursor::new(head).chain(rest)))
}

fn has_extension(options: ReadOptions, extension: &str) -> bool {
    options.name.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
