//! A game as a file holds it: a tree of moves, with comments and properties.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::property::{self, Property};
use crate::{Color, Game, Point, Size, Stone};

/// A game with all its variations. Nothing in it has been before the referee.
///
/// What is known of the game as a whole is kept as SGF's properties, whichever format it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    size: Size,
    /// A flat list, so that no depth of variations can overflow the stack.
    nodes: Vec<Node>,
}

/// A node's place in its [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

/// A move, or a step with none, and what is said of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// Who moves, and where.
    pub play: Option<(Color, Move)>,
    /// The comment, or nothing.
    pub comment: String,
    /// All else: set-up stones, marks, labels, and on the root the facts of the game.
    pub properties: Vec<Property>,
    children: Vec<NodeId>,
}

/// A move as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// A stone on a point of the board.
    Stone(Point),
    /// The turn goes to the other side.
    Pass,
    /// A point that is not on the board, as it was written.
    OffBoard(Box<str>),
    /// Text that stands where a move should.
    Unreadable(Box<str>),
}

impl Move {
    /// The point in a column and a row that are counted from 0 at the top left. A file shows it as `written`.
    pub(super) fn from_top(size: Size, column: i64, row: i64, written: impl Display) -> Self {
        let within = |index: i64, side: usize| usize::try_from(index).ok().filter(|&index| index < side);
        match within(column, size.width()).zip(within(row, size.height())) {
            Some((x, row)) => Self::Stone(Point::at(x, size.height() - 1 - row)),
            None => Self::OffBoard(written.to_string().into()),
        }
    }

    /// A label such as `h8`.
    pub(super) fn from_label(label: &str) -> Self {
        label.parse().map_or_else(|_| Self::Unreadable(label.into()), Self::Stone)
    }
}

/// A label such as `h8`, or `pass`, or what the file has.
impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::OffBoard(text) | Self::Unreadable(text) => text.fmt(f),
        }
    }
}

impl Node {
    /// A node that holds only a move.
    pub fn playing(color: Color, next: Move) -> Self {
        Self { play: Some((color, next)), ..Self::default() }
    }

    /// The ways in which the game goes on. The first is the main line.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Its first property of this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }
}

impl Record {
    /// The node before the first move.
    pub const ROOT: NodeId = NodeId(0);

    /// An empty board, with no rule and no moves.
    pub fn new(size: Size) -> Self {
        Self { size, nodes: vec![Node::default()] }
    }

    /// The rule, the set-up stones and the moves of `game`.
    pub fn of_game(game: &Game) -> Self {
        let mut start = game.clone();
        while start.undo().is_some() {}
        let mut record = Self::new(game.size());
        record.set_rule(game.rule());
        let root = &mut record[Self::ROOT].properties;
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            let stones = start.stones().filter(|&(_, stone)| stone == Stone::Live(color));
            let values: Vec<_> = stones.map(|(point, _)| property::coordinates(game.size(), point)).collect();
            root.extend((!values.is_empty()).then(|| Property { name: name.into(), values }));
        }
        if start.stones().next().is_some() || start.to_move() == Color::White {
            root.push(Property::new("PL", property::letter(start.to_move())));
        }
        record.add_line(Self::ROOT, start.to_move(), game.moves().iter().copied().map(Move::Stone));
        record
    }

    /// A game of these moves from the empty board, Black first.
    pub(super) fn of_moves(size: Size, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut record = Self::new(size);
        record.add_line(Self::ROOT, Color::Black, moves);
        record
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The root, and each first child in turn.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(Self::ROOT)
    }

    /// `first`, and each first child in turn.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&id| self[id].children.first().copied())
    }

    /// Adds `node` as the last variation after `parent`.
    pub fn add(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        if let Some((_, next)) = &mut node.play
            && let Move::Stone(point) = *next
            && !self.size.contains(point)
        {
            *next = Move::OffBoard(point.to_string().into());
        }
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node { children: Vec::new(), ..node });
        self[parent].children.push(id);
        id
    }

    /// Adds moves of alternate colours as the last variation after `parent`, and returns the node on which it ends.
    pub fn add_line(&mut self, parent: NodeId, first: Color, moves: impl IntoIterator<Item = Move>) -> NodeId {
        let colors = [first, !first].into_iter().cycle();
        colors.zip(moves).fold(parent, |last, (color, next)| self.add(last, Node::playing(color, next)))
    }

    /// Takes a variation out of the tree.
    pub fn remove(&mut self, parent: NodeId, child: NodeId) {
        self[parent].children.retain(|&other| other != child);
    }

    /// The variation after `parent` that starts with this move.
    pub fn find(&self, parent: NodeId, play: &(Color, Move)) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|&child| self[child].play.as_ref() == Some(play))
    }

    /// Makes these moves the whole of the main line after `parent`. What was there stays, as variations.
    pub fn continue_with(&mut self, mut parent: NodeId, first: Color, moves: impl IntoIterator<Item = Move>) {
        for play in [first, !first].into_iter().cycle().zip(moves) {
            let child = self.find(parent, &play).unwrap_or_else(|| self.add(parent, Node::playing(play.0, play.1)));
            self.promote(parent, child);
            parent = child;
        }
        if self.line_from(parent).skip(1).any(|later| self[later].play.is_some()) {
            let end = self.add(parent, Node::default());
            self.promote(parent, end);
        }
    }

    fn promote(&mut self, parent: NodeId, child: NodeId) {
        self[parent].children.sort_by_key(|&other| other != child);
    }

    /// The size of an SGF game is known only once its nodes have been read.
    pub(super) fn resize(&mut self, size: Size) -> &mut [Node] {
        self.size = size;
        &mut self.nodes
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
