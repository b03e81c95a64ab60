//! Endless self-play that pauses wherever it needs the teacher's judgement.

use pentad::unstable::{Cell, CellSet, Control, Meter, Position, QuickVcf};
use pentad::{Color, Game, Network, Rule, Size};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::sheet::{Sheet, candidates, place};
use super::tree::{Node, Prospect};
use crate::deal::random_opening;
use crate::sample::sigmoid;
use crate::selfplay::LONGEST_GAME;

/// A game ends when a side's win rate falls below this.
const HOPELESS: f32 = 0.015;
/// Most openings are dealt again if a side's win rate is below this.
const LOPSIDED: f32 = 0.2;
/// λ in TD(λ).
const HINDSIGHT: f32 = 0.75;

/// How the games are played.
#[derive(Clone, Copy, clap::Args)]
pub struct Style {
    /// New visits for each move
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u16).range(1..))]
    pub visits: u16,
    /// The scale of the noise that spreads the visits at the root
    #[arg(long, default_value_t = 1.0)]
    pub noise: f32,
}

/// What all the games share.
pub struct Ring<'a> {
    pub size: Size,
    pub rules: &'a [Rule],
    pub style: Style,
    pub network: &'a Network,
}

/// One game after another.
pub struct Bout<'a> {
    ring: &'a Ring<'a>,
    random: ChaCha8Rng,
    vcf: QuickVcf,
    /// At the root, or at the leaf that is being asked about.
    position: Position<'a>,
    root: Option<Box<Node>>,
    root_ply: usize,
    visits: u16,
    /// The edges from the root to the leaf.
    path: Vec<usize>,
    /// The moves to rate at the leaf: none if it has a win by fours.
    asked: CellSet,
    /// Each move of the game so far: its position and policy, who made it, and what the search expected.
    played: Vec<(Sheet, Color, Prospect)>,
    /// The positions of finished games.
    pub lessons: Vec<Sheet>,
}

impl<'a> Bout<'a> {
    pub fn new(ring: &'a Ring<'a>, mut random: ChaCha8Rng) -> Self {
        let position = deal(ring, &mut random);
        Self {
            ring,
            random,
            vcf: QuickVcf::default(),
            root_ply: position.board().ply(),
            position,
            root: None,
            visits: 0,
            path: Vec::new(),
            asked: CellSet::default(),
            played: Vec::new(),
            lessons: Vec::new(),
        }
    }

    /// Plays on until it comes to a position that only the teacher can judge.
    pub fn ask(&mut self) -> Sheet {
        loop {
            if let Some(root) = self.root.take_if(|root| root.edges.is_empty() || self.visits > self.ring.style.visits)
            {
                self.move_on(*root);
            }
            self.descend();
            match known_result(&mut self.position) {
                Some(win_rate) => self.attach(Node::new(self.position.board().to_move(), win_rate, [])),
                None => return self.question(),
            }
        }
    }

    /// Takes the logit of the win rate, and then one for each point.
    pub fn answer(&mut self, logits: &[f32]) {
        let win_rate = if self.asked.is_empty() { 1.0 } else { sigmoid(logits[0]) };
        let policy = self.asked.iter().map(|cell| (cell, logits[1 + place(self.ring.size, cell)]));
        self.attach(Node::new(self.position.board().to_move(), win_rate, policy));
        let is_new = self.played.is_empty() && self.visits == 1;
        if is_new && is_beyond(win_rate, LOPSIDED) && self.random.random_ratio(4, 5) {
            self.restart();
        }
    }

    /// A win by fours is shown too, with its answer, as a network must learn to find the first four.
    fn question(&mut self) -> Sheet {
        self.asked = candidates(self.position.scratch_board());
        let mut sheet = Sheet::new(&mut self.position, &self.asked);
        if let Ok(Some(win)) = self.vcf.find(self.position.scratch_board(), &mut Meter::new(&Control::default())) {
            sheet.set_win_rate(1.0);
            sheet.set_policy(self.ring.size, [(win.cell, 1.0)]);
            self.asked = CellSet::default();
        }
        sheet
    }

