//! Mixes what a short search finds into the teacher's labels. Most of the teacher's error is tactics that it cannot see.

use anyhow::Result;
use pentad::unstable::Position;
use pentad::{Engine, Evaluation, Limits, Network, Options, Point};

use crate::sample::Sample;

/// The search's share of a win rate. The teacher's is less right, but also less noisy.
const VALUE_SHARE: f32 = 0.75;
/// The share of the policy that goes to the search's move. It grows with the win rate that the move gains over the
/// static evaluation, as a search must not pass over such moves.
const POLICY_SHARE: f32 = 0.15;
const POLICY_SHARE_PER_GAIN: f32 = 2.5;
const LARGEST_POLICY_SHARE: f32 = 0.9;

/// Searches each position of a game that has a win rate. The last come first, so that the table helps the earlier ones.
pub fn rescore(samples: &mut [Sample], network: &Network, nodes: u64) -> Result<()> {
    let (mut engine, limits) = (Engine::new(Options::new().network(network.clone())), Limits::new().nodes(nodes));
    for sample in samples.iter_mut().rev() {
        let Some(taught) = sample.win_rate else { continue };
        let game = sample.game()?;
        let report = engine.search(&game, &limits)?;
        let static_eval = Evaluation::from(Position::new(&game, network).evaluate());
        let [searched, guessed] = [report.evaluation, static_eval].map(|evaluation| evaluation.win_rate() as f32);
        sample.win_rate = Some(taught + VALUE_SHARE * (searched - taught));
        if !report.evaluation.is_loss() {
            let share = POLICY_SHARE + POLICY_SHARE_PER_GAIN * (searched - guessed).max(0.0);
            favour(&mut sample.policy, report.best_move, share.min(LARGEST_POLICY_SHARE));
        }
    }
    Ok(())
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
    fn a_position_with_no_win_rate_is_left_alone() {
        assert_eq!(rescored("h8 i9", None), (None, vec![1.0]));
    }

    #[test]
    fn a_move_that_the_teacher_named_is_not_named_twice() {
        let points = Point::parse_list("a1 b2").unwrap();
        let mut policy = vec![(points[0], 0.5), (points[1], 0.5)];
        favour(&mut policy, points[1], 0.5);
        assert_eq!(policy, [(points[0], 0.25), (points[1], 0.75)]);
    }
}
