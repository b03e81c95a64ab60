//! A record's main line, played before the referee as far as it is legal.

use super::error::{Result, excerpt, require};
use super::{Move, Node, NodeId, Record, sgf};
use crate::{Color, Game, IllegalMove, Outcome, Point, Rule, Size, Stone};

/// Passes could make a game of any length.
const MAX_MOVES: usize = 2_000;
/// Gomocup draws a game when this few points are left.
pub(super) const EMPTY_AT_DRAW: usize = 25;

/// A game as far as it could be played.
#[derive(Clone, Debug)]
pub struct Replay {
    /// All that was read, with the rule that it was played under.
    pub record: Record,
    /// The position before the first move.
    pub start: Game,
    /// The legal moves.
    pub turns: Vec<Turn>,
    /// The position after them.
    pub end: Game,
    /// What stopped it at the next move.
    pub bad_move: Option<BadMove>,
    /// The last node that was reached.
    last: NodeId,
}

/// A legal move of the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who moved.
    pub color: Color,
    /// `None` for a pass.
    pub point: Option<Point>,
    /// Where the record has it.
    pub node: NodeId,
    parent: NodeId,
}

/// Why a move of a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadMove {
    /// The referee refuses it.
    #[error("{}", match .1 { IllegalMove::GameOver => format!("{} comes after the end", .0), why => why.to_string() })]
    Illegal(Point, IllegalMove),
    /// Its point, as it was written, is not on the board.
    #[error("{0} is off the board")]
    OffBoard(String),
    /// This text stands in its place.
    #[error("{0:?} is not a move")]
    Unreadable(String),
    /// The same colour moves twice, with no pass between.
    #[error("{0} moves out of turn")]
    OutOfTurn(Color),
    /// The position is changed by hand.
    #[error("stones are added or removed in mid-game")]
    SetUp,
}

impl Replay {
    /// Plays the main line. `rule` is for a record that names none that we know.
    pub fn new(record: Record, rule: Option<Rule>) -> Result<Self> {
        let rules = record.rules(rule)?;
        let mut replay = Self::under(record, rules[0])?;
        for &other in &rules[1..] {
            // Play that goes on after the end shows that the rule was another.
            if let Some(BadMove::Illegal(_, IllegalMove::GameOver)) = replay.bad_move {
                let further = Self::under(replay.record.clone(), other)?;
                if further.turns.len() > replay.turns.len() {
                    replay = further;
                }
            }
        }
        replay.record.set_rule(replay.start.rule());
        Ok(replay)
    }

    /// The position before each move, and after the last.
    pub fn positions(&self) -> impl Iterator<Item = Game> {
        let after = self.turns.iter().scan(self.start.clone(), |game, turn| {
            make(game, turn.point).ok()?;
            Some(game.clone())
        });
        std::iter::once(self.start.clone()).chain(after)
    }

    /// Stops after `ply` moves, if there are as many. The record stays whole.
    pub fn truncate(&mut self, ply: usize) {
        let end = self.positions().nth(ply);
        if let Some(end) = end {
            (self.last, self.end, self.bad_move) = (self.node_after(ply), end, None);
            self.turns.truncate(ply);
        }
    }

    /// The same, with every move so far taken for an imposed opening.
    #[must_use]
    pub fn all_imposed(mut self) -> Self {
        self.record.set_imposed_moves(self.turns.len());
        self
    }

    /// Whether the main line has no more moves.
    pub fn is_whole(&self) -> bool {
        self.record.line_from(self.last).skip(1).all(|id| self.record[id].play.is_none())
    }

    /// The node whose children are the moves that may follow the first `ply`.
    pub fn node_after(&self, ply: usize) -> NodeId {
        self.turns.get(ply).map_or(self.last, |turn| turn.parent)
    }

