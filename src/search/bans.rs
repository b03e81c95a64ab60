//! Moves that a user has ruled out further down the tree.

use std::collections::HashSet;

use crate::board::{Board, Cell, CellSet, Key};
use crate::game::{Color, Game, Point};

/// Moves that the search does not choose. A run of fours, which involves no choice, ignores them.
#[derive(Default)]
pub struct Bans {
    /// For each colour, the points that it never plays.
    points: [CellSet; 2],
    /// Moves that are barred in one position.
    moves: HashSet<(Key, usize)>,
    fingerprint: u64,
}

impl Bans {
    /// Bars each of `points` to its colour, and the last move of each of `lines` once the others
    /// have been played from `game`. `None` if that bars nothing.
    pub fn new(game: &Game, points: &[(Color, Point)], lines: &[Vec<Point>]) -> Option<Self> {
        let mut bans = Self::default();
        for &(color, point) in points {
            bans.points[color as usize].insert(point.into());
            bans.mix(color as u64, point.into());
        }
        for (&last, before) in lines.iter().filter_map(|line| line.split_last()) {
            let mut game = game.clone();
            if before.iter().all(|&point| game.play(point).is_ok()) {
                let key = Board::new(&game).key();
                bans.moves.insert((key, Cell::from(last).index()));
                bans.mix(key.0, last.into());
            }
        }
        (bans.fingerprint != 0).then_some(bans)
    }

    /// Whether the side to move may not choose `cell`.
    #[cold]
    pub fn bar(&self, board: &Board, cell: Cell) -> bool {
        self.points[board.to_move() as usize].iter().any(|barred| barred == cell)
            || self.moves.contains(&(board.key(), cell.index()))
    }

    /// Tells these bans from others, and is never zero.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn mix(&mut self, context: u64, cell: Cell) {
        let hasher = ahash::RandomState::with_seeds(1, 2, 3, 4);
        self.fingerprint = hasher.hash_one((self.fingerprint, context, cell.index())) | 1;
    }
}
