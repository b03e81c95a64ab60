//! Hands out a node's moves, best first, and generates none before it is needed.

use arrayvec::ArrayVec;

use super::history::History;
use super::policy_cache::{PolicyCache, TopMoves};
use crate::board::{Cell, CellSet};
use crate::eval::{Position, Simd};
use crate::game::Size;

/// The groups of moves, in the order in which they are handed out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PickerStage {
    /// The table's move.
    TableMove,
    /// The best few of the likely moves, if there is a cache for them.
    Top,
    /// The defences against a threat, or with none the points near stones.
    Likely,
    /// All the other points: a loss is not proven until they lose too.
    Remote,
}

/// The moves of a position that faces no four, in stages.
pub struct MovePicker<'a> {
    next_stage: Option<PickerStage>,
    table_move: Option<Cell>,
    defences: Option<&'a CellSet>,
    cache: Option<&'a PolicyCache>,
    top_moves: Option<TopMoves>,
    ranking: Ranking,
    /// The highest rating that has been handed out, and the last.
    best: i32,
    last: i32,
}

impl<'a> MovePicker<'a> {
    /// With `defences`, only those are offered.
    #[inline(always)]
    pub fn new(table_move: Option<Cell>, defences: Option<&'a CellSet>) -> Self {
        Self {
            next_stage: Some(PickerStage::TableMove),
            table_move,
            defences,
            cache: None,
            top_moves: None,
            ranking: Ranking::new(),
            best: -ABOVE_ALL,
            last: -ABOVE_ALL,
        }
    }

    /// The moves are the same whatever the cache holds. Their order may be that of another path to the position.
    pub(super) fn use_cache(&mut self, cache: &'a PolicyCache) {
        self.cache = Some(cache);
    }

    /// The next move, which may be forbidden. No stage is begun after `last_stage`.
    pub fn next(&mut self, position: &mut Position, history: &History, last_stage: PickerStage) -> Option<Cell> {
        loop {
            while let Some((cell, rating)) = self.ranking.take_best(position.simd()) {
                (self.best, self.last) = (self.best.max(rating), rating);
                if Some(cell) != self.table_move {
                    return Some(cell);
                }
            }
            match self.next_stage.filter(|&stage| stage <= last_stage)? {
                PickerStage::TableMove => {
                    self.next_stage = Some(PickerStage::Top);
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                PickerStage::Top => {
                    self.next_stage = Some(PickerStage::Likely);
                    self.rate_top_moves(position, history);
                }
                PickerStage::Likely => {
                    self.next_stage = self.defences.is_none().then_some(PickerStage::Remote);
                    let mut cells = self.likely_cells(position);
                    self.top_moves.iter().flat_map(TopMoves::iter).for_each(|(cell, _)| cells.remove(cell));
                    self.rate(&cells, position, history);
                }
                PickerStage::Remote => {
                    self.next_stage = None;
                    self.rate(&position.board().far_cells(), position, history);
                }
            }
        }
    }

    /// How far the last move's rating lies below the best, in points of policy.
    pub fn policy_gap(&self) -> i32 {
        self.best - self.last
    }

    fn likely_cells(&self, position: &Position) -> CellSet {
        self.defences.cloned().unwrap_or_else(|| position.board().near_cells())
    }

    fn rate_top_moves(&mut self, position: &mut Position, history: &History) {
        let Some(cache) = self.cache else { return };
        let top_moves = cache.get_or_insert_with(position.board().key(), || {
            self.ranking.fill(&self.likely_cells(position), position, |_| 0);
            TopMoves::new(std::iter::from_fn(|| self.ranking.take_best(position.simd())))
        });
        let bonus = history.bonus(position.board(), self.defences.is_some());
        self.ranking
            .refill(|ranking| top_moves.iter().for_each(|(cell, policy)| ranking.push(cell, policy + bonus(cell))));
        self.top_moves = Some(top_moves);
    }

    fn rate(&mut self, cells: &CellSet, position: &mut Position, history: &History) {
        if !cells.is_empty() {
            self.ranking.fill(cells, position, history.bonus(position.board(), self.defences.is_some()));
        }
    }
}

/// No move's number comes to this: a policy is the sum of three numbers of 16 bits.
const ABOVE_ALL: i32 = 1 << 29;
/// Moves are compared so many at once.
const LANES: usize = 16;

/// Moves with their ratings, to be taken from the best down.
struct Ranking {
    /// Each is a move's rating above its cell, so that they all differ and sort as numbers.
    moves: ArrayVec<i32, { Size::MAX * Size::MAX + LANES }>,
    /// The last one taken.
    ceiling: i32,
}

impl Ranking {
    #[inline(always)]
    fn new() -> Self {
        Self { moves: ArrayVec::new(), ceiling: ABOVE_ALL }
    }

