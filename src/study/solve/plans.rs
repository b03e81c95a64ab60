//! One copy of each plan, within a bound on memory.

use std::collections::HashSet;
use std::sync::Arc;

use ahash::RandomState;

use super::cache::HASHER;
use super::proof::Plan;

pub struct PlanStore {
    known: HashSet<Arc<Plan>, RandomState>,
    after_five: Arc<Plan>,
    bytes: usize,
    max_bytes: usize,
}

impl PlanStore {
    pub fn new(max_bytes: usize) -> Self {
        Self { known: HashSet::with_hasher(HASHER), after_five: Arc::default(), bytes: 0, max_bytes }
    }

    pub fn after_five(&self) -> Arc<Plan> {
        self.after_five.clone()
    }

    /// The one copy of `plan`, or `None` if there is no room for it.
    pub fn share(&mut self, plan: Plan) -> Option<Arc<Plan>> {
        if let Some(known) = self.known.get(&plan) {
            return Some(known.clone());
        }
        if self.is_full() {
            return None;
        }
        let plan = Arc::new(plan);
        self.bytes += bytes(&plan);
        self.known.insert(plan.clone());
        if self.is_full() {
            self.drop_unused();
        }
        Some(plan)
    }

    fn is_full(&self) -> bool {
        self.bytes >= self.max_bytes
    }

    /// Dropping a plan can free those that it holds, so the longest go first.
    fn drop_unused(&mut self) {
        let mut plans: Vec<Arc<Plan>> = self.known.drain().collect();
        plans.sort_unstable_by_key(|plan| std::cmp::Reverse(plan.plies));
        self.known.extend(plans.into_iter().filter(|plan| Arc::strong_count(plan) > 1));
        let kept: usize = self.known.iter().map(|plan| bytes(plan)).sum();
        // With little freed, the search would do nothing but sweep.
        if kept < self.max_bytes / 8 * 7 {
            self.bytes = kept;
        }
    }
}

/// With an allowance for the counts, the set and the allocator.
fn bytes(plan: &Plan) -> usize {
    size_of::<Plan>() + size_of_val(&*plan.answers) + 64
}
