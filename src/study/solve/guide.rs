//! The engine as a guide to wins that need quiet moves. Nothing that it says is taken on trust.

use std::time::Instant;

use super::proof::Attack;
use super::prover::{Attempt, Failure, Prover, Way, tried};
use super::{Mode, moves};
use crate::board::Cell;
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
        for way in [Way::Search(Mode::Vct, 100), Way::Search(Mode::Full, 0)] {
            if let Some(win) = tried(self.attack(way, hint))? {
                return Ok(win);
            }
        }
        let us = self.board().to_move();
        let (_, cell) = self.ask_guide()?.filter(|&(winner, _)| winner == us).ok_or(Failure::Open)?;
        let hint = hint.filter(|hint| hint.point == cell.into() || self.board().faces_four());
        // That this move fails says nothing of the others.
        tried(self.attack_with(cell, Way::Guided, hint.map(|hint| &*hint.plan)))?.ok_or(Failure::Open)
    }

    /// The winner and the best move, if the engine announces a result within the turn's nodes.
    pub fn ask_guide(&mut self) -> Result<Option<(Color, Cell)>, Failure> {
        // The engine hardly looks at a forced move, so it is asked about the next one.
        if self.board().win_in_sight().is_none()
            && let [(_, cell)] = moves::attacks(&mut self.position, Mode::Full)[..]
        {
            return Ok(self.after(cell, Self::ask_guide)?.map(|(winner, _)| (winner, cell)));
        }
        let (report, us) = (self.search_with_engine()?, self.board().to_move());
        Ok(match report.evaluation {
            Evaluation::WinIn(_) => Some((us, report.best_move.into())),
            Evaluation::LossIn(_) => Some((!us, report.best_move.into())),
            Evaluation::Estimate(_) => None,
        })
    }

    fn search_with_engine(&mut self) -> Result<Report, Failure> {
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
