//! Turns a game into what the network sees and what it should say.

use std::collections::hash_map::Entry;

use ahash::AHashMap;
use pentad::unstable::features::{contexts, nearness};
use pentad::unstable::layers::SCORE_PER_LOGIT;
use pentad::unstable::{Board, Cell, CellMap, CellSet, Patterns, Score};
use pentad::{Color, Game, Outcome};

use crate::links::{Links, busy_links};
use crate::record::Record;
use crate::train::share;

/// The usual λ in TD(λ).
pub const HINDSIGHT: f32 = 0.85;

/// All the points that have one pair of patterns. The network treats them alike.
#[derive(Clone, Copy)]
pub struct PointKind {
    /// The embeddings of the mover's pattern and of the opponent's.
    pub rows: [u16; 2],
    /// How many more of them there are than on the empty board.
    pub count: i16,
}

/// A move that the search would consider.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub kind: u16,
    pub nearness: [u8; 2],
}

/// One position to learn from.
pub struct Sample {
    pub kinds: Vec<PointKind>,
    /// Only for a network with a line layer.
    pub links: Option<Links>,
    pub contexts: [usize; 3],
    pub candidates: Vec<Candidate>,
    /// The candidate that the search chose, unless all of them lose.
    pub chosen: Option<usize>,
    /// The win rate to learn.
    pub target: f32,
    /// What the side to move went on to score.
    pub result: f32,
}

/// How games become samples.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Lesson {
    /// The share of a position's target that comes from the next position's: 0 learns the search's
    /// scores, and 1 the results
    #[arg(long, default_value_t = HINDSIGHT, value_parser = share)]
    pub hindsight: f32,
    /// Give the network a line layer: it judges better, and runs slower
    #[arg(long)]
    pub lines: bool,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The positions of a game that the search would ask the network about.
pub fn samples(record: &Record, Lesson { hindsight, lines }: Lesson) -> Vec<Sample> {
    let mut replay = Replay::new(record);
    let mut samples = Vec::with_capacity(record.moves.len());
    for (&(point, score), (target, result)) in record.moves.iter().zip(targets(record, hindsight)) {
        if needs_judging(&replay.board) {
            samples.push(replay.sample((!score.is_loss()).then_some(point.into()), target, result, lines));
        }
        replay.play(point.into());
    }
    samples
}

/// Whether the search would ask the network about this position.
pub fn needs_judging(board: &Board) -> bool {
    board.win_in_sight().is_none() && !board.faces_four()
}

/// The moves that it would then rate, forbidden ones too.
pub fn rated_cells(board: &Board) -> CellSet {
    board.danger().map_or_else(|| board.near_cells(), |danger| danger.defences)
}

/// For each searched move, the mover's target and result.
pub fn targets(record: &Record, hindsight: f32) -> Vec<(f32, f32)> {
    let next_mover =
        if (record.opening.len() + record.moves.len()).is_multiple_of(2) { Color::Black } else { Color::White };
    let result = match record.outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(winner) => f32::from(winner == next_mover),
    };
    let backwards = record.moves.iter().rev().scan((result, result), |later, &(_, score)| {
        *later = ((1.0 - hindsight) * win_rate(score) + hindsight * (1.0 - later.0), 1.0 - later.1);
        Some(*later)
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

fn win_rate(score: Score) -> f32 {
    sigmoid(score.points() as f32 / SCORE_PER_LOGIT as f32)
}

/// A board, with a count of each kind of point that follows its moves.
pub struct Replay {
    pub board: Board,
    /// In the order first met, so that sums of floats repeat exactly.
    counts: Vec<(Patterns, i16)>,
    places: AHashMap<Patterns, usize>,
    place_of: CellMap<usize>,
}

impl Replay {
    /// The position after the opening.
    pub fn new(record: &Record) -> Self {
        let board = Board::new(&Game::new(record.rule, record.size));
        let mut replay =
            Self { board, counts: Vec::new(), places: AHashMap::with_capacity(1024), place_of: CellMap::default() };
        for cell in replay.board.empty_cells().iter() {
            replay.place_of[cell] = replay.place(replay.board.patterns(cell));
        }
        record.opening.iter().for_each(|&point| replay.play(point.into()));
        replay
    }

    pub fn play(&mut self, cell: Cell) {
        self.board.make(cell);
        for nth in 0..self.board.changes(self.board.ply() - 1).len() {
            let change = self.board.changes(self.board.ply() - 1)[nth];
            let place = self.place(change.after.patterns);
            self.counts[std::mem::replace(&mut self.place_of[change.cell], place)].1 -= 1;
            self.counts[place].1 += 1;
        }
    }

    fn place(&mut self, patterns: Patterns) -> usize {
        match self.places.entry(patterns) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.counts.push((patterns, 0));
                *new.insert(self.counts.len() - 1)
            }
        }
    }

    pub fn sample(&self, chosen: Option<Cell>, target: f32, result: f32, lines: bool) -> Sample {
        let cells: Vec<_> = rated_cells(&self.board).iter().collect();
        let busy = lines.then(|| busy_links(&self.board));
        let (kinds, kind_of) = self.kinds(cells.iter().chain(busy.iter().flatten().map(|(cell, _)| cell)));
        let kind = |cell: Cell| kind_of[self.place_of[cell]];
        let earlier = [1, 2].map(|plies| self.board.earlier_move(plies));
        let candidate = |&cell: &Cell| Candidate {
            kind: kind(cell),
            nearness: earlier.map(|earlier| nearness(cell, earlier) as u8),
        };
        Sample {
            kinds,
            links: busy.map(|busy| Links::new(&self.board, &busy, &cells, kind)),
            contexts: contexts(&self.board),
            candidates: cells.iter().map(candidate).collect(),
            chosen: cells.iter().position(|&cell| Some(cell) == chosen),
            target,
            result,
        }
    }

    /// The kinds that count towards the totals or hold one of `cells`, and the kind of each place.
    fn kinds<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> (Vec<PointKind>, Vec<u16>) {
        let (mut is_wanted, us) = (vec![false; self.counts.len()], self.board.to_move());
        cells.for_each(|&cell| is_wanted[self.place_of[cell]] = true);
        let (mut kinds, mut kind_of) = (Vec::with_capacity(128), vec![0; self.counts.len()]);
        for (place, &(patterns, count)) in self.counts.iter().enumerate() {
            if count != 0 || is_wanted[place] {
                kind_of[place] = kinds.len() as u16;
                kinds.push(PointKind { rows: [us, !us].map(|color| patterns.of(color).index() as u16), count });
            }
        }
        (kinds, kind_of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::tests::stored_game;

    #[test]
    fn hindsight_moves_the_target_from_the_search_to_the_result() {
        // Black's move had a score of -35, and then White proved a win.
        let targets = |hindsight| targets(&stored_game(), hindsight);
        assert_eq!(targets(0.0), [(sigmoid(-0.175), 0.0), (1.0, 1.0)]);
        assert_eq!(targets(0.5), [(sigmoid(-0.175) / 2.0, 0.0), (1.0, 1.0)]);
        assert_eq!(targets(1.0), [(0.0, 0.0), (1.0, 1.0)]);
    }
}
