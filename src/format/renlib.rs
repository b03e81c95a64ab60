//! RenLib's libraries: a tree on 15x15, with comments, and texts on the points of its moves.

use super::error::{ReadError, Result, require};
use super::{Appraisal, Encoding, Move, MoveResult, Node, NodeId, ReadOptions, Record, text};
use crate::eval::Evaluation;
use crate::{Color, Point, Rule, Size};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const MAX_NODES: usize = 10_000_000;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
const HAS_BOARD_TEXT: [u8; 2] = [0, 1];
/// Parts a comment's title from its body.
const AFTER_TITLE: char = '\u{8}';

pub(super) fn is_start(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A node whose texts are still bytes, as all of them together show their encoding.
struct RawNode<'a> {
    place: u8,
    flags: u8,
    old_comment: &'a [u8],
    comment: &'a [u8],
    board_text: &'a [u8],
}

pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Result<Record> {
    let nodes = raw_nodes(bytes)?;
    let encoding = options
        .encoding
        .unwrap_or_else(|| text::detect_in_pieces(nodes.iter().flat_map(|node| [node.comment, node.board_text])));
    let mut record = Record::new(Size::STANDARD);
    record.set_rule(options.rule.unwrap_or(Rule::Renju));
    // The node to go on under, and who moves there.
    let (mut due, mut next) = (Vec::new(), Some((Record::ROOT, Color::Black)));
    for (index, node) in nodes.iter().enumerate() {
        let (parent, color) = next.ok_or_else(|| ReadError::invalid("the library goes on after its last line"))?;
        let point = point(node.place)?;
        let (mark, appraisal) = parse_board_text(&text::decode_part(node.board_text, encoding));
        let reached = match point {
            _ if node.flags & IS_NO_MOVE != 0 || index == 0 && point.is_none() => (parent, color),
            point => (record.add(parent, Node::playing(color, point.map_or(Move::Pass, Move::Stone))), !color),
        };
        point.filter(|_| !mark.is_empty()).into_iter().for_each(|point| record.add_mark(parent, point, &mark));
        if reached.0 != parent {
            appraisal.put_in(&mut record[reached.0]);
        }
        let comment = old_comment(node.old_comment) + &text::decode_part(node.comment, encoding);
        let (comment, known) =
            (comment.replace("\r\n", "\n").replace(AFTER_TITLE, "\n"), &mut record[reached.0].comment);
        *known = format!("{known}\n{}", comment.trim()).trim().into();
        due.extend((node.flags & HAS_SIBLING != 0).then_some((parent, color)));
        next = if node.flags & IS_LEAF != 0 { due.pop() } else { Some(reached) };
    }
    require!(next.is_none() || nodes.len() <= 1, "the library is cut off after {} nodes", nodes.len());
    Ok(record)
}

fn raw_nodes(bytes: &[u8]) -> Result<Vec<RawNode<'_>>> {
    let cut_off = || ReadError::invalid("the library is cut off");
    // The oldest have no header.
    let body = if is_start(bytes) { bytes.get(HEADER_BYTES..).ok_or_else(cut_off)? } else { bytes };
    if let Some(&[major, minor]) = bytes.get(MAGIC.len()..MAGIC.len() + 2).filter(|_| is_start(bytes)) {
        require!(
            (major, minor) <= (3, 4),
            "the library has version {major}.{minor}, and 3.4 is the last that is known"
        );
    }
    let (mut nodes, mut rest) = (Vec::new(), body);
    while !rest.is_empty() {
        require!(nodes.len() < MAX_NODES, "the library has more than the limit of {MAX_NODES} nodes");
        nodes.push(raw_node(&mut rest).ok_or_else(cut_off)?);
    }
    Ok(nodes)
}

fn raw_node<'a>(rest: &mut &'a [u8]) -> Option<RawNode<'a>> {
    let &[place, flags] = rest.split_off(..2)? else { return None };
    let has_board_text = flags & HAS_EXTENSION != 0 && rest.split_off(..2)?[1] & HAS_BOARD_TEXT[1] != 0;
    let mut text = |is_there: bool, is_last: fn(&u8) -> bool| {
        let length = if is_there { rest.iter().position(is_last)? + 1 } else { 0 };
        let text = &rest.split_off(..length.next_multiple_of(2))?[..length];
        Some(text.strip_suffix(&[0]).unwrap_or(text))
    };
    let old_comment = text(flags & HAS_OLD_COMMENT != 0, |byte| !byte.is_ascii())?;
    let comment = text(flags & HAS_COMMENT != 0, |&byte| byte == 0)?;
    Some(RawNode { place, flags, old_comment, comment, board_text: text(has_board_text, |&byte| byte == 0)? })
}

fn point(place: u8) -> Result<Option<Point>> {
    let (row, column) = (usize::from(place / 16), usize::from(place % 16));
    require!(place == 0 || column > 0 && row < 15, "the library is damaged: {place:02x} is not a point");
    Ok((place != 0).then(|| Point::at(column - 1, 14 - row)))
}

/// Seven bits a letter, in the Swedish variant of ASCII.
fn old_comment(bytes: &[u8]) -> String {
    let swedish = |letter| "{}|[]\\".find(letter).and_then(|index| "äåöÄÅÖ".chars().nth(index)).unwrap_or(letter);
    bytes.iter().map(|byte| swedish(char::from(byte & 0x7f))).collect()
}

