//! A position as `tools/teacher` reads it: a header, and then each point, row by row.

use bytemuck::{Pod, Zeroable};
use pentad::unstable::features::{contexts, nearness};
use pentad::unstable::{Board, Cell, CellSet, Position};
use pentad::{Game, Rule, Size};

use crate::record::RULES;
use crate::sample::rated_cells;

const OUR_STONE: u8 = 1;
const THEIR_STONE: u8 = 2;
const CANDIDATE: u8 = 3;

/// A sheet's first row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The mover's win rate, or NaN if that is the question.
    win_rate: f32,
    /// The score that the engine's network gives, and the point that its policy likes best.
    estimate: i16,
    favourite: u16,
    contexts: [u8; 3],
    unused: u8,
}

/// One point. The mover's part of each pair comes first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Row {
    classes: [u8; 4],
    patterns: [u16; 2],
    nearness: [u8; 2],
    role: u8,
    /// The square root of the move's probability, in 255ths. The root keeps small ones apart.
    share: u8,
}

pub struct Sheet(Vec<Row>);

impl Sheet {
    /// A question about a position whose moves were all made on its board.
    pub fn new(position: &mut Position, candidates: &CellSet) -> Self {
        let mut sheet = Self::of_board(position.board());
        let size = position.board().size();
        let mut favourite = (i32::MIN, 0);
        position.rate_moves(candidates, |cell, policy| {
            sheet.0[1 + place(size, cell)].role = CANDIDATE;
            favourite = favourite.max((policy, place(size, cell) as u16));
        });
        let header = sheet.header();
        (header.estimate, header.favourite) = (position.evaluate().points() as i16, favourite.1);
        sheet
    }

    /// The empty board in each of the rules' contexts, which a network subtracts from its sums.
    pub fn blanks(size: Size) -> Vec<Self> {
        let mut boards: Vec<_> = RULES.iter().map(|&rule| Board::new(&Game::new(rule, size))).collect();
        boards.push(Board::new(&Game::new(Rule::Renju, size)));
        boards[RULES.len()].pass();
        boards.iter().map(Self::of_board).collect()
    }

    fn of_board(board: &Board) -> Self {
        let (size, us) = (board.size(), board.to_move());
        let mut sheet = Self(vec![Row::zeroed(); 1 + size.area()]);
        let earlier = [1, 2].map(|plies| board.earlier_move(plies));
        for cell in board.empty_cells().iter() {
            let (spot, row) = (board.spot(cell), &mut sheet.0[1 + place(size, cell)]);
            row.classes = spot.classes.pairs(us).map(|pair| pair.index() as u8);
            row.patterns = [us, !us].map(|color| spot.patterns.of(color).index() as u16);
            row.nearness = earlier.map(|earlier| nearness(cell, earlier) as u8);
        }
        for (ply, role) in (0..board.ply()).rev().zip([THEIR_STONE, OUR_STONE].into_iter().cycle()) {
            sheet.0[1 + place(size, board.changes(ply)[0].cell)].role = role;
        }
        let contexts = contexts(board).map(|context| context as u8);
        *sheet.header() = Header { win_rate: f32::NAN, contexts, ..Header::zeroed() };
        sheet
    }

    pub fn set_win_rate(&mut self, win_rate: f32) {
        self.header().win_rate = win_rate;
    }

    /// Gives these moves their probabilities.
    pub fn set_policy(&mut self, size: Size, policy: impl IntoIterator<Item = (Cell, f32)>) {
        for (cell, probability) in policy {
            self.0[1 + place(size, cell)].share = (255.0 * probability.sqrt()).round() as u8;
        }
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    fn header(&mut self) -> &mut Header {
        bytemuck::cast_mut(&mut self.0[0])
    }
}

/// A point's number, row by row.
pub fn place(size: Size, cell: Cell) -> usize {
    cell.y() * size.width() + cell.x()
}

/// The legal moves that the engine's search would rate.
pub fn candidates(board: &mut Board) -> CellSet {
    rated_cells(board).iter().filter(|&cell| !board.is_forbidden(cell)).collect()
}
