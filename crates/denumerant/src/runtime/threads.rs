//! Spreading independent jobs over cores.
//!
//! Scoped threads cost tens of microseconds and leave no pool behind. The calling thread works too, and so goes on
//! reporting progress.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use super::budget::{REPORT_EVERY, machine_grants};
use super::{Budget, Cost, costs};
use crate::error::Result;

/// The least work, in seconds, that repays starting a thread.
const LEAST_WORK_A_THREAD: f64 = 8.0 * costs::THREAD;
/// Jobs are coarse, so more threads than this would only take memory.
const MOST_THREADS: usize = 256;
/// The address space that a thread may claim without using it: its stack, and a heap of its own in glibc.
const ADDRESSES_A_THREAD: f64 = (130 << 20) as f64;

/// At most `wanted`, and so few that they leave addresses for the work where those are capped, as by `ulimit -v`.
fn fitting(wanted: usize, grants: impl Fn(f64) -> bool) -> usize {
    let mut threads = wanted;
    while threads > 2 && !grants(threads as f64 * ADDRESSES_A_THREAD) {
        threads = threads * 3 / 4;
    }
    threads
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget<'_> {
    /// How many threads work of this many seconds may use.
    pub(crate) fn threads_for(&self, seconds: f64) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let useful = (seconds / LEAST_WORK_A_THREAD) as usize;
        if useful < 2 || !cfg!(feature = "threads") || self.spread.load(Relaxed) {
            return 1;
        }
        let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.limits().threads.map_or_else(cores, NonZeroUsize::get).min(useful).min(MOST_THREADS)
    }

    /// Runs `work` on each job and gives the results in order. `cost` holds the seconds of all the jobs together, and
    /// the bytes that one running job takes: short work, or work that fills the memory, stays on this thread.
    pub(crate) fn map<J: Send, T: Send>(
        &self,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        cost: Cost,
        work: impl Fn(J) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_first(jobs.len(), &mut || jobs.next(), cost, &work)
    }

    /// Runs the next `count` jobs. Jobs are coarse, so calling through `dyn` costs nothing, while a copy of this for
    /// each caller would swell the program and slow its build.
    fn map_first<J: Send, T: Send>(
        &self,
        count: usize,
        next_job: &mut (dyn FnMut() -> Option<J> + Send),
        cost: Cost,
        work: &(dyn Fn(J) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        let threads = self.threads_for_jobs(count, cost);
        let mut results = Vec::with_capacity(count);
        if threads <= 1 {
            while results.len() < count
                && let Some(job) = next_job()
            {
                results.push(work(job)?);
            }
            return Ok(results);
        }
        // Each job that has begun has a place for its result.
        let shared = Mutex::new((next_job, Vec::with_capacity(count)));
        let has_failed = AtomicBool::new(false);
        self.on_threads(threads, &|| {
            let begin = || {
                let (next_job, places) = &mut *lock(&shared);
                let job = (places.len() < count && !has_failed.load(Relaxed)).then(next_job)??;
                places.push(None);
                Some((places.len() - 1, job))
            };
            while let Some((place, job)) = begin() {
                let result = work(job);
                has_failed.fetch_or(result.is_err(), Relaxed);
                lock(&shared).1[place] = Some(result);
            }
        });
        for result in shared.into_inner().unwrap_or_else(PoisonError::into_inner).1 {
            results.push(result.expect("every job that began has ended")?);
        }
        Ok(results)
    }

    /// The `bytes` to tell [`map`](Self::map) for a job of work that takes `peak_bytes` in all with one such job running.
    /// Further threads then get only the memory that is left over.
    pub(crate) fn job_bytes(&self, bytes: f64, peak_bytes: f64) -> f64 {
        // With no limit the ratio is not a number, and `max` passes over it.
        bytes * (self.memory() / (bytes + (self.memory() - peak_bytes).max(0.0))).max(1.0)
    }

    fn threads_for_jobs(&self, jobs: usize, cost: Cost) -> usize {
        let room = (self.memory() / cost.bytes) as usize;
        fitting(self.threads_for(cost.seconds).min(jobs).min(room), machine_grants)
    }

    /// Not generic: a copy for each kind of job would swell the program and slow its start.
    fn on_threads(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        // Nothing is sent: the channel closes when the last thread is done.
        let (at_work, all_done) = mpsc::channel::<()>();
        self.spread.store(true, Relaxed);
        thread::scope(|scope| {
            for at_work in std::iter::repeat_n(at_work, threads - 1) {
                // A thread that cannot start leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    work();
                    drop(at_work);
                });
            }
            work();
            while all_done.recv_timeout(REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
                // Reports progress. The other threads meet any failure in their own checks.
                drop(self.check());
            }
        });
        self.spread.store(false, Relaxed);
    }

    /// As [`map`](Self::map), for jobs that take equally long. If the last would run alone, it may spread its own work.
    pub(crate) fn map_alike<J: Send, T: Send>(
        &self,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        cost: Cost,
        work: impl Fn(J) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let together = jobs.len() - usize::from(self.last_runs_alone(jobs.len(), cost.seconds));
        let mut results = self.map_first(together, &mut || jobs.next(), cost, &work)?;
        if jobs.len() > 0 {
            results.append(&mut self.map_first(1, &mut || jobs.next(), cost, &work)?);
        }
        Ok(results)
    }

    /// Whether, of this number of equal `jobs`, the last would leave the other threads idle for a good part of the time.
    pub(crate) fn last_runs_alone(&self, jobs: usize, seconds: f64) -> bool {
        let threads = self.threads_for(seconds);
        jobs % threads == 1 && jobs / threads < 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_on_addresses_leaves_fewer_threads() {
        assert_eq!(fitting(256, |_| true), 256);
        assert_eq!(fitting(256, |bytes| bytes < 1e9), 6);
        assert_eq!([1, 2, 3, 256].map(|wanted| fitting(wanted, |_| false)), [1, 2, 2, 2]);
    }
}
