//! How long to think.

use std::time::Duration;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// The search stops here, wherever it is.
    pub hard: Duration,
    /// On a game clock, a usual share of it. Time saved on a move clock alone would be lost.
    usual: Option<Duration>,
}

const MILLISECOND: Duration = Duration::from_millis(1);

impl TimeBudget {
    /// The clock is shared out as if this many of our moves were always left. Games last longer, but the later
    /// moves seldom decide them.
    pub const HORIZON: usize = 14;

    /// The budget under a limit for this move and one for the rest of the game, if either is set.
    pub fn new(move_time: Option<Duration>, clock: Option<Duration>, moves_left: usize) -> Option<Self> {
        let for_move = move_time.map(|time| time.saturating_sub(margin(time)));
        let Some(clock) = clock else { return for_move.map(|hard| Self { hard, usual: None }) };
        // Even an instant move costs a little, and the game may fill the board.
        let our_moves = moves_left.div_ceil(2).max(1);
        let spare = clock.saturating_sub(MILLISECOND * (40 + 3 * our_moves as u32 / 2));
        let usual = spare / our_moves.clamp(2, Self::HORIZON) as u32;
        let hard = usual.saturating_mul(4).min(spare / 2).min(for_move.unwrap_or(Duration::MAX));
        Some(Self { hard, usual: Some(usual) })
    }

    /// On a game clock, the time after which no iteration begins. The best move has stood for `stable` plies of depth,
    /// and the last iteration lowered the score by `drop`.
    pub fn soft(self, stable: u32, drop: i32) -> Option<Duration> {
        let percent = 120 - 10 * stable.min(7) + drop.clamp(0, 60) as u32;
        Some((self.usual? / 100).saturating_mul(percent))
    }
}

/// Time for the answer to reach the manager, on a machine that may be busy.
fn margin(move_time: Duration) -> Duration {
    (MILLISECOND * 6 + move_time / 25).min(MILLISECOND * 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(milliseconds: u32) -> Duration {
        MILLISECOND * milliseconds
    }

    #[test]
    fn a_move_limit_is_nearly_all_used() {
        for (limit, hard) in [(0, 0), (5, 0), (200, 186), (5000, 4900)] {
            let budget = TimeBudget::new(Some(ms(limit)), None, 200).unwrap();
            assert_eq!(budget.hard, ms(hard));
            assert_eq!(budget.soft(20, 0), None);
        }
        assert_eq!(TimeBudget::new(None, None, 200), None);
    }

    #[test]
    fn an_ample_clock_leaves_the_move_limit_in_charge() {
        let budget = TimeBudget::new(Some(ms(200)), Some(ms(i32::MAX as u32)), 200).unwrap();
        assert_eq!(budget.hard, ms(186));
        assert!(budget.soft(20, 0) > Some(ms(186)));
    }

    #[test]
    fn the_longest_times_do_not_overflow() {
        let budget = TimeBudget::new(Some(Duration::MAX), Some(Duration::MAX), 1).unwrap();
        assert!(budget.hard > ms(u32::MAX) && budget.soft(0, 1000) > Some(ms(u32::MAX)));
    }

    #[test]
    fn a_clock_lasts_to_a_full_board_even_if_every_move_takes_its_most() {
        for start in [1_000, 6_000, 120_000, 1_000_000] {
            let mut clock = ms(start);
            for moves_left in (1..=400).rev().step_by(2) {
                let cost = TimeBudget::new(None, Some(clock), moves_left).unwrap().hard + ms(1);
                clock = clock.checked_sub(cost).unwrap_or_else(|| panic!("{start} ms ran out at {moves_left}"));
            }
        }
    }
}
