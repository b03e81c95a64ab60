//! The search: lazy SMP over a principal variation search, with threat solvers.

mod bans;
mod candidate;
mod clock;
mod correction;
mod depth;
mod history;
mod memory;
mod meter;
mod moves;
mod node;
mod obvious;
mod pairs;
mod params;
mod picker;
mod root;
mod shortlist;
mod singular;
mod solver;
mod survey;
mod table;
mod tally;
mod team;
mod traffic;
mod vcf;
mod worker;

pub use bans::Bans;
pub use clock::Budget;
pub use meter::{Control, Meter, StopSignal, Stopped};
pub use obvious::Glance;
pub use root::{Lead, Step};
pub use shortlist::{Findings, Shortlist};
pub use solver::Solver;
pub use table::Table;
pub use team::Memory;
pub use worker::Choice;
#[cfg(feature = "unstable")]
pub use {
    depth::Depth,
    history::History,
    picker::Picker,
    solver::{Mode, Solution},
    table::{Bound, Entry},
    vcf::QuickVcf,
};

use rayon::ThreadPool;

use crate::eval::Network;
use crate::game::Game;
use traffic::Traffic;
use worker::Worker;

/// The deepest iteration.
pub const MAX_DEPTH: i32 = 99;

/// What all the threads of one search share.
pub struct Task<'a> {
    pub game: &'a Game,
    pub network: &'a Network,
    /// The choice of a thread that is stopped before it has one of its own.
    pub fallback: &'a Choice,
    /// The root's moves, if several lines are wanted or some moves are not.
    pub shortlist: Option<&'a Shortlist>,
    pub bans: Option<&'a Bans>,
    pub table: &'a Table,
    pub control: &'a Control,
    pub max_depth: i32,
}

impl Task<'_> {
    /// Searches on this thread, and on one thread of `pool` for each of the `helpers`. They share
    /// their results through the table, and keep out of each other's way through the traffic.
    pub fn run(
        &self,
        lead: &mut Lead,
        memory: &mut Memory,
        helpers: &mut [Memory],
        pool: Option<&ThreadPool>,
    ) -> Findings {
        let mut choices = vec![self.fallback.clone(); helpers.len()];
        let traffic = pool.map(|_| Traffic::new());
        let traffic = traffic.as_ref();
        let mut lead_search = || {
            let mut worker = Worker::new(self, memory, traffic);
            // Being stopped is how most searches end, and the choice stands either way.
            let _ = worker.lead(self.max_depth, lead);
            self.control.finish();
            worker.findings()
        };
        let Some(pool) = pool else { return lead_search() };
        let leader = pool.in_place_scope(|scope| {
            for (memory, choice) in helpers.iter_mut().zip(&mut choices) {
                scope.spawn(move |_| {
                    let mut worker = Worker::new(self, memory, traffic);
                    let _ = worker.help(self.max_depth);
                    *choice = worker.choice;
                });
            }
            lead_search()
        });
        // Lines from different threads would not be comparable.
        if self.shortlist.is_some() {
            return leader;
        }
        team::elect(leader.lines[0].clone(), choices).into()
    }
}
