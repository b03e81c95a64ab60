//! The engine as a guide to wins that need quiet moves. Nothing that it says is taken on trust.

use std::time::Instant;

use super::Mode;
use super::moves::knob;
use super::proof::Attack;
use super::prover::{Attempt, Failure, Prover, Way};
use crate::game::{Color, Stone};
use crate::{Engine, Evaluation, Game, Limits, Options, Report, StopSignal};

pub struct Guide<'a> {
    engine: Engine,
    root: &'a Game,
    deadline: Option<Instant>,
    max_nodes: u64,
}

impl<'a> Guide<'a> {
    const TABLE_BYTES: usize = 64 << 20;

    pub fn new(options: &Options, root: &'a Game, deadline: Option<Instant>, max_nodes: Option<u64>) -> Self {
        let engine = Engine::new(options.clone().table_bytes(Some(Self::TABLE_BYTES)));
        Self { engine, root, deadline, max_nodes: max_nodes.unwrap_or(u64::MAX) }
    }
}

impl Prover<'_> {
    /// Proves a win by the hint or by a short search if it can, and else by the engine's move.
    pub fn follow_guide(&mut self, hint: Option<&Attack>) -> Attempt<Attack> {
        for way in [Way::Search(Mode::Vct, knob("GV", 8, 160)), Way::Search(Mode::Full, knob("GF", 9, 0))] {
            match self.attack(way, hint) {
                Err(Failure::Open | Failure::Refuted) => {}
                settled => return settled,
            }
        }
        match self.ask_guide()? {
            Report { evaluation: Evaluation::WinIn(_), best_move, .. } => {
                let hint = hint.filter(|hint| hint.point == best_move || self.board().faces_four());
                // That this move fails says nothing of the others.
                self.attack_with(best_move.into(), Way::Guided, hint.map(|hint| &*hint.plan))
                    .map_err(|failure| if failure == Failure::Refuted { Failure::Open } else { failure })
            }
            _ => Err(Failure::Open),
        }
    }

    /// Lets the engine search until it announces a result, or until the turn's nodes are spent.
    pub fn ask_guide(&mut self) -> Result<Report, Failure> {
        let signal = StopSignal::new();
        let nodes = self.last_node.min(self.guide.max_nodes).saturating_sub(self.meter.nodes());
        let time_left = self.guide.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let limits = time_left.into_iter().fold(Limits::new().nodes(nodes).stop_on(signal.clone()), Limits::move_time);
        let stop_once_known = |report: Report| {
            if !matches!(report.evaluation, Evaluation::Estimate(_)) {
                signal.stop();
            }
        };
        let game = self.game();
        let report = self.guide.engine.search_with(&game, &limits, stop_once_known).map_err(|_| Failure::Open)?;
        (0..report.nodes).try_for_each(|_| self.meter.tick())?;
        Ok(report)
    }

    fn game(&self) -> Game {
        let mut game = self.guide.root.clone();
        for color in Color::BOTH {
            // The stones of the root are there already.
            self.stones.of(color).iter().for_each(|cell| _ = game.place(cell.into(), Stone::Live(color)));
        }
        game.set_to_move(self.board().to_move());
        game.set_max_moves(Some(game.stones().count() + self.board().moves_left()));
        game
    }
}
