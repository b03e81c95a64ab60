//! Every claim of a forced result, checked by the referee against all defences.

use std::collections::HashMap;

use pentad::solve::{self, Verdict};
use pentad::unstable::{Board, NodeCounter, QuickVcf, StopConditions, ThreatResult, ThreatSolver, Threats, Win};
use pentad::{Color, Engine, Evaluation, Game, Limits, Options, Outcome, Point, Rule};
use proptest::prelude::*;

use crate::positions::{check_claims, empty_points, played, point, points, positions, set_up, would_win};

/// Plays every legal move in turn, and tells whether `test` holds after all of them.
fn after_every_move(game: &mut Game, mut test: impl FnMut(&mut Game, Point) -> bool) -> bool {
    empty_points(game).into_iter().all(|point| {
        if game.play(point).is_err() {
            return true;
        }
        let holds = test(game, point);
        game.undo();
        holds
    })
}

/// Exhaustive search with nothing but the referee.
#[derive(Default)]
struct Oracle(HashMap<(Vec<Option<pentad::Stone>>, Color, usize), bool>);

impl Oracle {
    /// Whether `winner` can force a win within `plies`. A side with only forbidden points loses.
    fn forces(&mut self, game: &mut Game, winner: Color, plies: usize) -> bool {
        match game.outcome() {
            Some(outcome) => return outcome == Outcome::Win(winner),
            None if plies == 0 => return false,
            None => {}
        }
        let key = (game.size().points().map(|point| game.stone(point)).collect(), winner, plies);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let forced = if game.to_move() == winner {
            empty_points(game).into_iter().any(|point| would_win(game, point, winner))
                || !after_every_move(game, |game, _| !self.forces(game, winner, plies - 1))
        } else {
            after_every_move(game, |game, _| self.forces(game, winner, plies - 1))
        };
        self.0.insert(key, forced);
        forced
    }
}

/// Lets the solver attack while the referee tries every legal defence.
struct Examiner {
    solver: ThreatSolver,
    threats: Threats,
    board: Board,
}

impl Examiner {
    fn new(game: &Game, threats: Threats) -> Self {
        Self { solver: ThreatSolver::new(20_000), threats, board: Board::new(game) }
    }

    fn solve(&mut self, nodes: u64) -> ThreatResult {
        self.solver
            .solve(&mut self.board, self.threats, nodes, &mut NodeCounter::new(&StopConditions::default()))
            .unwrap()
    }

    /// Whether the side to move wins within `plies` by what the solver already knows.
    fn attack_wins(&mut self, game: &mut Game, plies: usize) -> bool {
        let first = match (self.board.win_in_sight(), self.solve(0)) {
            (Some(win), _) => win.cell,
            (None, ThreatResult::Win { line, .. }) => line[0],
            _ => return false,
        };
        let attacker = game.to_move();
        if plies == 0 || game.play(first.into()).is_err() {
            return false;
        }
        self.board.make(first);
        let wins = match game.outcome() {
            Some(outcome) => outcome == Outcome::Win(attacker),
            None => plies >= 3 && after_every_move(game, |game, defence| self.defence_loses(game, defence, plies - 2)),
        };
        self.board.unmake();
        game.undo();
        wins
    }

    fn defence_loses(&mut self, game: &mut Game, defence: Point, plies: usize) -> bool {
        self.board.make(defence.into());
        let loses = self.attack_wins(game, plies);
        self.board.unmake();
        loses
    }
}

/// Some positions get a move limit that cuts their wins short.
fn with_move_limit(games: impl Strategy<Value = Game>) -> impl Strategy<Value = Game> {
    (games, 1..30_usize).prop_map(|(mut game, moves_left)| {
        game.set_max_moves(Some(game.size().area() - empty_points(&game).len() + moves_left));
        game
    })
}

