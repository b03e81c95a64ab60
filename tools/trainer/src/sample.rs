//! Turns a game into what the network sees and what it should say.

use std::collections::hash_map::Entry;

use ahash::AHashMap;
use pentad::unstable::features::{contexts, nearness};
use pentad::unstable::layers::SCORE_PER_LOGIT;
use pentad::unstable::{Board, Cell, Patterns, Score};
use pentad::{Color, Game, Outcome};

use crate::record::Record;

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
    pub contexts: [usize; 3],
    pub candidates: Vec<Candidate>,
    /// The candidate that the search chose, unless all of them lose.
    pub chosen: Option<usize>,
    /// The win rate to learn.
    pub target: f32,
    /// What the side to move went on to score.
    pub result: f32,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The positions of a game that the search would ask the network about.
///
/// A position's target is its own search's win rate, mixed with the target of the next position by
/// the share `hindsight`. So 0 learns the search alone, and 1 the result alone.
pub fn samples(record: &Record, hindsight: f32) -> Vec<Sample> {
    let mut replay = Replay::new(record);
    let mut samples = Vec::with_capacity(record.moves.len());
    for (&(point, score), (target, result)) in record.moves.iter().zip(targets(record, hindsight)) {
        if replay.board.win_in_sight().is_none() && !replay.board.faces_four() {
            samples.push(replay.sample((!score.is_loss()).then_some(point.into()), target, result));
        }
        replay.play(point.into());
    }
    samples
}

/// For each searched move, the mover's target and result.
fn targets(record: &Record, hindsight: f32) -> Vec<(f32, f32)> {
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
}

impl Replay {
    /// The position after the opening.
    pub fn new(record: &Record) -> Self {
        let board = Board::new(&Game::new(record.rule, record.size));
        let mut replay = Self { board, counts: Vec::new(), places: AHashMap::with_capacity(1024) };
        record.opening.iter().for_each(|&point| replay.play(point.into()));
        replay
    }

    pub fn play(&mut self, cell: Cell) {
        self.board.make(cell);
        for nth in 0..self.board.changes(self.board.ply() - 1).len() {
            let change = self.board.changes(self.board.ply() - 1)[nth];
            for (patterns, step) in [(change.before(), -1), (change.after, 1)] {
                let place = self.place(patterns);
                self.counts[place].1 += step;
            }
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

    /// The moves that the search would rate here.
    pub fn candidate_cells(&self) -> Vec<Cell> {
        self.board.danger().map_or_else(|| self.board.near_cells(), |danger| danger.defences).iter().collect()
    }

    pub fn sample(&mut self, chosen: Option<Cell>, target: f32, result: f32) -> Sample {
        let (cells, us) = (self.candidate_cells(), self.board.to_move());
        let places: Vec<_> = cells.iter().map(|&cell| self.place(self.board.patterns(cell))).collect();
        let mut is_candidate = vec![false; self.counts.len()];
        places.iter().for_each(|&place| is_candidate[place] = true);

        let (mut kinds, mut kind_of) = (Vec::with_capacity(128), vec![0; self.counts.len()]);
        for (place, &(patterns, count)) in self.counts.iter().enumerate() {
            if count != 0 || is_candidate[place] {
                kind_of[place] = kinds.len() as u16;
                kinds.push(PointKind { rows: [us, !us].map(|color| patterns.of(color).index() as u16), count });
            }
        }
        let earlier = [1, 2].map(|plies| self.board.earlier_move(plies));
        let candidate = |(&cell, place): (&Cell, usize)| Candidate {
            kind: kind_of[place],
            nearness: earlier.map(|earlier| nearness(cell, earlier) as u8),
        };
        let candidates = cells.iter().zip(places).map(candidate).collect();
        let chosen = cells.iter().position(|&cell| Some(cell) == chosen);
        Sample { kinds, contexts: contexts(&self.board), candidates, chosen, target, result }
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
