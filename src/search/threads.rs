//! Starts the threads of one search, and collects what they find.

use rayon::ThreadPool;

use super::abdada::AbdadaTable;
use super::root::MainThread;
use super::root_moves::RootResult;
use super::smp::{ThreadData, best_of_threads};
use super::worker::{SearchTask, Worker};

impl SearchTask<'_> {
    /// Searches on this thread, and on one thread of `pool` for each of the `helpers`. They share
    /// their results through the table, and keep out of each other's way as in ABDADA.
    pub fn run(
        &self,
        main_thread: &mut MainThread,
        thread_data: &mut ThreadData,
        helpers: &mut [ThreadData],
        pool: Option<&ThreadPool>,
    ) -> RootResult {
        let mut variations = vec![self.fallback.clone(); helpers.len()];
        let abdada = pool.map(|_| AbdadaTable::new());
        let abdada = abdada.as_ref();
        let mut main_search = || {
            let mut worker = Worker::new(self, thread_data, abdada);
            // Being stopped is how most searches end, and the best line stands either way.
            let _ = worker.run_main(self.max_depth, main_thread);
            self.conditions.finish();
            worker.result()
        };
        let Some(pool) = pool else { return main_search() };
        let main_result = pool.in_place_scope(|scope| {
            for (thread_data, pv) in helpers.iter_mut().zip(&mut variations) {
                scope.spawn(move |_| {
                    let mut worker = Worker::new(self, thread_data, abdada);
                    let _ = worker.run_helper(self.max_depth);
                    *pv = worker.pv;
                });
            }
            main_search()
        });
        // Lines from different threads would not be comparable.
        if self.root_moves.is_some() {
            return main_result;
        }
        best_of_threads(main_result.lines[0].clone(), variations).into()
    }
}
