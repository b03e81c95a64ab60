//! The fast board: for every empty point, what a stone of either colour would make there.

mod cell;
mod class;
mod forbidden;
mod key;
mod lines;
mod occupancy;
mod pattern;
mod spot;
mod tactics;

pub use cell::{Cell, CellMap, CellSet, Direction, bits};
pub use class::LineClass;
pub use key::Key;
pub use lines::LineWindow;
pub use pattern::{Classes, Pattern, Patterns, Threat};
pub use spot::{Change, Spot};
pub use tactics::Win;

use crate::game::{Color, Game, Point, Rule, Size};
use lines::Lines;
use occupancy::Occupancy;
use pattern::RuleTables;
use spot::UndoRecord;

/// A position whose patterns, threats and key follow every move.
pub struct Board {
    rule: Rule,
    size: Size,
    tables: &'static RuleTables,
    to_move: Color,
    moves_left: usize,
    key: Key,
    lines: Lines,
    occupancy: Occupancy,
    spots: CellMap<Spot>,
    /// For each colour, the points of each threat. The sets of `Threat::None` mean nothing.
    threats: [[CellSet; Threat::ALL.len()]; 2],
    /// The first `ply` records are the moves made. The rest are kept for reuse.
    records: Vec<UndoRecord>,
    ply: usize,
    /// The game's last move and the one before it, which have no records.
    game_moves: [Option<Cell>; 2],
}

impl Board {
    /// The position of `game`, computed from nothing.
    pub fn new(game: &Game) -> Self {
        let mut board = Self {
            rule: game.rule(),
            size: game.size(),
            tables: RuleTables::of(game.rule()),
            to_move: game.to_move(),
            moves_left: game.moves_left(),
            key: Key::new(game),
            lines: Lines::new(game),
            occupancy: Occupancy::new(game),
            spots: CellMap::default(),
            threats: Default::default(),
            records: Vec::with_capacity(Size::MAX * Size::MAX),
            ply: 0,
            game_moves: [0, 1].map(|ago| game.moves().iter().nth_back(ago).map(|&point| point.into())),
        };
        for cell in board.empty_cells().iter() {
            let classes = board.read_classes(cell);
            board.spots[cell] = Spot { classes, patterns: board.tables.patterns(classes) };
            board.move_threats(cell, Patterns::default(), board.spots[cell].patterns);
        }
        board
    }

    /// The position as the referee holds it, with every stone set up.
    pub fn game(&self) -> Game {
        let stone = |point: Point| self.lines.stone(point.into());
        let mut game = Game::set_up(self.rule, self.size, stone);
        game.set_to_move(self.to_move);
        game.set_max_moves(Some(game.stones().count() + self.moves_left));
        game
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// How many more stones may be played before the game is drawn.
    pub fn moves_left(&self) -> usize {
        self.moves_left
    }

    /// The number of moves made since [`Board::new`].
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position's key.
    pub fn key(&self) -> Key {
        self.key
    }

    /// The key that a move on `cell` would lead to.
    pub fn key_after(&self, cell: Cell) -> Key {
        self.key.toggled(cell, self.to_move)
    }

    /// Whether `cell` is on the board, and holds no stone.
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.occupancy.is_empty(cell)
    }

    /// Every empty point.
    pub fn empty_cells(&self) -> CellSet {
        self.occupancy.empty_cells()
    }

    /// The empty points near a stone.
    pub fn near_cells(&self) -> CellSet {
        self.occupancy.near_cells()
    }

    /// The empty points that [`Board::near_cells`] leaves out.
    pub fn far_cells(&self) -> CellSet {
        self.occupancy.far_cells()
    }