    fn descend(&mut self) {
        self.path.clear();
        let mut node = self.root.as_deref();
        while let Some(parent) = node.filter(|node| !node.edges.is_empty()) {
            let nth = parent.next_to_visit();
            self.path.push(nth);
            play(&mut self.position, parent.edges[nth].cell);
            node = parent.edges[nth].child.as_deref();
        }
    }

    fn attach(&mut self, leaf: Node) {
        Node::attach(&mut self.root, &self.path, leaf);
        while self.position.board().ply() > self.root_ply {
            self.position.unmake();
        }
        self.visits += 1;
        if let Some(root) = self.root.as_mut().filter(|_| self.visits == 1) {
            for edge in &mut root.edges {
                let gumbel = -(-self.random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
                edge.noise = self.ring.style.noise * gumbel;
            }
        }
    }

    /// Plays the best move and keeps its part of the tree, or ends the game.
    fn move_on(&mut self, mut root: Node) {
        if root.edges.is_empty() {
            return self.finish(root.prospect);
        }
        let (mover, cells) = (self.position.board().to_move(), root.edges.iter().map(|edge| edge.cell));
        let mut sheet = Sheet::new(&mut self.position, &cells.clone().collect());
        sheet.set_policy(self.ring.size, cells.zip(root.policy()));
        self.played.push((sheet, mover, root.prospect));
        if is_beyond(root.prospect.of(mover), HOPELESS) {
            return self.finish(root.prospect);
        }
        if self.played.len() == LONGEST_GAME {
            return self.finish(Prospect::new(mover, 0.5));
        }
        let edge = root.edges.swap_remove(root.best());
        play(&mut self.position, edge.cell);
        (self.root, self.root_ply, self.visits) = (edge.child, self.position.board().ply(), 0);
    }

    fn finish(&mut self, result: Prospect) {
        let mut later = result;
        for (mut sheet, mover, expected) in self.played.drain(..).rev() {
            later = Prospect::new(mover, (1.0 - HINDSIGHT) * expected.of(mover) + HINDSIGHT * later.of(mover));
            sheet.set_win_rate(later.of(mover));
            self.lessons.push(sheet);
        }
        self.restart();
    }

    fn restart(&mut self) {
        self.position = deal(self.ring, &mut self.random);
        (self.root, self.root_ply, self.visits) = (None, self.position.board().ply(), 0);
    }
}

fn is_beyond(win_rate: f32, least: f32) -> bool {
    win_rate.min(1.0 - win_rate) < least
}

fn deal<'a>(ring: &Ring<'a>, random: &mut ChaCha8Rng) -> Position<'a> {
    let rule = ring.rules[random.random_range(0..ring.rules.len())];
    let mut position = Position::new(&Game::new(rule, ring.size), ring.network);
    random_opening(rule, ring.size, random).moves().iter().for_each(|&point| position.make(point.into()));
    block_fours(&mut position);
    position
}

fn play(position: &mut Position, cell: Cell) {
    position.make(cell);
    block_fours(position);
}

/// Where caro allows two blocks, this takes the point of the five.
fn block_fours(position: &mut Position) {
    while position.board().faces_four() && position.board().win_in_sight().is_none() {
        let Some(&block) = position.scratch_board().blocks().first() else { return };
        position.make(block);
    }
}

/// The mover's result where the threats on the board settle it. Any four that can be blocked has been.
fn known_result(position: &mut Position) -> Option<f32> {
    let board = position.scratch_board();
    if board.win_in_sight().is_some() {
        Some(1.0)
    } else if board.faces_four() {
        Some(0.0)
    } else {
        candidates(board).is_empty().then(|| if board.danger().is_some() { 0.0 } else { 0.5 })
    }
}
