//! The teacher's self-play: one game after another, which pauses wherever it needs the teacher's prediction.

use pentad::unstable::{Board, CellSet, QuickVcf};
use pentad::{Color, Game};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::deal::random_opening;
use crate::explore::{block_fours, first_four, play};
use crate::header::League;
use crate::planes::place;
use crate::sample::{Sample, candidates, sigmoid};
use crate::selfplay::LONGEST_GAME;
use crate::tree::{TreeNode, WinRate};

/// A game ends when a side's win rate falls below this.
const HOPELESS: f32 = 0.015;
/// Most openings are dealt again if a side's win rate is below this.
const LOPSIDED: f32 = 0.2;
/// λ in TD(λ).
const LAMBDA: f32 = 0.75;

pub struct TreePlay {
    league: League,
    /// New visits for each move.
    budget: u16,
    random: ChaCha8Rng,
    vcf: QuickVcf,
    /// At the root, or at the leaf that is being asked about.
    board: Board,
    root: Option<Box<TreeNode>>,
    root_ply: usize,
    visits: u16,
    /// The edges from the root to the leaf.
    path: Vec<usize>,
    /// The moves to rate at the leaf.
    asked: CellSet,
    /// Each move of the game so far: its position and policy, who made it, and what the search expected.
    played: Vec<(Sample, Color, WinRate)>,
    /// The positions of finished games.
    pub finished: Vec<Sample>,
}

impl TreePlay {
    pub fn new(league: League, budget: u16, mut random: ChaCha8Rng) -> Self {
        let board = deal(league, &mut random);
        Self {
            league,
            budget,
            random,
            vcf: QuickVcf::default(),
            root_ply: board.ply(),
            board,
            root: None,
            visits: 0,
            path: Vec::new(),
            asked: CellSet::default(),
            played: Vec::new(),
            finished: Vec::new(),
        }
    }

    /// Plays on until it comes to a position that only the teacher can judge.
    pub fn ask(&mut self) -> Sample {
        loop {
            if let Some(root) = self.root.take_if(|root| root.edges.is_empty() || self.visits > self.budget) {
                self.move_on(*root);
            }
            self.descend();
            self.asked = candidates(&mut self.board);
            match self.known_result() {
                Some(win_rate) => self.attach(TreeNode::new(self.board.to_move(), win_rate, [])),
                None => return Sample::of(&self.board),
            }
        }
    }

    /// Takes the logit of the win rate, and one for each point.
    pub fn answer(&mut self, value: f32, policy: &[f32]) {
        let logits = self.asked.iter().map(|cell| (cell, policy[place(self.league.size, cell.into())]));
        self.attach(TreeNode::new(self.board.to_move(), sigmoid(value), logits));
        let is_new = self.played.is_empty() && self.visits == 1;
        if is_new && is_beyond(sigmoid(value), LOPSIDED) && self.random.random_ratio(4, 5) {
            self.restart();
        }
    }

    /// The mover's result where the threats on the board settle it. Any four that can be blocked has been.
    fn known_result(&mut self) -> Option<f32> {
        if self.board.win_in_sight().is_some() {
            Some(1.0)
        } else if self.board.faces_four() {
            Some(0.0)
        } else if self.asked.is_empty() {
            Some(if self.board.danger().is_some() { 0.0 } else { 0.5 })
        } else {
            first_four(&mut self.vcf, &mut self.board).map(|_| 1.0)
        }
    }

    fn descend(&mut self) {
        self.path.clear();
        let mut node = self.root.as_deref();
        while let Some(parent) = node.filter(|node| !node.edges.is_empty()) {
            let nth = parent.next_to_visit();
            self.path.push(nth);
            play(&mut self.board, parent.edges[nth].cell);
            node = parent.edges[nth].child.as_deref();
        }
    }

    fn attach(&mut self, leaf: TreeNode) {
        TreeNode::attach(&mut self.root, &self.path, leaf);
        while self.board.ply() > self.root_ply {
            self.board.unmake();
        }
        self.visits += 1;
        if let Some(root) = self.root.as_mut().filter(|_| self.visits == 1) {
            for edge in &mut root.edges {
                // Gumbel noise.
                edge.noise = -(-self.random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
            }
        }
    }

    /// Plays the best move and keeps its part of the tree, or ends the game.
    fn move_on(&mut self, mut root: TreeNode) {
        if root.edges.is_empty() {
            return self.finish(root.expected);
        }
        let (mover, points) = (self.board.to_move(), root.edges.iter().map(|edge| edge.cell.into()));
        let sample = Sample { policy: points.zip(root.policy()).collect(), ..Sample::of(&self.board) };
        self.played.push((sample, mover, root.expected));
        if is_beyond(root.expected.of(mover), HOPELESS) {
            return self.finish(root.expected);
        }
        if self.played.len() == LONGEST_GAME {
            return self.finish(WinRate::new(mover, 0.5));
        }
        let edge = root.edges.swap_remove(root.best());
        play(&mut self.board, edge.cell);
        (self.root, self.root_ply, self.visits) = (edge.child, self.board.ply(), 0);
    }

    fn finish(&mut self, result: WinRate) {
        let mut later = result;
        for (sample, mover, expected) in self.played.drain(..).rev() {
            later = WinRate::new(mover, (1.0 - LAMBDA) * expected.of(mover) + LAMBDA * later.of(mover));
            self.finished.push(Sample { win_rate: Some(later.of(mover)), ..sample });
        }
        self.restart();
    }

    fn restart(&mut self) {
        self.board = deal(self.league, &mut self.random);
        (self.root, self.root_ply, self.visits) = (None, self.board.ply(), 0);
    }
}

fn is_beyond(win_rate: f32, least: f32) -> bool {
    win_rate.min(1.0 - win_rate) < least
}

fn deal(league: League, random: &mut ChaCha8Rng) -> Board {
    let mut board = Board::new(&Game::new(league.rule, league.size));
    random_opening(league, random).moves().iter().for_each(|&point| board.make(point.into()));
    block_fours(&mut board);
    board
}
