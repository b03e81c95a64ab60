//! Mixes what a short search finds into labels. Most of a network's error is tactics that it cannot see.

use anyhow::Result;
use pentad::unstable::Position;
use pentad::unstable::weights::POLICY_PER_LOGIT;
use pentad::{Engine, Evaluation, Limits, Network, Options, Point};

use crate::planes::likeliest;
use crate::sample::{Sample, candidates};
use crate::tree::softmax;

/// The search's share of a win rate that a teacher has given. The teacher's is less right, but also less noisy.
const VALUE_SHARE: f32 = 0.75;
/// The share of the policy that goes to the search's move. It grows with the win rate that the move gains over the
/// static evaluation, as a search must not pass over such moves.
const POLICY_SHARE: f32 = 0.15;
const POLICY_SHARE_PER_GAIN: f32 = 2.5;
const LARGEST_POLICY_SHARE: f32 = 0.9;
/// The network's own policy is flattened by this first. The share of the search's move would otherwise sharpen it in
/// every generation.
const OWN_POLICY_TEMPERATURE: f32 = 1.1;

/// Searches each position of a game that fours do not win. The last come first, so that the table helps the earlier ones.
///
/// One that no teacher has labelled takes the search's win rate, and starts from the network's own policy.
pub fn rescore(samples: &mut [Sample], network: &Network, nodes: u64) -> Result<()> {
    let (mut engine, limits) = (Engine::new(Options::new().network(network.clone())), Limits::new().nodes(nodes));
    for sample in samples.iter_mut().rev().filter(|sample| sample.win_rate.is_some() || sample.is_unlabelled()) {
        let game = sample.game()?;
        let (report, mut position) = (engine.search(&game, &limits)?, Position::new(&game, network));
        let static_eval = Evaluation::from(position.evaluate());
        let [searched, guessed] = [report.evaluation, static_eval].map(|evaluation| evaluation.win_rate() as f32);
        if sample.is_unlabelled() {
            sample.policy = own_policy(&mut position);
        }
        sample.win_rate = Some(sample.win_rate.map_or(searched, |taught| taught + VALUE_SHARE * (searched - taught)));
        if !report.evaluation.is_loss() {
            let share = POLICY_SHARE + POLICY_SHARE_PER_GAIN * (searched - guessed).max(0.0);
            favour(&mut sample.policy, report.best_move, share.min(LARGEST_POLICY_SHARE));
        }
    }
    Ok(())
}

fn own_policy(position: &mut Position) -> Vec<(Point, f32)> {
    let (cells, mut points, mut logits) = (candidates(position.scratch_board()), Vec::new(), Vec::new());
    position.rate_moves(&cells, |cell, policy| {
        points.push(Point::from(cell));
        logits.push(policy as f32 / POLICY_PER_LOGIT as f32 / OWN_POLICY_TEMPERATURE);
    });
    likeliest(points.into_iter().zip(softmax(logits)))
}

/// Moves a `share` of all the probability to one point.
fn favour(policy: &mut Vec<(Point, f32)>, best: Point, share: f32) {
    policy.iter_mut().for_each(|(_, probability)| *probability *= 1.0 - share);
    match policy.iter_mut().find(|(point, _)| *point == best) {
        Some((_, probability)) => *probability += share,
        None => policy.push((best, share)),
    }
}

#[cfg(test)]
mod tests {
    use pentad::{Rule, Size};

    use super::*;
    use crate::header::League;

    /// What becomes of a teacher's even win rate, and of its one move, in a corner.
    fn rescored(moves: &str, win_rate: Option<f32>) -> (Option<f32>, Vec<f32>) {
        let league = League { rule: Rule::Freestyle, size: Size::STANDARD };
        let (moves, policy) = (Point::parse_list(moves).unwrap(), vec![("o15".parse().unwrap(), 1.0)]);
        let mut samples = [Sample { league, moves, win_rate, result: None, policy }];
        rescore(&mut samples, &Network::default(), 2_000).unwrap();
        (samples[0].win_rate, samples[0].policy.iter().map(|&(_, probability)| probability).collect())
    }

    #[test]
    fn a_proof_moves_the_win_rate_three_quarters_of_the_way_and_only_a_win_moves_the_policy() {
        let (win_rate, policy) = rescored("h8 a1 i8 a3 h9 o1", Some(0.5));
        assert_eq!(win_rate, Some(0.875));
        assert!(policy[1] >= 0.15 && (policy[0] + policy[1] - 1.0).abs() < 1e-6, "{policy:?}");
        assert_eq!(rescored("h8 a1 i8 a3 j8 o1 c12 o3 d12 a15 e12", Some(0.5)), (Some(0.125), vec![1.0]));
    }

    #[test]
    fn a_position_with_only_a_policy_is_left_alone() {
        assert_eq!(rescored("h8 i9", None), (None, vec![1.0]));
    }

    #[test]
    fn with_no_teacher_the_search_gives_the_whole_win_rate_and_the_network_a_policy() {
        let league = League { rule: Rule::Freestyle, size: Size::STANDARD };
        let mut samples = ["h8 a1 i8 a3 h9 o1", "h8 i9 g9"].map(|moves| Sample {
            league,
            moves: Point::parse_list(moves).unwrap(),
            win_rate: None,
            result: None,
            policy: Vec::new(),
        });
        rescore(&mut samples, &Network::default(), 2_000).unwrap();
        assert_eq!(samples[0].win_rate, Some(1.0));
        let sum: f32 = samples[1].policy.iter().map(|&(_, probability)| probability).sum();
        assert!(samples[1].policy.len() > 2 && (0.9..1.001).contains(&sum), "{:?}", samples[1].policy);
    }

    #[test]
    fn the_policy_that_a_label_starts_from_is_flatter_than_the_networks() {
        let (mut game, network) = (pentad::Game::new(Rule::Freestyle, Size::STANDARD), Network::default());
        Point::parse_list("h8 i9 g9").unwrap().into_iter().for_each(|point| game.play(point).unwrap());
        let mut position = Position::new(&game, &network);
        let label = own_policy(&mut position);
        let [(best, high), (worst, low)] = [label[0], label[label.len() - 1]];
        let mut logits = Vec::new();
        let ends = [best.into(), worst.into()].into_iter().collect();
        position.rate_moves(&ends, |_, policy| logits.push(policy as f32 / POLICY_PER_LOGIT as f32));
        assert!((high / low).ln() < 0.95 * (logits[0] - logits[1]).abs(), "{label:?} {logits:?}");
    }

    #[test]
    fn a_move_that_the_teacher_named_is_not_named_twice() {
        let points = Point::parse_list("a1 b2").unwrap();
        let mut policy = vec![(points[0], 0.5), (points[1], 0.5)];
        favour(&mut policy, points[1], 0.5);
        assert_eq!(policy, [(points[0], 0.25), (points[1], 0.75)]);
    }
}