    /// What is said of move number `ply`, or at 0 of the game, on its own node and on those with no move that follow it.
    pub fn comment(&self, ply: usize) -> Option<String> {
        let first = ply.checked_sub(1).map_or(Some(Record::ROOT), |index| Some(self.turns.get(index)?.node))?;
        let nodes = self.record.line_from(first).take_while(|&id| id == first || self.record[id].play.is_none());
        let lines: Vec<_> = nodes.flat_map(|id| self.record[id].comment.lines()).map(str::trim_end).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn under(record: Record, rule: Rule) -> Result<Self> {
        let line: Vec<NodeId> = record.main_line().collect();
        let moves = line.iter().filter(|&&id| record[id].play.is_some()).count();
        require!(moves <= MAX_MOVES, "the game is longer than the limit of {MAX_MOVES} moves");
        let first = line.iter().position(|&id| record[id].play.is_some()).unwrap_or(line.len());
        let mut start = set_up(&record, rule, line.iter().take(first + 1).map(|&id| &record[id]))?;
        start.set_max_moves(record.info(Record::DRAW_AT).parse().ok());

        let mut replay =
            Self { end: start.clone(), start, turns: Vec::new(), bad_move: None, last: Record::ROOT, record };
        replay.bad_move = line.into_iter().try_for_each(|id| replay.visit(id)).err();
        // Gomocup's files say that a game was drawn, and not that it had a limit.
        let (stones, area) = (replay.end.stones().count(), replay.end.size().area());
        let is_at_limit = area >= Size::STANDARD.area() && stones + EMPTY_AT_DRAW == area;
        if is_at_limit && replay.bad_move.is_none() && replay.record.result() == Some(Outcome::Draw) {
            replay.start.set_max_moves(Some(stones));
            replay.end.set_max_moves(Some(stones));
        }
        Ok(replay)
    }

    fn visit(&mut self, id: NodeId) -> std::result::Result<(), BadMove> {
        let (node, game) = (&self.record[id], &mut self.end);
        if !self.turns.is_empty() {
            let changes = |edit: Result<(Point, Option<Stone>)>| !edit.is_ok_and(|(at, stone)| game.stone(at) == stone);
            if sgf::edits(game.size(), node).any(changes) {
                return Err(BadMove::SetUp);
            }
        }
        if let Some((color, next)) = &node.play {
            let point = match next {
                // Some programs close a finished game with passes.
                Move::Pass if game.outcome().is_some() => return Ok(()),
                _ if *color != game.to_move() => return Err(BadMove::OutOfTurn(*color)),
                Move::Stone(point) => Some(*point),
                Move::Pass => None,
                Move::OffBoard(text) => return Err(BadMove::OffBoard(excerpt(text).into())),
                Move::Unreadable(text) => return Err(BadMove::Unreadable(excerpt(text).into())),
            };
            make(game, point)?;
            self.turns.push(Turn { color: *color, point, node: id, parent: self.last });
        }
        self.last = id;
        Ok(())
    }
}

/// Plays a stone or a pass. [`Game::moves`] start afresh after a pass.
fn make(game: &mut Game, point: Option<Point>) -> std::result::Result<(), BadMove> {
    match point {
        Some(point) => game.play(point).map_err(|why| BadMove::Illegal(point, why))?,
        None => game.set_to_move(!game.to_move()),
    }
    Ok(())
}

/// The position that `nodes` set up.
fn set_up<'a>(record: &Record, rule: Rule, nodes: impl Iterator<Item = &'a Node>) -> Result<Game> {
    let (mut points, mut to_move) = ([[None; Size::MAX]; Size::MAX], None);
    for node in nodes {
        for edit in sgf::edits(record.size(), node) {
            let (point, stone) = edit?;
            points[point.y()][point.x()] = stone;
        }
        to_move = node.play.as_ref().map(|&(color, _)| color).or_else(|| sgf::to_move(node)).or(to_move);
    }
    let mut game = Game::set_up(rule, record.size(), |point| points[point.y()][point.x()]);
    game.set_to_move(to_move.unwrap_or(game.usual_mover()));
    Ok(game)
}
