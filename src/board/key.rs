//! Zobrist keys.

use super::cell::Cell;
use crate::game::{Color, Game, Stone};

/// A hash of all that decides a position's value: the stones, the side to move, the rule, the size
/// of the board and the number of moves left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

const DEAD: usize = 2;

/// For Black's stones, White's and dead ones.
static STONES: [[u64; Cell::COUNT]; 3] = {
    let mut keys = [[0; Cell::COUNT]; 3];
    let mut n = 0;
    while n < 3 * Cell::COUNT {
        keys[n / Cell::COUNT][n % Cell::COUNT] = split_mix(n as u64);
        n += 1;
    }
    keys
};

const WHITE_TO_MOVE: u64 = split_mix(3 * Cell::COUNT as u64);

/// The `n`th output of the SplitMix64 generator.
const fn split_mix(n: u64) -> u64 {
    let z = (n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

impl Key {
    pub(super) fn new(game: &Game) -> Self {
        let last_stone = game.stones().count() + game.moves_left();
        let terms = [1 + game.rule() as usize, game.size().width(), game.size().height(), last_stone];
        let terms = split_mix(terms.into_iter().fold(0, |all, term| all << 12 | term as u64));
        let turn = if game.to_move() == Color::White { WHITE_TO_MOVE } else { 0 };
        Self(game.stones().fold(terms ^ turn, |key, (point, stone)| {
            let kind = match stone {
                Stone::Live(color) => color as usize,
                Stone::Dead => DEAD,
            };
            key ^ STONES[kind][Cell::from(point).index()]
        }))
    }

    /// Its place in a table of this length.
    pub fn index_below(self, length: usize) -> usize {
        ((u128::from(self.0) * length as u128) >> 64) as usize
    }

    /// The key with the other side to move.
    pub(super) fn passed(self) -> Self {
        Self(self.0 ^ WHITE_TO_MOVE)
    }

    /// The key once `color` has played on `cell`, or has taken that move back.
    pub(crate) fn toggled(self, cell: Cell, color: Color) -> Self {
        Self(self.0 ^ STONES[color as usize][cell.index()] ^ WHITE_TO_MOVE)
    }
}
