//! Kawano's simulation: a win that is proven after one defence is replayed after the others.
//!
//! A proof of a loss must refute every move, and most of those change nothing. The model is a like position whose win
//! is in the table. It only suggests the attacker's moves, and every defence is tried anew, so the result is a proof.

use super::counter::Stopped;
use super::depth::{Depth, MAX_PLY};
use super::table::{Bound, TableEntry};
use super::worker::Worker;
use crate::board::{Cell, CellSet, Key};
use crate::eval::Score;

/// A proven score for the side to move, if the replay finds one.
pub type SimulationResult = Result<Option<Score>, Stopped>;

impl Worker<'_> {
    /// A win for the side to move, by the moves that win in `model`.
    pub(super) fn simulate_win(&mut self, model: Key) -> SimulationResult {
        self.counter.tick()?;
        let ply = self.board().ply();
        if let Some(win) = self.board().win_in_sight() {
            return Ok(Some(Score::win_in(ply + win.plies)));
        }
        if self.board().moves_left() == 0 || ply >= MAX_PLY {
            return Ok(None);
        }
        if self.board().faces_four() {
            let block = self.position.scratch_board().blocks().first().copied();
            return block.map_or(Ok(None), |block| self.simulate_attack(block, model));
        }
        let known = self.probe();
        if let Some(entry) = known.filter(TableEntry::is_win) {
            return Ok(Some(entry.score));
        }
        let Some((cell, score)) = self.winning_move(model)? else { return Ok(None) };
        let raw_eval = known.and_then(|entry| entry.raw_eval);
        let proof = TableEntry { best: Some(cell), score, raw_eval, depth: Depth::ZERO, bound: Bound::Lower };
        self.table.store(self.board().key(), ply, proof);
        Ok(Some(score))
    }

    /// The model's move if it wins here too, or else a run of fours: the table has only the first move of those.
    fn winning_move(&mut self, model: Key) -> Result<Option<(Cell, Score)>, Stopped> {
        if let Some(TableEntry { best: Some(cell), .. }) = self.table.probe(model, 0).filter(TableEntry::is_win)
            && self.board().is_empty(cell)
            && self.may_play(cell)
            && let Some(score) = self.simulate_attack(cell, model)?
        {
            return Ok(Some((cell, score)));
        }
        Ok(self.win_by_fours()?.map(|win| (win.cell, Score::win_in(self.board().ply() + win.plies))))
    }

    /// The win that `cell` leads to.
    fn simulate_attack(&mut self, cell: Cell, model: Key) -> SimulationResult {
        let model = model.toggled(cell, self.board().to_move());
        self.make(cell);
        let loss = self.simulate_loss(model)?;
        self.position.unmake();
        Ok(loss.map(|loss| -loss))
    }

    /// A loss for the side to move, if it faces a threat and each of its defences loses.
    fn simulate_loss(&mut self, model: Key) -> SimulationResult {
        self.counter.tick()?;
        let Some((defences, mut longest)) = self.defences() else { return Ok(None) };
        for cell in defences.iter() {
            let model = model.toggled(cell, self.board().to_move());
            self.make(cell);
            let win = self.simulate_win(model)?;
            self.position.unmake();
            let Some(win) = win else { return Ok(None) };
            longest = longest.max(-win);
        }
        Ok(Some(longest))
    }

    /// The moves that may stop the opponent's threat, and the loss that all others lead to.
    fn defences(&mut self) -> Option<(CellSet, Score)> {
        let ply = self.board().ply();
        if self.board().win_in_sight().is_some() {
            return None;
        }
        if self.board().faces_four() {
            return Some((self.position.scratch_board().blocks().into_iter().collect(), Score::loss_in(ply + 2)));
        }
        let danger = self.board().danger()?;
        let defences = danger.defences.iter().filter(|&cell| self.may_play(cell)).collect();
        Some((defences, Score::loss_in(ply + danger.plies)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::eval::Network;
    use crate::game::{Color, Game, Point, Rule, Size};
    use crate::search::bans::Bans;
    use crate::search::depth::Window;
    use crate::search::node_type::NodeType;
    use crate::search::threat_solver::{ThreatResult, ThreatSolver, Threats};
    use crate::search::{NodeCounter, PrincipalVariation, SearchTask, StopConditions, ThreadData, TranspositionTable};

    /// Black wins by threes, unless White's last move is in the way. No win is in sight, so each needs the replay.
    fn after(rule: Rule, defence: Point) -> Option<Game> {
        let moves = Point::parse_list("h8 o1 i8 a15 g10 o15 j11").unwrap();
        Game::from_moves(rule, Size::STANDARD, moves.into_iter().chain([defence])).ok()
    }

    fn wins_by_threats(mut game: Game, plies: usize) -> bool {
        game.set_max_moves(Some(game.moves().len() + plies));
        let conditions = StopConditions::default();
        let (mut board, mut counter) = (Board::new(&game), NodeCounter::new(&conditions));
        let result = ThreatSolver::new(20_000).solve(&mut board, Threats::FoursAndThrees, 50_000, &mut counter);
        matches!(result, Ok(ThreatResult::Win { .. }))
    }

    /// The wins that carry over from the model to the other defences. Black may be barred from the model's first move.
    fn simulated_wins(rule: Rule, is_barred: bool) -> Vec<(Game, Score)> {
        let (network, fallback, conditions) = (Network::default(), PrincipalVariation::default(), Default::default());
        let (table, mut thread_data) = (TranspositionTable::new(1 << 22).unwrap(), ThreadData::default());
        let corner = "a1".parse().unwrap();
        let model = after(rule, corner).unwrap();
        let task = SearchTask {
            game: &model,
            network: &network,
            fallback: &fallback,
            root_moves: None,
            bans: None,
            table: &table,
            conditions: &conditions,
            max_depth: 1,
        };
        let mut worker = Worker::new(&task, &mut thread_data, None);
        let mut depths = (1..20).map(Depth::plies);
        assert!(depths.any(|depth| worker.search(NodeType::Pv, Window::full(), depth).unwrap().is_win()));
        let (key, first_move) = (worker.board().key(), worker.probe().unwrap().best.unwrap());
        drop(worker);

        let bans = Bans::new(&model, &[(Color::Black, first_move.into())], &[]).filter(|_| is_barred);
        let simulate = |game: Game| {
            let task = SearchTask { game: &game, bans: bans.as_ref(), ..task };
            let win = Worker::new(&task, &mut thread_data, None).simulate_win(key).unwrap()?;
            Some((game, win))
        };
        let defences = Size::STANDARD.points().filter(|&defence| defence != corner);
        defences.filter_map(|defence| after(rule, defence)).filter_map(simulate).collect()
    }

    #[test]
    fn a_win_carries_over_to_most_defences_and_only_where_it_holds() {
        for rule in Rule::ALL {
            let wins = simulated_wins(rule, false);
            assert!(wins.len() >= 160, "{rule}: {}", wins.len());
            for (game, win) in wins {
                assert!(wins_by_threats(game.clone(), win.plies()), "{game:?}");
            }
        }
    }

    #[test]
    fn a_barred_move_is_not_replayed() {
        assert_eq!(simulated_wins(Rule::Freestyle, true), []);
    }
}
