//! The main lines of an SGF file, as games.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use sgf_parse::SgfNode;
use sgf_parse::go::{self, Move, Prop};

use super::main_lines::{MainLine, main_lines};
use crate::format::{Assumed, Fault, Replay};
use crate::{Color, Outcome, Point, Size, Stone};

/// `encoding` overrides those that the games declare.
pub fn read(bytes: &[u8], encoding: Option<&'static Encoding>, assumed: Assumed) -> Result<Vec<Result<Replay>>> {
    let read = |(number, main): (usize, MainLine)| {
        game(&main, encoding, assumed).with_context(|| format!("game {number}, which starts on line {}", main.line))
    };
    Ok((1..).zip(main_lines(bytes)?).map(read).collect())
}

fn game(main: &MainLine, encoding: Option<&'static Encoding>, assumed: Assumed) -> Result<Replay> {
    ensure!(main.is_closed, "the file ends before the game's closing bracket");
    // Programs disagree on `GM`. Under an empty root every game is parsed as Go, whose points are ours.
    let roots = go::parse(&format!("(;{})", main.nodes(encoding))).context("not valid SGF")?;
    let properties: Vec<&Prop> = roots.iter().flat_map(SgfNode::main_variation).flat_map(in_playing_order).collect();

    let (mut rule, mut size) = (assumed.rule, assumed.size.unwrap_or(Size::USUAL));
    for property in &properties {
        match property {
            Prop::RU(name) => rule = assumed.rule_or(&name.text),
            Prop::SZ((width, height)) => size = Size::new((*width).into(), (*height).into())?,
            _ => {}
        }
    }
    let mut replay = Replay::new(rule, size);
    for property in properties {
        if replay.fault.is_none() {
            apply(&mut replay, property)?;
        }
    }
    Ok(replay.finish())
}

/// The properties of a node may come in any order, but its comment is on its move.
fn in_playing_order(node: &SgfNode<Prop>) -> Vec<&Prop> {
    let mut properties: Vec<&Prop> = node.properties().collect();
    properties.sort_by_key(|property| match property {
        Prop::PL(_) => 1,
        Prop::B(_) | Prop::W(_) => 2,
        Prop::C(_) => 3,
        _ => 0,
    });
    properties
}

fn apply(replay: &mut Replay, property: &Prop) -> Result<()> {
    let record = &mut replay.record;
    let played = record.game.moves().len();
    match property {
        Prop::PB(name) => record.black = name.text.trim().replace(['\r', '\n'], " "),
        Prop::PW(name) => record.white = name.text.trim().replace(['\r', '\n'], " "),
        Prop::RE(result) => record.result = outcome(&result.text),
        Prop::C(comment) => {
            let text = comment.text.lines().flat_map(|line| line.trim_end().split('\r')).collect::<Vec<_>>().join("\n");
            record.comments.entry(played).and_modify(|earlier| earlier.push('\n')).or_default().push_str(&text);
        }
        Prop::B(next) => play(replay, Color::Black, *next),
        Prop::W(next) => play(replay, Color::White, *next),
        Prop::AB(_) | Prop::AW(_) | Prop::AE(_) if played > 0 => replay.play(Err(Fault::SetUp)),
        Prop::AB(points) => set_up(replay, Color::Black, points).context("in AB")?,
        Prop::AW(points) => set_up(replay, Color::White, points).context("in AW")?,
        Prop::PL(sgf_parse::Color::Black) if played == 0 => record.game.set_to_move(Color::Black),
        Prop::PL(sgf_parse::Color::White) if played == 0 => record.game.set_to_move(Color::White),
        Prop::Invalid(name, values) => {
            let written = format!("{name}[{}]", values.join("]["));
            match name.as_str() {
                "B" | "W" => replay.play(Err(Fault::Unreadable(written))),
                "SZ" | "AB" | "AW" if !values.concat().is_empty() => bail!("cannot read {written:?}"),
                _ => {}
            }
        }
        _ => {}
    }
    Ok(())
}

fn play(replay: &mut Replay, color: Color, next: Move) {
    /// `tt`, where that is off the board.
    const OLD_PASS: go::Point = go::Point { x: 19, y: 19 };
    let game = &mut replay.record.game;
    if game.moves().is_empty() {
        game.set_to_move(color);
    }
    let is_in_turn = game.to_move() == color;
    replay.play(match next {
        Move::Pass => Err(Fault::Pass),
        Move::Move(OLD_PASS) if point(replay, OLD_PASS).is_err() => Err(Fault::Pass),
        Move::Move(_) if !is_in_turn => Err(Fault::OutOfTurn(color)),
        Move::Move(at) => point(replay, at),
    });
}

/// Until the file says otherwise, White moves if Black has more stones.
fn set_up(replay: &mut Replay, color: Color, points: &HashSet<go::Point>) -> Result<()> {
    for &at in points {
        let point = point(replay, at)?;
        replay.record.game.place(point, Stone::Live(color))?;
    }
    let game = &mut replay.record.game;
    let black = game.stones().filter(|&(_, stone)| stone == Stone::Live(Color::Black)).count();
    game.set_to_move(if 2 * black > game.stones().count() { Color::White } else { Color::Black });
    Ok(())
}

fn point(replay: &Replay, at: go::Point) -> Result<Point, Fault> {
    // Capitals stand for lines that no board of ours has, so they can only mean the small letters.
    let indices = [at.x, at.y].map(|index| index % 26);
    let [column, row] = indices.map(|index| char::from(b'a' + index));
    replay.point(indices[0].into(), indices[1].into(), format_args!("[{column}{row}]"))
}

fn outcome(result: &str) -> Option<Outcome> {
    match result.trim().to_lowercase().split('+').next()? {
        "b" => Some(Outcome::Win(Color::Black)),
        "w" => Some(Outcome::Win(Color::White)),
        "0" | "draw" => Some(Outcome::Draw),
        _ => None,
    }
}