#[test]
fn a_solved_win_beats_every_defence() {
    let modes = prop::sample::select(vec![Threats::Fours, Threats::FoursAndThrees]);
    check_claims(1000, 10, (with_move_limit(positions(6..=9, 15..=55, true)), modes), |(mut game, threats)| {
        let mut examiner = Examiner::new(&game, threats);
        let ThreatResult::Win { plies, line } = examiner.solve(300) else { return Ok(false) };
        prop_assert!(examiner.attack_wins(&mut game, plies));
        prop_assert!(line.len() <= plies);
        let attacker = game.to_move();
        line.into_iter().for_each(|cell| game.play(cell.into()).unwrap());
        prop_assert_eq!(game.outcome(), Some(Outcome::Win(attacker)));
        Ok(true)
    });
}

#[test]
fn a_move_that_is_not_listed_as_a_defence_loses() {
    check_claims(1000, 10, with_move_limit(positions(6..=9, 15..=55, true)), |mut game| {
        let mut examiner = Examiner::new(&game, Threats::Fours);
        let Some(danger) = examiner.board.danger() else { return Ok(false) };
        let defences: Vec<Point> = danger.defences.iter().map(Point::from).collect();
        let mut loses =
            |game: &mut Game, point| defences.contains(&point) || examiner.defence_loses(game, point, danger.plies - 1);
        prop_assert!(after_every_move(&mut game, &mut loses));
        Ok(true)
    });
}

#[test]
fn the_quick_vcf_claims_only_what_the_solver_proves() {
    check_claims(1000, 2, with_move_limit(positions(7..=10, 25..=55, true)), |mut game| {
        let mut board = Board::new(&game);
        let win = QuickVcf::default().find(&mut board, &mut NodeCounter::new(&StopConditions::default())).unwrap();
        let (None, Some(Win { plies, .. })) = (board.win_in_sight(), win) else { return Ok(false) };
        // With the game ending on that ply, only a win as short as the claim can be found.
        // The fours may lead to a double three, so the solver needs threes too.
        prop_assert!(plies <= board.moves_left());
        game.set_max_moves(Some(game.size().area() - empty_points(&game).len() + plies));
        let mut examiner = Examiner::new(&game, Threats::FoursAndThrees);
        examiner.solve(15_000);
        prop_assert!(examiner.attack_wins(&mut game, plies));
        Ok(true)
    });
}

/// Nearly full boards, on which the oracle can search to the end.
fn endings(least_fill: usize) -> impl Strategy<Value = Game> {
    with_move_limit(any::<bool>().prop_flat_map(move |quiet| positions(5..=7, least_fill..=90, quiet)))
}

#[test]
fn mate_scores_survive_exhaustive_search() {
    check_claims(300, 10, (endings(70), 1..=2_usize), |(mut game, threads)| {
        let empty = empty_points(&game).len();
        if empty > 12 {
            return Ok(false);
        }
        let report = Engine::new(Options::new().threads(threads)).search(&game, &Limits::new().depth(14)).unwrap();
        let (us, mut oracle) = (game.to_move(), Oracle::default());
        match report.evaluation {
            Evaluation::WinIn(plies) => {
                game.play(report.best_move).unwrap();
                prop_assert!(plies as usize <= empty && oracle.forces(&mut game, us, plies as usize - 1));
            }
            Evaluation::LossIn(plies) => {
                prop_assert!(plies as usize <= empty && oracle.forces(&mut game, !us, plies as usize))
            }
            Evaluation::Estimate(_) => prop_assert!(!oracle.forces(&mut game, us, 3)),
        }
        Ok(!matches!(report.evaluation, Evaluation::Estimate(_)))
    });
}

impl Oracle {
    /// Whether the side to move wins with moves that all threaten five.
    fn wins_by_fours(&mut self, game: &mut Game) -> bool {
        let us = game.to_move();
        let key = (game.size().points().map(|point| game.stone(point)).collect(), us, usize::MAX);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let has_five = |game: &Game| empty_points(game).into_iter().any(|point| would_win(game, point, us));
        let mut four_wins =
            |game: &mut Game| has_five(game) && after_every_move(game, |game, _| self.wins_by_fours(game));
        let wins = game.outcome().is_none() && (has_five(game) || !after_every_move(game, |game, _| !four_wins(game)));
        self.0.insert(key, wins);
        wins
    }
}

