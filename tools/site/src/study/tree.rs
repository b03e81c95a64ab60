//! A game tree, a line through it, and a place on that line.

use pentad::format::{Move, Node, NodeId, Record, Replay};
use pentad::{Color, Game, Point};

use crate::limits;
use crate::refusal::{Result, require};

/// Of a line. The library plays no more.
const MOVES: usize = 2_000;
/// After one move. The largest board has fewer points.
const VARIATIONS: usize = 500;

#[derive(Clone)]
pub struct Tree {
    record: Record,
    /// Which variation the line takes at each ply. Where this ends, it takes the first.
    path: Vec<usize>,
    nodes: Vec<NodeId>,
    /// The line alone, before the referee.
    line: Replay,
    ply: usize,
}

impl Tree {
    pub fn new(record: Record, path: Vec<usize>) -> Result<Self> {
        check_size(&record)?;
        let (nodes, line) = follow(&record, &path)?;
        Ok(Self { record, path, nodes, line, ply: 0 })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn path(&self) -> &[usize] {
        &self.path
    }

    pub fn line(&self) -> &Replay {
        &self.line
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn game(&self) -> Game {
        self.line.positions().nth(self.ply).unwrap_or_else(|| self.line.end.clone())
    }

    /// The moves that may follow the first `ply` of the line.
    pub fn variations(&self, ply: usize) -> Vec<&(Color, Move)> {
        let mut moves = self.nodes.iter().filter(|&&id| self.record[id].play.is_some());
        let after = ply.checked_sub(1).and_then(|index| moves.nth(index)).unwrap_or(&Record::ROOT);
        branches(&self.record, *after).iter().filter_map(|branch| self.record[*branch.last()?].play.as_ref()).collect()
    }

    pub fn go(&mut self, ply: usize) {
        self.ply = ply.min(self.line.turns.len());
    }

    /// Steps into one of [`Tree::variations`].
    pub fn branch(&mut self, index: usize) -> Result<()> {
        require(index < self.variations(self.ply).len(), "there is no such variation")?;
        if self.path.get(self.ply).copied().unwrap_or(0) != index {
            self.path.resize(self.ply, 0);
            self.path.push(index);
        }
        (self.nodes, self.line) = follow(&self.record, &self.path)?;
        self.go(self.ply + 1);
        Ok(())
    }

    /// Steps to a move, which becomes a variation if it is none.
    pub fn play(&mut self, point: Point) -> Result<()> {
        let game = self.game();
        game.after(point)?;
        let play = (game.to_move(), Move::Stone(point));
        if !self.variations(self.ply).contains(&&play) {
            check_size(&self.record)?;
            self.record.add(self.here(), Node::playing(play.0, play.1.clone()));
        }
        self.branch(self.variations(self.ply).iter().position(|&other| *other == play).unwrap_or(VARIATIONS))
    }

    /// Adds all that follows `from` in another tree. What is there already stays.
    pub fn graft(&mut self, other: &Record, from: NodeId) -> Result<()> {
        let (mut record, mut due) = (self.record.clone(), vec![(from, self.here())]);
        while let Some((theirs, ours)) = due.pop() {
            for &child in other[theirs].children() {
                let known = other[child].play.as_ref().and_then(|play| record.find(ours, play));
                due.push((child, known.unwrap_or_else(|| record.add(ours, other[child].clone()))));
            }
        }
        *self = Self { ply: self.ply, ..Self::new(record, self.path.clone())? };
        Ok(())
    }

    /// The node that a new move goes under.
    fn here(&self) -> NodeId {
        let copy = self.line.node_after(self.ply);
        self.line.record.main_line().zip(&self.nodes).find(|&(id, _)| id == copy).map_or(Record::ROOT, |(_, &id)| id)
    }
}

fn follow(record: &Record, path: &[usize]) -> Result<(Vec<NodeId>, Replay)> {
    let mut nodes = vec![Record::ROOT];
    for index in path.iter().copied().chain(std::iter::repeat(0)).take(MOVES) {
        let last = nodes[nodes.len() - 1];
        let Some(branch) = branches(record, last).into_iter().nth(index) else {
            nodes.extend(record.line_from(last).skip(1).take_while(|&id| record[id].play.is_none()));
            break;
        };
        nodes.extend(branch);
    }
    let mut line = Record::new(record.size());
    line[Record::ROOT].properties.clone_from(&record[Record::ROOT].properties);
    line[Record::ROOT].comment.clone_from(&record[Record::ROOT].comment);
    nodes[1..].iter().fold(Record::ROOT, |parent, &id| line.add(parent, record[id].clone()));
    Ok((nodes, Replay::new(line, None)?))
}

/// Each way from a node to a next move, through any nodes that have none.
fn branches(record: &Record, from: NodeId) -> Vec<Vec<NodeId>> {
    let below = |depth, id: NodeId| record[id].children().iter().rev().map(move |&child| (depth, child));
    let (mut found, mut way, mut due) = (Vec::new(), Vec::new(), Vec::from_iter(below(0, from)));
    while let Some((depth, id)) = due.pop().filter(|_| found.len() < VARIATIONS) {
        way.truncate(depth);
        way.push(id);
        match record[id].play {
            Some(_) => found.push(way.clone()),
            None => due.extend(below(depth + 1, id)),
        }
    }
    found
}

fn check_size(record: &Record) -> Result<()> {
    let (mut count, mut due) = (0, vec![Record::ROOT]);
    while let Some(id) = due.pop() {
        count += 1;
        due.extend(record[id].children());
    }
    require(count < limits::TREE_NODES, format_args!("a tree has fewer than {} nodes here", limits::TREE_NODES))
}
