//! The margins, reductions and extensions. They are integers, so that a search repeats exactly on any machine.

use super::depth::Depth;
use super::tunable::tunables;
use crate::board::Threat;
use crate::eval::{Estimate, Score, Uncertainty};

// Each has its value, and the step by which SPSA varies it. A depth is in sixteenths of a ply.
tunables! {
    aspiration_base: i32 = 34, 8;

    pub singular_depth: Depth = 96, 28;
    singular_per_ply: i32 = 5, 3;
    /// A singular move is extended twice if all the others fall short by this much more.
    pub double_extension_margin: i32 = 100, 35;
    /// What the reply to a four gets back of its ply. It is more than the ply, so that a run of fours
    /// cannot hide what follows it.
    pub four_reply_extension: Depth = 22, 5;
    /// What a block of an open three or a four-three gets back of its ply, as they leave few moves to choose from.
    pub block_extension: Depth = 6, 4;
    /// Extensions end at this many sixteenths of the iteration's depth, so that no line runs away.
    pub extension_reach: i32 = 19, 4;

    /// In 64ths, the share of a static evaluation that comes from the node above.
    inherited_share: i32 = 17, 8;
    /// What that gains for each step by which the node is less certain than the one above.
    inherited_share_per_step: i32 = 5, 4;

    /// In 64ths of a ply, the extension for each step of a node's uncertainty.
    depth_per_step: i32 = 5, 3;
    /// The same, for each step by which it is less certain than the node above.
    depth_per_added_step: i32 = 10, 8;
    /// In 32nds of a ply, the reduction for each likely error by which a node lies above beta, after the first.
    reduction_per_error: i32 = 12, 7;
    /// How near to beta a leaf of the usual uncertainty must lie to be searched on, and how far at most.
    quiescence_base: i32 = 52, 30;
    pub quiescence_depth: Depth = 48, 14;

    pub razor_depth: Depth = 54, 22;
    razor_base: i32 = 10, 25;
    razor_per_ply: i32 = 37, 16;
    /// In 64ths of a doubling, what a step of uncertainty does to the margin.
    razor_growth: i32 = 16, 11;

    futility_base: i32 = -37, 35;
    futility_per_ply: i32 = 88, 22;
    futility_improving_per_ply: i32 = 26, 18;
    open_four_margin: i32 = 120, 110;
    fork_margin: i32 = 52, 60;
    /// In 1024ths, what a point of lead adds to these margins.
    margin_per_lead: i32 = 4, 2;

    /// In sixteenths of a move.
    move_limit_base: i32 = 70, 36;
    move_limit_per_ply: i32 = 16, 10;
    gap_limit_base: i32 = 120, 55;
    gap_limit_per_ply: i32 = 39, 16;

    quiet_gain_base: i32 = 105, 45;
    quiet_gain_per_ply: i32 = 25, 15;
    /// In 64ths of a point for a point of policy.
    quiet_loss_per_gap: i32 = 33, 16;
    /// As `razor_growth`.
    quiet_gain_growth: i32 = 16, 11;

    late_move_weight: i32 = 50, 16;
    gap_weight: i32 = 39, 12;
    largest_gap: i32 = 300, 130;
    pub not_improving_reduction: Depth = 16, 10;
    pub cut_node_reduction: Depth = 22, 12;
    /// How much less an open three is reduced.
    pub three_discount: Depth = 20, 12;
    pub four_discount: Depth = 6, 14;
    pub pv_discount: Depth = 6, 12;
    pub root_discount: Depth = 28, 14;
    /// For a node off the principal variation that no search of nearly its depth has met.
    pub unknown_node_reduction: Depth = 15, 8;
    /// No move is reduced to less.
    least_reduced_depth: Depth = 7, 6;
    /// A reduced move that beats the best score by this much is searched again a ply deeper.
    pub deeper_margin: i32 = 110, 55;
    /// One that beats it by less than this is searched again a ply shallower.
    pub shallower_margin: i32 = 18, 16;

    /// The most that each of the three corrections may add to a static evaluation, or take off it.
    pub largest_correction: i32 = 110, 35;
    /// History points for one point of policy.
    pub history_per_policy: i32 = 200, 70;
    /// In points of policy, the most that a move gains as a reply to the opponent's last move.
    pub reply_bonus: i32 = 78, 32;
    /// The same, as a follow-up to our own.
    pub follow_up_bonus: i32 = 34, 28;
}

/// From this depth each iteration is two plies deeper than the last. One ply adds few new nodes to the many that it repeats.
pub const DOUBLE_STEP_DEPTH: i32 = 3;
/// The first iteration that starts with a narrow window.
pub const ASPIRATION_DEPTH: i32 = 5;
/// A root that fails high is searched again a ply less deep each time, up to this many.
pub const MAX_FAIL_HIGH_REDUCTION: i32 = 3;

/// On a game clock, an iteration is cut off at this many times the soft limit.
pub const OVERRUN: u32 = 2;

/// Iterations spent after a proof, in search of a shorter win or a longer defence.
pub const ITERATIONS_AFTER_PROOF: usize = 4;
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

/// A node whose first moves all lose is taken to be this far behind, if that fails low.
pub const HOPELESS_POINTS: i32 = 1000;
pub const HOPELESS_MOVES: usize = 3;

/// Below this, a node whose moves all lose simulates the rest. Nearer to level, a reduced search refutes them for less.
pub const SIMULATION_POINTS: i32 = 600;

