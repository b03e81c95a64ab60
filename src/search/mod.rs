//! The search: lazy SMP over a principal variation search, with threat solvers.

mod abdada;
mod aspiration;
mod bans;
mod candidate;
mod correction;
mod counter;
mod depth;
pub mod dfpn;
mod history;
mod history_entry;
mod memory;
mod moves;
mod multipv;
mod node;
mod node_depth;
mod node_type;
mod pair_history;
mod params;
mod picker;
mod policy_cache;
mod presearch;
mod pv;
mod root;
mod root_moves;
mod simulation;
mod singular;
mod smp;
mod table;
mod threads;
mod threat_solver;
mod time;
mod tunable;
mod vcf;
mod worker;

pub use bans::Bans;
pub use counter::{NodeCounter, StopConditions, StopSignal, Stopped};
pub use depth::{Depth, MAX_DEPTH};
pub use presearch::Presearch;
pub use pv::PrincipalVariation;
pub use root::{MainThread, RootEvent};
pub use root_moves::{RootMoves, RootResult};
pub use smp::ThreadData;
pub use table::{Bound, TableEntry, TranspositionTable};
pub use threat_solver::ThreatSolver;
pub use time::TimeBudget;
pub use worker::SearchTask;
#[cfg(feature = "unstable")]
pub use {
    history::History,
    picker::{MovePicker, PickerStage},
    threat_solver::{ThreatResult, Threats},
    vcf::QuickVcf,
};
#[cfg(feature = "tune")]
pub use {
    params::{TUNABLES, set_tunables},
    tunable::Tunable,
};