    /// All that is known of `cell`.
    pub fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell]
    }

    /// What `cell` offers each colour.
    pub fn patterns(&self, cell: Cell) -> Patterns {
        self.spots[cell].patterns
    }

    /// What a stone of `color` on `cell` would make along one line.
    pub fn class(&self, cell: Cell, color: Color, direction: Direction) -> LineClass {
        self.spots[cell].classes.get(color, direction)
    }

    /// What a stone of `color` on `cell` would make along each line.
    pub fn classes(&self, cell: Cell, color: Color) -> [LineClass; 4] {
        Direction::ALL.map(|direction| self.class(cell, color, direction))
    }

    /// The points on each side of `cell` along one line.
    #[inline(always)]
    pub fn window(&self, cell: Cell, direction: Direction) -> LineWindow {
        self.lines.window(cell, direction)
    }

    /// The points where `color` would make `threat`, and nothing stronger.
    pub fn threats(&self, color: Color, threat: Threat) -> &CellSet {
        debug_assert_ne!(threat, Threat::None);
        &self.threats[color as usize][threat as usize]
    }

    /// The points that the move made at `ply` changed, its own first.
    pub fn changes(&self, ply: usize) -> &[Change] {
        let record = &self.records[ply];
        &record.changes[..record.len]
    }

    /// The move made `plies_ago`, where 1 is the last. Of the game that the board was made from, it knows the last two.
    pub fn earlier_move(&self, plies_ago: usize) -> Option<Cell> {
        match self.ply.checked_sub(plies_ago) {
            Some(ply) => Some(self.records[ply].changes[0].cell),
            None => *self.game_moves.get(plies_ago - self.ply - 1)?,
        }
    }

    /// Plays a stone of the side to move on an empty cell.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.lines.is_empty(cell));
        self.toggle_stone(cell);
        self.to_move = !self.to_move;
        self.moves_left -= 1;
        self.update_spots(cell);
        self.ply += 1;
        for change in bits(self.records[self.ply - 1].threat_changes) {
            let change = self.records[self.ply - 1].changes[change];
            self.move_threats(change.cell, change.before.patterns, change.after.patterns);
        }
    }

    /// Takes back the last move.
    pub fn unmake(&mut self) {
        self.ply -= 1;
        for change in bits(self.records[self.ply].threat_changes) {
            let change = self.records[self.ply].changes[change];
            self.move_threats(change.cell, change.after.patterns, change.before.patterns);
        }
        let record = &self.records[self.ply];
        for change in &record.changes[..record.len] {
            self.spots[change.cell] = change.before;
        }
        self.moves_left += 1;
        self.to_move = !self.to_move;
        self.toggle_stone(record.changes[0].cell);
    }

    /// Gives the turn away, at the cost of a move. It is not one of the moves that [`Board::ply`] counts.
    pub fn pass(&mut self) {
        (self.key, self.to_move) = (self.key.passed(), !self.to_move);
        self.moves_left -= 1;
    }

    /// Takes back a pass.
    pub fn unpass(&mut self) {
        (self.key, self.to_move) = (self.key.passed(), !self.to_move);
        self.moves_left += 1;
    }

    #[inline(always)]
    fn toggle_stone(&mut self, cell: Cell) {
        self.key = self.key_after(cell);
        self.lines.toggle(cell, self.to_move.into());
        self.occupancy.toggle(cell);
    }

    #[inline(always)]
    fn update_spots(&mut self, stone: Cell) {
        if self.ply == self.records.len() {
            self.add_record();
        }
        self.records[self.ply].write(self.tables, &self.lines, &mut self.spots, stone);
    }

    #[cold]
    fn add_record(&mut self) {
        self.records.push(UndoRecord::new());
    }

    #[inline(always)]
    fn move_threats(&mut self, cell: Cell, from: Patterns, to: Patterns) {
        for color in Color::BOTH {
            let sets = &mut self.threats[color as usize];
            sets[from.of(color).threat() as usize].remove(cell);
            sets[to.of(color).threat() as usize].insert(cell);
        }
    }

    /// Reads a point's classes from the lines, which the forbidden test changes behind the spots' back.
    fn read_classes(&self, cell: Cell) -> Classes {
        Direction::ALL.into_iter().fold(Classes::default(), |classes, direction| {
            classes.with(direction, self.tables.classes(self.lines.window(cell, direction)))
        })
    }
}
