//! Positions like those that the engine's search meets: along a game, and a few moves off its principal variations.

use std::collections::HashSet;

use pentad::unstable::weights::POLICY_PER_LOGIT;
use pentad::unstable::{Board, Cell, NodeCounter, Position, QuickVcf, StopConditions};
use pentad::{Game, Network, Point};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::sample::{Sample, candidates, needs_evaluation, points_of};
use crate::selfplay::Played;

/// The most plies that a variation follows the principal one, and then goes its own way.
const PLIES: usize = 4;
/// The noise on the policy. In a search one side tries many moves, and the other answers with its best.
const NOISE: [i32; 2] = [5 * POLICY_PER_LOGIT, 3 * POLICY_PER_LOGIT / 2];
/// Of the variations that end with a larger lead, one in three is kept. They teach little.
const DECIDED: i32 = 600;

/// The positions of a game, and of so many variations at each move. Those that fours win have their policy, and the
/// rest are unlabelled.
pub fn positions(Played { record, lines, random }: Played, network: &Network, variations: usize) -> Vec<Sample> {
    let game = Game::new(record.header.league.rule, record.header.league.size);
    let position = Position::new(&game, network);
    let mut explorer = Explorer { position, random, vcf: QuickVcf::default(), seen: HashSet::new(), samples: vec![] };
    record.opening.iter().for_each(|&point| explorer.position.make(point.into()));
    for (&(point, _), line) in record.moves.iter().zip(&lines) {
        let stones = explorer.position.board().ply();
        if needs_evaluation(explorer.position.board()) {
            explorer.keep(Some(points_of(record.outcome, stones)));
            (0..variations).for_each(|_| explorer.vary(line));
        }
        explorer.position.make(point.into());
    }
    explorer.samples
}

struct Explorer<'a> {
    position: Position<'a>,
    random: ChaCha8Rng,
    vcf: QuickVcf,
    seen: HashSet<u64>,
    samples: Vec<Sample>,
}

impl Explorer<'_> {
    fn vary(&mut self, line: &[Point]) {
        let root = self.position.board().ply();
        for &point in line.iter().take(self.random.random_range(0..=PLIES)) {
            if self.position.board().win_in_sight().is_none() {
                self.position.make(point.into());
            }
        }
        let mut noises = NOISE.into_iter().cycle().take(self.random.random_range(1..=PLIES));
        block_fours(self.position.scratch_board());
        if noises.all(|noise| self.play_noisily(noise))
            && needs_evaluation(self.position.board())
            && (self.position.evaluate().points().abs() < DECIDED || self.random.random_ratio(1, 3))
        {
            self.keep(None);
        }
        while self.position.board().ply() > root {
            self.position.unmake();
        }
    }

    /// Whether there was a move to play.
    fn play_noisily(&mut self, noise: i32) -> bool {
        if !needs_evaluation(self.position.board()) {
            return false;
        }
        let (cells, mut best) = (candidates(self.position.scratch_board()), None);
        self.position.rate_moves(&cells, |cell, policy| {
            best = best.max(Some((policy + self.random.random_range(0..noise), cell)));
        });
        best.inspect(|&(_, cell)| play(self.position.scratch_board(), cell)).is_some()
    }

    fn keep(&mut self, result: Option<f32>) {
        let board = self.position.scratch_board();
        if !candidates(board).is_empty() && self.seen.insert(board.key().0) {
            let policy = first_four(&mut self.vcf, board).map(|cell| (cell.into(), 1.0)).into_iter().collect();
            self.samples.push(Sample { result, policy, ..Sample::of(board) });
        }
    }
}

/// The first move of a win by fours.
pub fn first_four(vcf: &mut QuickVcf, board: &mut Board) -> Option<Cell> {
    vcf.find(board, &mut NodeCounter::new(&StopConditions::default())).ok().flatten().map(|win| win.cell)
}

/// Plays a move, and the blocks that it forces.
pub fn play(board: &mut Board, cell: Cell) {
    board.make(cell);
    block_fours(board);
}

/// Where caro allows two blocks, this takes the point of the five.
pub fn block_fours(board: &mut Board) {
    while board.faces_four() && board.win_in_sight().is_none() {
        let Some(&block) = board.blocks().first() else { return };
        board.make(block);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::header::GameId;
    use crate::selfplay::tests::quick_play;

    #[test]
    fn every_position_is_legal_and_open_and_most_lie_off_the_game() {
        let (play, mut on_and_off) = (quick_play(), [0, 0]);
        for number in 0..15 {
            let played = play.game(GameId { seed: 1, number }).unwrap();
            let points: Vec<_> = played.record.points().collect();
            for sample in positions(played, &play.network, 4) {
                let mut game = Game::new(sample.league.rule, sample.league.size);
                sample.moves.iter().for_each(|&point| game.play(point).unwrap());
                assert!(game.outcome().is_none() && needs_evaluation(&sample.board()));
                assert!(sample.result.is_none() || points.starts_with(&sample.moves));
                on_and_off[usize::from(sample.result.is_none())] += 1;
            }
        }
        assert!(on_and_off[0] > 100 && on_and_off[1] > 2 * on_and_off[0], "{on_and_off:?}");
    }
}