/// How much shallower the table's entry may be than the node whose move it nominates.
pub const SINGULAR_SLACK: Depth = Depth::plies(5);
/// From this depth a node with no move in the table is reduced.
pub const MOVELESS_NODE_DEPTH: Depth = Depth::plies(4);
/// So is one whose deepest search was this much shallower, on the principal variation and off it.
pub const UNKNOWN_PV_NODE_SLACK: Depth = Depth::plies(4);
pub const UNKNOWN_NODE_SLACK: Depth = Depth::plies(3);
pub const QUIET_FUTILITY_DEPTH: Depth = Depth::plies(7);

/// The half width of the first window around a score. Once a game is decided, its score moves by hundreds of points.
pub fn aspiration_margin(expected: Score) -> i32 {
    aspiration_base() + (expected.points().abs().clamp(400, 3000) - 400) / 4
}

/// How much worse every other move must be for the table's move to be extended.
pub fn singular_margin(depth: Depth) -> i32 {
    depth.times(singular_per_ply())
}

/// The network's errors differ from one ply to the next, so a mean along the line is nearer the truth.
pub fn blend(own: Estimate, inherited: Estimate) -> Score {
    const LARGEST_ERROR: i32 = 300;
    const LARGEST_SHARE: i32 = 52;
    let added_steps = own.uncertainty.steps() - inherited.uncertainty.steps();
    let share = (inherited_share() + added_steps * inherited_share_per_step()).clamp(0, LARGEST_SHARE);
    own.score + (inherited.score.points() - own.score.points()).clamp(-LARGEST_ERROR, LARGEST_ERROR) * share / 64
}

/// Negative where the network is sure.
pub fn uncertainty_extension(own: Uncertainty, above: Uncertainty) -> Depth {
    Depth::sixteenths((own.steps() * depth_per_step() + (own.steps() - above.steps()) * depth_per_added_step()) / 4)
}

/// For a node that is expected to lie `lead` above beta.
pub fn lead_reduction(lead: i32, uncertainty: Uncertainty) -> Depth {
    const USUAL_ERROR: i32 = 80;
    let sixteenths_of_error = uncertainty.scale(16 * lead, -Uncertainty::PROPORTIONAL_GROWTH) / USUAL_ERROR;
    Depth::sixteenths((sixteenths_of_error.clamp(16, 64) - 16) * reduction_per_error() / 32)
}

pub fn quiescence_margin(uncertainty: Uncertainty) -> i32 {
    uncertainty.scale(quiescence_base(), Uncertainty::PROPORTIONAL_GROWTH)
}

/// The further one side leads, the more a move shifts the score. With fixed margins, won positions would stay unproven.
pub fn widened(margin: i32, score: Score) -> i32 {
    const DECISIVE_LEAD: i32 = 1500;
    margin + margin * score.points().abs().min(DECISIVE_LEAD) * margin_per_lead() / 1024
}

/// How far below alpha the static evaluation must lie for only a run of fours to be tried.
pub fn razor_margin(depth: Depth, uncertainty: Uncertainty) -> i32 {
    uncertainty.scale((razor_base() + depth.times(razor_per_ply())).max(0), razor_growth())
}

/// How far above beta the static evaluation must lie for the node to be cut unsearched.
pub fn futility_margin(depth: Depth, improving: bool) -> i32 {
    (futility_base() + depth.times(futility_per_ply() - futility_improving_per_ply() * i32::from(improving))).max(0)
}

/// Added to that for each threat that the opponent could make: the network is less sure of a defence.
pub fn threat_margins() -> [(Threat, i32); 3] {
    [(Threat::OpenFour, open_four_margin()), (Threat::FourThree, fork_margin()), (Threat::DoubleThree, fork_margin())]
}

/// How many moves are tried, unless the node is after a proof that they all lose.
pub fn move_limit(depth: Depth, improving: bool) -> usize {
    let plies = depth.times(1);
    let limit = (move_limit_base() + plies * move_limit_per_ply()).max(16) / 16 + plies * plies / 8;
    (if improving { limit } else { limit / 2 + 1 }) as usize
}

/// How far a move's rating may lie below the best before it is left out.
pub fn policy_gap_limit(depth: Depth) -> i32 {
    gap_limit_base() + depth.times(gap_limit_per_ply())
}

/// The most that a quiet move is expected to gain, if its rating lies this far below the best.
pub fn quiet_gain(depth: Depth, policy_gap: i32, uncertainty: Uncertainty) -> i32 {
    let usual = quiet_gain_base() + depth.times(quiet_gain_per_ply()) - policy_gap * quiet_loss_per_gap() / 64;
    uncertainty.scale(usual, quiet_gain_growth())
}

/// In proportion to `ln(depth) * ln(number)`, for the move tried as `number`, counted from 1. It grows with the gap
/// from the best rating to the move's.
pub fn late_move_reduction(depth: Depth, number: usize, policy_gap: i32) -> Depth {
    let log_depth = (log2(depth.in_sixteenths().max(1) as u32) - log2(16)).max(0);
    let by_number = log_depth * log2(number as u32) * late_move_weight() / 2048;
    Depth::sixteenths(by_number + policy_gap.min(largest_gap()) * gap_weight() / 256)
}

/// What is left of `depth` for the first look at a late move.
pub fn reduced(depth: Depth, reduction: Depth) -> Depth {
    (depth - reduction).max(least_reduced_depth()).min(depth)
}

/// The logarithm of a positive number in sixteenths, on straight lines between the powers of two.
fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + (number << 4 >> whole) - 16) as i32
}

/// How far a move's history moves when it causes a cutoff, or fails to.
pub fn history_bonus(depth: Depth) -> i32 {
    (depth.times(120) + 40).min(1500)
}

/// How far a correction moves when a search finds this error in a static evaluation.
pub fn correction_step(depth: Depth, error: i32) -> i32 {
    (error * depth.times(3).max(3) / 16).clamp(-400, 400)
}