fn verdict(game: &Game, mode: solve::Mode, nodes: u64) -> Verdict {
    solve::Solver::new(Options::new()).mode(mode).nodes(nodes).solve(game).unwrap().verdict
}

#[test]
fn the_referee_accepts_each_whole_proof() {
    check_claims(150, 10, with_move_limit(positions(7..=10, 15..=50, true)), |mut game| {
        let (Verdict::Win(proof) | Verdict::Loss(proof)) = verdict(&game, solve::Mode::Full, 5_000) else {
            return Ok(false);
        };
        prop_assert_eq!(proof.verify(), Ok(()));
        proof.write_sgf(&mut std::io::sink()).unwrap();
        proof.line().into_iter().for_each(|point| game.play(point).unwrap());
        prop_assert_eq!(game.outcome(), Some(Outcome::Win(proof.winner())));
        Ok(true)
    });
}

#[test]
fn fours_are_said_not_to_win_only_if_they_do_not() {
    check_claims(150, 10, positions(6..=7, 45..=70, true), |mut game| {
        let verdict = verdict(&game, solve::Mode::Vcf, 1_000_000);
        prop_assert!(matches!(verdict, Verdict::Win(_) | Verdict::NoWin));
        prop_assert_eq!(matches!(verdict, Verdict::Win(_)), Oracle::default().wins_by_fours(&mut game));
        Ok(matches!(verdict, Verdict::Win(_)))
    });
}

#[test]
fn endings_are_solved_as_exhaustive_search_solves_them() {
    check_claims(150, 10, endings(75), |mut game| {
        if empty_points(&game).len() > 9 {
            return Ok(false);
        }
        let winner = [Color::Black, Color::White].into_iter().find(|&it| Oracle::default().forces(&mut game, it, 10));
        match verdict(&game, solve::Mode::Full, 1_000_000) {
            Verdict::Win(proof) | Verdict::Loss(proof) => prop_assert_eq!(Some(proof.winner()), winner),
            verdict => prop_assert!(matches!(verdict, Verdict::NoWin) && winner.is_none()),
        }
        Ok(winner.is_some())
    });
}

#[test]
fn threes_win_where_fours_alone_do_not() {
    let mut game = set_up(Rule::Freestyle, "h8 i8 g10 h11 j11", "a1 o1 a15 o15");
    assert_eq!(Examiner::new(&game, Threats::Fours).solve(1_000), ThreatResult::NoWin);
    assert_eq!(Examiner::new(&game, Threats::FoursAndThrees).solve(0), ThreatResult::Unknown);
    let ThreatResult::Win { line, .. } = Examiner::new(&game, Threats::FoursAndThrees).solve(10_000) else {
        panic!("no win found")
    };
    line.into_iter().for_each(|cell| game.play(cell.into()).unwrap());
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn a_caro_four_can_be_stopped_at_its_far_end() {
    let blocks = |black, white| {
        let mut game = set_up(Rule::Caro5, black, white);
        game.set_to_move(Color::White);
        Vec::from_iter(Board::new(&game).blocks().into_iter().map(Point::from))
    };
    assert_eq!(blocks("d8 e8 f8 g8", "c8"), points("h8 i8"));
    assert_eq!(blocks("d8 e8 f8 g8", "i8"), points("c8"));
    assert_eq!(blocks("d8 e8 f8 g8", ""), []);
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let mut game = played(Rule::Renju, "h8g6f6g3f7g4h7a1g2");
    let ThreatResult::Win { plies, line } = Examiner::new(&game, Threats::Fours).solve(100) else {
        panic!("no win found")
    };
    assert_eq!((plies, Point::from(line[0])), (3, point("g5")));
    assert!(Oracle::default().forces(&mut game, Color::White, 3));
}
