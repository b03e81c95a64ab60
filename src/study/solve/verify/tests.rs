//! The verifier against broken proofs.

use std::sync::Arc;

use super::*;
use crate::Outcome;
use crate::solve::{Solver, Verdict};
use crate::{Options, Rule};

fn position(rule: Rule, black: &str, white: &str) -> Game {
    let mut game = Game::new(rule, Size::square(9).unwrap());
    for (labels, color) in [(black, Color::Black), (white, Color::White)] {
        Point::parse_list(labels).unwrap().into_iter().for_each(|point| game.place(point, Stone::Live(color)).unwrap());
    }
    game
}

fn winning_attack(game: &Game) -> Attack {
    match Solver::new(Options::new()).nodes(100_000).solve(game).unwrap().verdict {
        Verdict::Win(Proof { start: ProofRoot::Winner(attack), .. }) => attack,
        verdict => panic!("{verdict:?}"),
    }
}

fn verify(game: &Game, attack: &Attack) -> Result<(), BrokenProof> {
    Proof { game: Box::new(game.clone()), blunder: None, start: ProofRoot::Winner(attack.clone()) }.verify()
}

/// Plays every legal reply at every turn, with no thought of risks.
fn really_wins(game: &Game, attack: &Attack) -> bool {
    let mut next = game.clone();
    if next.play(attack.point).is_err() {
        return false;
    }
    let loses = |reply: Point| {
        let mut last = next.clone();
        last.play(reply).is_err() || attack.plan.answer(reply).is_some_and(|answer| really_wins(&last, answer))
    };
    next.outcome().map_or_else(|| game.size().points().all(loses), |outcome| outcome == Outcome::Win(game.to_move()))
}

#[test]
fn a_proof_that_lacks_any_answer_is_rejected() {
    let game = position(Rule::Freestyle, "c5 d5 e3 e4", "a9 i9");
    let Attack { point, plan } = winning_attack(&game);
    let with = |answers, otherwise| Attack { point, plan: Arc::new(Plan::new(answers, otherwise)) };
    assert_eq!(verify(&game, &with(plan.answers.to_vec(), plan.otherwise.clone())), Ok(()));
    assert!(verify(&game, &with(plan.answers.to_vec(), None)).is_err_and(|broken| broken.flaw == Flaw::NoAnswer));
    let mut rejected = 0;
    for missing in 0..plan.answers.len() {
        let mut answers = plan.answers.to_vec();
        answers.remove(missing);
        let lacking = with(answers, plan.otherwise.clone());
        assert_eq!(verify(&game, &lacking).is_ok(), really_wins(&game, &lacking));
        rejected += usize::from(verify(&game, &lacking).is_err());
    }
    assert!(rejected >= 2);
}

#[test]
fn a_proof_is_rejected_where_the_position_differs_so_that_it_fails() {
    let attack = winning_attack(&position(Rule::Freestyle, "c5 d5 e3 e4", ""));
    let fails = |game: Game| verify(&game, &attack).is_err();
    assert!(!fails(position(Rule::Freestyle, "c5 d5 e3 e4", "a9 b9")));
    assert!(fails(position(Rule::Freestyle, "c5 d5 e3 e4", "a9 b9 c9")), "a counter-four far away");
    assert!(fails(position(Rule::Renju, "c5 d5 e3 e4", "")), "a forbidden move");
    let mut short = position(Rule::Freestyle, "c5 d5 e3 e4", "");
    short.set_max_moves(Some(4 + 4));
    assert!(fails(short), "a draw before the five");
}

#[test]
fn a_proof_is_accepted_only_if_playing_out_every_reply_agrees() {
    for rule in [Rule::Standard, Rule::Renju, Rule::Caro5] {
        let game = position(rule, "c5 d5 e5", "a5 b9 c9 d9");
        let attack = winning_attack(&position(Rule::Freestyle, "c5 d5 e5", "a5"));
        let mut verdicts = [0; 2];
        for extra in game.size().points().filter(|&point| game.stone(point).is_none()) {
            let mut game = game.clone();
            game.place(extra, Stone::Live(Color::White)).unwrap();
            let accepted = verify(&game, &attack).is_ok();
            assert_eq!(accepted, really_wins(&game, &attack), "{rule} {extra}");
            verdicts[usize::from(accepted)] += 1;
        }
        assert!(verdicts[0] > 0 && (verdicts[1] > 0 || rule.is_caro()));
    }
}
