//! The parameters of the search that depend on the size of the board, or on whether a thread works alone.
//! The rest are in [`params`](super::params).

use super::depth::Depth;
use crate::board::Threat;
use crate::eval::Score;
use crate::game::Size;

/// One set of those parameters.
pub struct Tuning {
    /// What the reply to a four gets back of its ply. It is more than the ply, so that a run of fours
    /// cannot hide what follows it.
    pub four_reply_extension: Depth,
    /// What a defence against any lesser threat gets back of its ply.
    pub defence_extension: Depth,
    /// How much less an open three is reduced, and a four.
    pub three_relief: Depth,
    pub four_relief: Depth,
    /// The hundredths by which [`Self::late_move_reduction`] is scaled.
    reduction_percent: i32,
    /// The futility margin for each ply, if the estimate is not improving and if it is.
    futility_per_ply: [i32; 2],
    /// The hundredths of a lead that each ply adds to that: a lopsided position's score swings more.
    futility_per_lead: i32,
    /// Added to that for each threat that the opponent could make: the network is less sure of a defence.
    pub threat_margins: [(Threat, i32); 3],
    /// [`Self::quiet_gain`] at a leaf, and for each ply above it.
    quiet_gain: i32,
    quiet_gain_per_ply: i32,
    /// For each ply, how much worse every other move must be for the table's move to be extended.
    pub singular_margin_per_ply: i32,
    /// The hundredths of a move's history that count in its rating.
    pub merit_percent: i32,
    /// In points of policy, the most that a move gains as a reply to the opponent's last, and as a sequel to our own.
    pub reply_bonus: i32,
    pub follow_up_bonus: i32,
}

static USUAL: Tuning = Tuning {
    four_reply_extension: Depth::sixteenths(23),
    defence_extension: Depth::ZERO,
    three_relief: Depth::sixteenths(24),
    four_relief: Depth::sixteenths(12),
    reduction_percent: 100,
    futility_per_ply: [80, 55],
    futility_per_lead: 0,
    threat_margins: [(Threat::OpenFour, 250), (Threat::FourThree, 110), (Threat::DoubleThree, 110)],
    quiet_gain: 70,
    quiet_gain_per_ply: 25,
    singular_margin_per_ply: 7,
    merit_percent: 100,
    reply_bonus: 90,
    follow_up_bonus: 60,
};

/// Several threads follow forced lines further. A thread alone shows no gain from that.
static TEAM: Tuning = Tuning { defence_extension: Depth::sixteenths(6), singular_margin_per_ply: 4, ..USUAL };

/// A small board's search reduces less, and trusts the policy more than the history.
static SMALL: Tuning = Tuning {
    four_reply_extension: Depth::sixteenths(23),
    defence_extension: Depth::ZERO,
    three_relief: Depth::sixteenths(19),
    four_relief: Depth::ZERO,
    reduction_percent: 64,
    futility_per_ply: [51, 35],
    futility_per_lead: 16,
    threat_margins: [(Threat::OpenFour, 312), (Threat::FourThree, 137), (Threat::DoubleThree, 137)],
    quiet_gain: 60,
    quiet_gain_per_ply: 21,
    singular_margin_per_ply: 5,
    merit_percent: 62,
    reply_bonus: 45,
    follow_up_bonus: 51,
};

impl Tuning {
    /// The set for a board of this size.
    pub fn of(size: Size) -> &'static Self {
        if size.is_small() { &SMALL } else { &USUAL }
    }

    /// The set for each of several threads on such a board.
    pub fn of_team(size: Size) -> &'static Self {
        if size.is_small() { &SMALL } else { &TEAM }
    }

    /// How far above beta the estimate must lie for the node to be cut unsearched.
    pub fn futility_margin(&self, depth: Depth, improving: bool, beta: Score) -> i32 {
        // Against the usual lead, so that an even position has the smaller margin.
        let lead = beta.points().abs().min(400) - 120;
        depth.times(self.futility_per_ply[usize::from(improving)])
            + depth.min(Depth::plies(4)).times(lead * self.futility_per_lead) / 100
    }

    /// The most that a quiet move is expected to gain, if its rating lies this far below the best.
    pub fn quiet_gain(&self, depth: Depth, shortfall: i32) -> i32 {
        self.quiet_gain + depth.times(self.quiet_gain_per_ply) - shortfall / 2
    }

    /// About `0.65 * ln(depth) * ln(number)` plies before scaling, for the move tried as `number`, counted from 1.
    pub fn late_move_reduction(&self, depth: Depth, number: usize) -> Depth {
        let log_depth = (log2(depth.in_sixteenths().max(1) as u32) - log2(16)).max(0);
        Depth::sixteenths(log_depth * log2(number as u32) * 5 * self.reduction_percent / (256 * 100))
    }
}

/// The logarithm of a positive number in sixteenths, on straight lines between the powers of two.
fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + (number << 4 >> whole) - 16) as i32
}
