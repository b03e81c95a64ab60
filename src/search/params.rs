//! The margins, reductions and extensions. They are integers, so that a search repeats exactly on any machine.

use super::depth::Depth;
use crate::board::Threat;

/// The first iteration that starts with a narrow window, and that window's half width.
pub const ASPIRATION_DEPTH: i32 = 5;
pub const ASPIRATION_MARGIN: i32 = 20;

/// A root that fails high is searched again a ply less deep each time, up to this many.
pub const MAX_FAIL_HIGH_REDUCTION: i32 = 3;

/// Iterations spent after a proof, in search of a shorter win or a longer defence.
pub const ITERATIONS_AFTER_PROOF: usize = 6;
/// A forced move is searched only to give it a score.
pub const FORCED_MOVE_NODES: u64 = 500;

/// The threat solver gets one node for this many of the search, once that comes to its minimum.
pub const SOLVER_SHARE: u64 = 24;
pub const SOLVER_MIN_NODES: u64 = 100;

/// From this depth a thread defers a move that another is searching.
pub const SHARING_DEPTH: Depth = Depth::plies(4);
/// The hundredths of each reduction that the two threads of a pair apply.
pub const DEEP_REDUCTION_PERCENT: i32 = 80;
pub const WIDE_REDUCTION_PERCENT: i32 = 58;

pub const SINGULAR_DEPTH: Depth = Depth::plies(6);
/// How much shallower the table's entry may be than the node whose move it nominates.
pub const SINGULAR_SLACK: Depth = Depth::plies(3);

/// How much worse every other move must be for the table's move to be extended.
/// Several threads follow forced lines further, here and in [`SMP_DEFENCE_EXTENSION`]. One alone gains nothing by that.
pub fn singular_margin(depth: Depth, is_smp: bool) -> i32 {
    depth.times(if is_smp { 4 } else { 7 })
}

/// What the reply to a four gets back of its ply. It is more than the ply, so that a run of fours
/// cannot hide what follows it.
pub const FOUR_REPLY_EXTENSION: Depth = Depth::sixteenths(23);
/// What a defence against any lesser threat gets back, when several threads search.
pub const SMP_DEFENCE_EXTENSION: Depth = Depth::sixteenths(6);

/// A singular move is extended twice if all the others fall short by this much more.
pub const DOUBLE_EXTENSION_MARGIN: i32 = 60;

/// Internal iterative reduction: from this depth a node that the table knows little about is searched a ply less.
pub const ITERATIVE_REDUCTION_DEPTH: Depth = Depth::plies(4);

pub const RAZOR_DEPTH: Depth = Depth::plies(3);

/// A reduced move that beats the best score by this much is searched again a ply deeper.
pub const DEEPER_MARGIN: i32 = 110;
/// One that beats it by less than this is searched again a ply shallower.
pub const SHALLOWER_MARGIN: i32 = 18;

/// How far below alpha the static evaluation must lie for only a run of fours to be tried.
pub fn razor_margin(depth: Depth) -> i32 {
    20 + depth.times(40)
}

/// How far above beta the static evaluation must lie for the node to be cut unsearched.
pub fn futility_margin(depth: Depth, improving: bool) -> i32 {
    depth.times(if improving { 60 } else { 86 })
}

/// Added to that for each threat that the opponent could make: the network is less sure of a defence.
pub const THREAT_MARGINS: [(Threat, i32); 3] =
    [(Threat::OpenFour, 250), (Threat::FourThree, 110), (Threat::DoubleThree, 110)];

/// How many moves are tried, once one of them does not lose.
pub fn move_limit(depth: Depth, improving: bool) -> usize {
    let plies = depth.times(1);
    let limit = 5 + plies + plies * plies / 8;
    (if improving { limit } else { limit / 2 + 1 }) as usize
}

/// How far a move's rating may lie below the best before it is left out.
pub fn policy_gap_limit(depth: Depth) -> i32 {
    210 + depth.times(42)
}

pub const QUIET_FUTILITY_DEPTH: Depth = Depth::plies(7);

/// The most that a quiet move is expected to gain, if its rating lies this far below the best.
pub fn quiet_gain(depth: Depth, policy_gap: i32) -> i32 {
    70 + depth.times(25) - policy_gap / 2
}

/// About `0.65 * ln(depth) * ln(number)` plies, for the move tried as `number`, counted from 1.
pub fn late_move_reduction(depth: Depth, number: usize) -> Depth {
    let log_depth = (log2(depth.in_sixteenths().max(1) as u32) - log2(16)).max(0);
    Depth::sixteenths(log_depth * log2(number as u32) * 5 / 256)
}

/// The logarithm of a positive number in sixteenths, on straight lines between the powers of two.
fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + (number << 4 >> whole) - 16) as i32
}

/// For a move whose rating lies this far below the best.
pub fn policy_reduction(policy_gap: i32) -> Depth {
    Depth::sixteenths(policy_gap.min(400) * 9 / 64)
}

pub const NOT_IMPROVING_REDUCTION: Depth = Depth::sixteenths(12);
pub const CUT_NODE_REDUCTION: Depth = Depth::sixteenths(18);
/// How much less an open three is reduced, a four, and a move on the principal variation.
pub const THREE_DISCOUNT: Depth = Depth::sixteenths(24);
pub const FOUR_DISCOUNT: Depth = Depth::sixteenths(12);
pub const PV_DISCOUNT: Depth = Depth::sixteenths(6);

/// How far a move's history moves when it causes a cutoff, or fails to.
pub fn history_bonus(depth: Depth) -> i32 {
    (depth.times(120) + 40).min(1500)
}

/// The most that each of the three corrections may add to a static evaluation, or take off it.
pub const LARGEST_CORRECTION: i32 = 76;

/// How far a correction moves when a search finds this error in a static evaluation.
pub fn correction_step(depth: Depth, error: i32) -> i32 {
    (error * depth.times(4).max(4) / 16).clamp(-400, 400)
}

/// History points for one point of policy.
pub const HISTORY_PER_POLICY: i32 = 200;
/// In points of policy, the most that a move gains as a reply to the opponent's last, and as a follow-up to our own.
pub const REPLY_BONUS: i32 = 50;
pub const FOLLOW_UP_BONUS: i32 = 34;