/// The mark, and what the text says of the move: `a` wins and `c` loses, `W7` and `L8` end in so many plies, `v12` scores.
fn parse_board_text(text: &str) -> (String, Appraisal) {
    let text = text.trim();
    let stem = text.strip_suffix('*').unwrap_or(text.trim_end_matches(|c: char| c.is_ascii_digit()));
    let plies = text[stem.len()..].parse::<u32>().ok();
    let result = |letter: char, parity, ending: fn(u32) -> Evaluation| {
        let mark = stem.strip_suffix(letter).filter(|_| stem != text)?;
        let known = plies.filter(|plies| plies % 2 == parity).map(|plies| Appraisal::of(ending(plies), 0));
        Some((mark.into(), known.unwrap_or(Appraisal::labelled(letter.to_ascii_lowercase() as u8))))
    };
    // Analysts number such moves, as `a2`. A word is only a mark.
    let lettered = match text.split(|c: char| !c.is_alphabetic()).next() {
        Some("a") => Appraisal::labelled(b'w'),
        Some("c") => Appraisal::labelled(b'l'),
        _ => Appraisal::default(),
    };
    let scored = |points: i32| (String::new(), Appraisal::of(Evaluation::Estimate(points), 0));
    match (text, stem, plies.and_then(|number| i32::try_from(number).ok())) {
        (_, "v", Some(points)) => scored(points),
        (_, "m", Some(points)) => scored(-points),
        _ => result('W', 1, Evaluation::WinIn)
            .or_else(|| result('L', 0, Evaluation::LossIn))
            .unwrap_or((text.into(), lettered)),
    }
}

fn board_text(mark: &str, appraisal: Appraisal) -> String {
    match (appraisal.result(), appraisal.score()) {
        _ if parse_board_text(mark) == (mark.into(), appraisal) => mark.into(),
        (Some(MoveResult::Win | MoveResult::Loss), _) => format!("{mark}{}", appraisal.to_string().to_uppercase()),
        (_, Some(points)) if mark.is_empty() => format!("{}{}", if points < 0 { 'm' } else { 'v' }, points.abs()),
        _ => mark.into(),
    }
}

/// A node with its point and its mark. A pass has no point, and a mark on a point with no move has no node.
type Child = (Option<NodeId>, Option<Point>, String);

impl Record {
    /// The bytes of a RenLib library with its moves, comments and marks. RenLib reads its machine's `encoding` alone.
    pub fn to_renlib(&self, encoding: &'static Encoding) -> Result<Vec<u8>> {
        require!(self.size() == Size::STANDARD, "a RenLib library is on 15x15, and this is on {}", self.size());
        let mut bytes = [MAGIC, &[3, 4], &[0xff; 10]].concat();
        // Each child, and whether a sibling follows it.
        let mut due = vec![(Some(Self::ROOT), None, String::new(), false)];
        while let Some((id, point, mark, has_sibling)) = due.pop() {
            let below = id.map_or(Ok(Vec::new()), |id| self.renlib_children(id))?;
            let node = id.map(|id| &self[id]);
            let comment = node.map_or("", |node| &node.comment).replacen('\n', &AFTER_TITLE.to_string(), 1);
            let board_text =
                board_text(&mark, node.filter(|_| point.is_some()).and_then(Appraisal::in_node).unwrap_or_default());
            let flags = [
                (has_sibling, HAS_SIBLING),
                (below.is_empty(), IS_LEAF),
                (!comment.is_empty(), HAS_COMMENT),
                (id.is_none(), IS_NO_MOVE),
                (!board_text.is_empty(), HAS_EXTENSION),
            ];
            bytes.push(point.map_or(0, |point: Point| (16 * (14 - point.y()) + point.x() + 1) as u8));
            bytes.push(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum());
            bytes.extend(HAS_BOARD_TEXT.into_iter().filter(|_| !board_text.is_empty()));
            for text in [comment.replace('\n', "\r\n"), board_text].into_iter().filter(|text| !text.is_empty()) {
                let text = text.replace('\0', "");
                let (encoded, _, is_lossy) = encoding.encode(&text);
                require!(!is_lossy, "{} has no letters for {:?}", encoding.name(), super::error::excerpt(&text));
                bytes.extend(encoded.iter().chain(&[0, 0][encoded.len() % 2..]));
            }
            let last = below.len().saturating_sub(1);
            due.extend(
                below.into_iter().enumerate().rev().map(|(nth, (id, point, mark))| (id, point, mark, nth < last)),
            );
        }
        Ok(bytes)
    }

    fn renlib_children(&self, id: NodeId) -> Result<Vec<Child>> {
        let (mut marks, mut children) = (self.marks(id), Vec::new());
        for &child in self[id].children() {
            let point = match self[child].play {
                Some((_, Move::Stone(point))) => Some(point),
                Some((_, Move::Pass)) => None,
                _ => return Err(ReadError::invalid("a RenLib library holds nothing but moves")),
            };
            let mark = marks.extract_if(.., |(at, _)| Some(*at) == point).next();
            children.push((Some(child), point, mark.map(|(_, mark)| mark).unwrap_or_default()));
        }
        children.extend(marks.into_iter().map(|(point, mark)| (None, Some(point), mark)));
        Ok(children)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_text_is_a_mark_and_a_verdict() {
        for (text, mark, label) in
            [("a", "a", "w*"), ("c10?", "c10?", "l*"), ("also", "also", ""), ("A1W7", "A1", "w7"), ("L*", "", "l*")]
        {
            let (found, appraisal) = parse_board_text(text);
            assert_eq!((found.as_str(), appraisal.to_string().as_str()), (mark, label));
            assert_eq!(board_text(mark, appraisal), text);
        }
    }
}
