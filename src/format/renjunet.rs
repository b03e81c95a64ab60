//! RenjuNet's database, the `.rif` file: tables in XML, and then the games, which are read as they come.

use std::collections::HashMap;
use std::io::{BufReader, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::error::{ReadError, Result, require};
use super::{Encoding, Move, Record, text};
use crate::{Color, Outcome, Point, Rule, Size};

/// A gzipped file can be of any size, so what is held of it has limits.
const MAX_ELEMENT_KIB: u64 = 1024;
const MAX_TABLES_MIB: usize = 64;
/// For an extract that lacks the table of rules.
const RULES: [(&str, &str); 5] =
    [("1", "RIF"), ("5", "Yamaguchi"), ("17", "Super Sakata"), ("24", "Soosyrv-8"), ("25", "Taraguchi-10")];

pub fn is_start(text: &str) -> bool {
    ["<?xml", "<database", "<games", "<game "].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn declared_encoding(start: &str) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_str(start.trim_start()).read_event() else { return None };
    text::declared(declaration.encoding()?.ok()?.as_bytes())
}

/// The attributes of an element.
#[derive(Default)]
struct GameRow(Vec<(String, String)>);

impl GameRow {
    /// What cannot be read is left out, as a name in a table must not cost all the games.
    fn new(element: &BytesStart) -> Self {
        let mut attributes = element.attributes();
        let readable = attributes.with_checks(false).map_while(|attribute| attribute.ok()).map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
            (attribute.key.0.to_owned(), value.trim().to_owned())
        });
        Self(readable.collect())
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }
}

pub struct RenjuNetGames<R> {
    reader: Reader<Take<BufReader<R>>>,
    /// The rows that games refer to, by their element and their id.
    tables: HashMap<(&'static str, String), GameRow>,
    table_bytes: usize,
    /// The elements that have begun and not ended.
    depth: usize,
    games: usize,
    is_over: bool,
}

impl<R: Read> RenjuNetGames<R> {
    pub fn new(input: R) -> Self {
        let mut reader = Reader::from_reader(BufReader::new(input).take(0));
        let config = reader.config_mut();
        (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
        Self { reader, tables: HashMap::new(), table_bytes: 0, depth: 0, games: 0, is_over: false }
    }

    fn next_game(&mut self) -> Result<Option<Record>> {
        loop {
            self.reader.get_mut().set_limit(MAX_ELEMENT_KIB << 10);
            match self.event()? {
                Event::Start(element) if element.name().0 == "game" => {
                    return self.game(&GameRow::new(&element)).map(Some);
                }
                Event::Start(element) => self.note(&element)?,
                Event::Eof => {
                    require!(self.games > 0, "it is XML, and holds no game of RenjuNet's");
                    return Ok(None);
                }
                _ => {}
            }
        }
    }

    fn event(&mut self) -> Result<Event<'static>> {
        let event = self.reader.read_event_into(&mut Vec::new()).map(Event::into_owned);
        require!(self.reader.get_ref().limit() > 0, "an element is larger than the limit of {MAX_ELEMENT_KIB} KiB");
        let event =
            event.map_err(|error| ReadError::invalid(format!("damaged after {} games: {error}", self.games)))?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof => require!(self.depth == 0, "the file is cut off after {} games", self.games),
            _ => {}
        }
        require!(self.depth <= 16, "its elements are nested deeper than RenjuNet's");
        Ok(event)
    }

    fn note(&mut self, element: &BytesStart) -> Result<()> {
        if let Some(table) =
            ["rule", "opening", "player", "tournament"].into_iter().find(|&name| name == element.name().0)
        {
            self.table_bytes += element.len();
            require!(
                self.table_bytes <= MAX_TABLES_MIB << 20,
                "its tables are larger than the limit of {MAX_TABLES_MIB} MiB"
            );
            let row = GameRow::new(element);
            self.tables.insert((table, row.get("id").into()), row);
        }
        Ok(())
    }

    /// Reads on to the end of the game.
    fn game(&mut self, game: &GameRow) -> Result<Record> {
        let (depth, mut is_moves, mut moves, mut info) = (self.depth, false, String::new(), String::new());
        while self.depth >= depth {
            let event = self.event()?;
            let text = if is_moves { &mut moves } else { &mut info };
            match event {
                Event::Start(element) => is_moves = element.name().0 == "move",
                Event::End(_) => is_moves = false,
                Event::Text(part) => *text += &part.xml10_content(),
                Event::CData(part) => *text += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    let written = format!("&{};", name.xml10_content());
                    *text += escape::unescape(&written).as_deref().unwrap_or(&written);
                }
                _ => {}
            }
        }
        self.games += 1;
        let mut record = Record::of_moves(Size::STANDARD, moves.split_whitespace().map(parse_move));
        record[Record::ROOT].comment = info.trim().into();
        self.describe(&mut record, game);
        Ok(record)
    }

    fn describe(&self, record: &mut Record, game: &GameRow) {
        let look_up =
            |table, key, name| self.tables.get(&(table, game.get(key).into())).map_or("", |row| row.get(name));
        for (color, key) in [(Color::Black, "black"), (Color::White, "white")] {
            record.set_player(
                color,
                &format!("{} {}", look_up("player", key, "name"), look_up("player", key, "surname")),
            );
        }
        record.set_result(match game.get("bresult").parse::<f32>() {
            Ok(1.0) => Some(Outcome::Win(Color::Black)),
            Ok(0.5) => Some(Outcome::Draw),
            Ok(0.0) => Some(Outcome::Win(Color::White)),
            _ => None,
        });
        let offers = Point::parse_each(game.get("alt")).flatten().map(|point| point.to_string()).collect::<Vec<_>>();
        let offers = if offers.is_empty() { String::new() } else { format!("Other fifth moves: {}", offers.join(" ")) };
        for (name, text) in [
            ("GN", game.get("id")),
            ("EV", look_up("tournament", "tournament", "name")),
            ("DT", look_up("tournament", "tournament", "start")),
            ("RO", game.get("round")),
            ("ON", look_up("opening", "opening", "name")),
            ("GC", &offers),
            ("RU", look_up("rule", "rule", "name")),
        ] {
            record.set_info(name, text);
        }
        let usual = RULES.iter().find(|(id, _)| *id == game.get("rule"));
        match (look_up("rule", "rule", "category"), usual) {
            ("1", _) => record.set_rule(Rule::Renju),
            ("2", _) => record.set_rule(Rule::Standard),
            _ if !record.info("RU").is_empty() => {}
            (_, Some((_, name))) => record.set_info("RU", name),
            _ if game.get("rule").is_empty() => record.set_rule(Rule::Renju),
            _ => record.set_info("RU", &format!("RenjuNet rule {}", game.get("rule"))),
        }
        // Each renju rule in the table is an opening rule, whatever its name.
        if look_up("rule", "rule", "category") == "1" {
            record.set_imposed_moves(5);
        }
    }
}

fn parse_move(word: &str) -> Move {
    if matches!(word, "-" | "--") || word.eq_ignore_ascii_case("pass") { Move::Pass } else { Move::from_label(word) }
}

impl<R: Read> Iterator for RenjuNetGames<R> {
    type Item = Result<Record>;

    /// Nothing after damage to the XML can be trusted, so an error is the last item.
    fn next(&mut self) -> Option<Result<Record>> {
        let next = (!self.is_over).then(|| self.next_game())?.transpose();
        self.is_over = !matches!(next, Some(Ok(_)));
        next
    }
}