    /// Starts again with the moves that `push_moves` pushes.
    #[inline(always)]
    fn refill(&mut self, push_moves: impl FnOnce(&mut Self)) {
        self.moves.clear();
        self.ceiling = ABOVE_ALL;
        push_moves(self);
        // The last chunk is filled with what counts as taken.
        self.moves.extend([ABOVE_ALL; LANES - 1]);
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, rating: i32) {
        self.moves.push(rating << Cell::BITS | cell.index() as i32);
    }

    /// Starts again with `cells`, each rated by its policy and its bonus.
    fn fill(&mut self, cells: &CellSet, position: &mut Position, bonus: impl Fn(Cell) -> i32) {
        self.refill(|ranking| {
            position.rate_moves(
                cells,
                #[inline(always)]
                |cell, policy| ranking.push(cell, policy + bonus(cell)),
            );
        });
    }

    /// Few moves are tried as a rule, so one vectorised pass for each beats sorting.
    fn take_best(&mut self, simd: Simd) -> Option<(Cell, i32)> {
        let (moves, highest) = (self.moves.as_chunks::<LANES>().0, self.ceiling - 1);
        // For a move that has been taken the gap is negative, which is huge when unsigned.
        let gap = simd.run(
            #[inline(always)]
            |_| {
                let mut least = [u32::MAX; LANES];
                for chunk in moves {
                    let chunk = std::hint::black_box(chunk);
                    (0..LANES).for_each(|lane| least[lane] = least[lane].min(highest.wrapping_sub(chunk[lane]) as u32));
                }
                least.into_iter().fold(u32::MAX, u32::min)
            },
        );
        self.ceiling = highest - i32::try_from(gap).ok()?;
        Some((Cell::from_index(self.ceiling as usize), self.ceiling >> Cell::BITS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Network;
    use crate::game::{Game, Point, Rule};

    #[test]
    fn every_move_is_offered_once_and_in_one_order_whatever_the_cache_holds() {
        let (network, history, cache) = (Network::default(), History::default(), PolicyCache::new(4096).unwrap());
        // In the second, White faces an open three.
        for (moves, is_threatened) in [("h8 i9 g9 a1", false), ("h8 h9 i8 i9 j8", true)] {
            let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list(moves).unwrap()).unwrap();
            let mut position = Position::new(&game, &network);
            let defences = position.board().danger().map(|danger| danger.defences);
            assert_eq!(defences.is_some(), is_threatened);
            let all: Vec<_> = defences.clone().unwrap_or_else(|| position.board().empty_cells()).iter().collect();
            let [mut missed, hit] = [(); 2].map(|()| {
                let mut picker = MovePicker::new(all.last().copied(), defences.as_ref());
                picker.use_cache(&cache);
                std::iter::from_fn(|| picker.next(&mut position, &history, PickerStage::Remote)).collect::<Vec<_>>()
            });
            assert_eq!(missed, hit);
            missed.sort();
            assert_eq!(missed, all);
        }
    }
}
