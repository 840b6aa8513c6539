//! The limits, progress and cancellation of one answer, in one value that every long computation is given.

pub(crate) mod euclid;
mod meter;
mod threads;
pub(crate) mod units;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

pub(crate) use self::meter::Meter;
use crate::arith::Backend;
use crate::error::{Error, Result};
use crate::model::{Event, Limits};

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// What some work is expected to take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// On one core of the reference machine (see docs/benchmarks.md).
    pub(crate) seconds: f64,
    pub(crate) bytes: f64,
}

/// The allowance for one answer. Its clock starts when it is made.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    started: Instant,
    /// Only this thread calls the watcher.
    owner: ThreadId,
    expected_nanos: AtomicU64,
    spent_nanos: AtomicU64,
    next_report_nanos: AtomicU64,
    /// When the work inside [`within`](Self::within) is to be given up.
    patience_nanos: AtomicU64,
    cancelled: AtomicBool,
    /// Set while the work is spread over threads, so that it is not spread again.
    spread: AtomicBool,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            owner: thread::current().id(),
            expected_nanos: AtomicU64::new(0),
            spent_nanos: AtomicU64::new(0),
            next_report_nanos: AtomicU64::new(REPORT_EVERY.as_nanos() as u64),
            patience_nanos: AtomicU64::new(u64::MAX),
            cancelled: AtomicBool::new(false),
            spread: AtomicBool::new(false),
        }
    }

    /// The same allowance, for an answer that may have been begun earlier.
    pub(crate) fn since(self, started: Option<Instant>) -> Self {
        Self { started: started.unwrap_or(self.started), ..self }
    }

    pub(crate) fn started(&self) -> Instant {
        self.started
    }

    /// The allowance for a further answer.
    pub(crate) fn renewed(&self) -> Self {
        Self::new(self.limits)
    }

    pub(crate) fn limits(&self) -> &'a Limits {
        self.limits
    }

    pub(crate) fn backend(&self) -> Backend {
        self.limits.backend.unwrap_or_else(Backend::best)
    }

    /// The most bytes beside the question's own, perhaps infinite.
    pub(crate) fn memory(&self) -> f64 {
        self.limits.memory.map_or(f64::INFINITY, |bytes| bytes.saturating_sub(self.limits.held) as f64)
    }

    /// The most seconds, perhaps infinite.
    pub(crate) fn seconds(&self) -> f64 {
        self.limits.time.map_or(f64::INFINITY, |time| time.as_secs_f64())
    }

    pub(crate) fn allows(&self, cost: Cost) -> bool {
        // No limit can be lifted past what an address or a lifetime holds.
        const MOST_BYTES: f64 = isize::MAX as f64 / 2.0;
        const MOST_SECONDS: f64 = 1e10;
        cost.bytes <= self.memory().min(MOST_BYTES) && cost.seconds <= self.seconds().min(MOST_SECONDS)
    }

    /// Whether work that is already admitted may take so many bytes in all to be quicker. No estimate has counted
    /// them, so there must be room for twice as many.
    pub(crate) fn has_ample_room(&self, bytes: f64) -> bool {
        2.0 * bytes <= self.memory() && machine_grants(2.0 * bytes)
    }

    /// Refuses work that is foreseen to pass a limit, as "`what` would take about …; `help`, or raise --max-…".
    /// Admitted work counts towards the progress that is expected.
    pub(crate) fn admit(&self, what: &str, cost: Cost, help: &str) -> Result<()> {
        if !self.allows(cost) || !machine_grants(cost.bytes) {
            return Err(self.refusal(what, cost, help));
        }
        self.expect(cost.seconds);
        Ok(())
    }

    pub(crate) fn refusal(&self, what: &str, cost: Cost, help: &str) -> Error {
        let (bytes, seconds) = (units::bytes(cost.bytes + self.limits.held as f64), units::seconds(cost.seconds));
        let most_bytes = self.limits.memory.unwrap_or(u64::MAX) as f64;
        let memory = || format!("{bytes} of memory, over the limit of {}", units::bytes(most_bytes));
        let time = || format!("{seconds}, over the limit of {}", units::seconds(self.seconds()));
        let (need, flags) = match (cost.bytes > self.memory(), cost.seconds > self.seconds()) {
            _ if !(cost.seconds.is_finite() && cost.bytes.is_finite()) => {
                return Error::over_limit(format!("{what} cannot reach numbers of this size; {help}"));
            }
            (true, true) => (format!("{}, and {}", memory(), time()), ", or raise --max-memory and --max-seconds"),
            (true, false) => (memory(), ", or raise --max-memory"),
            (false, true) => (time(), ", or raise --max-seconds"),
            (false, false) => (format!("{seconds} and {bytes} of memory, which this machine cannot give"), ""),
        };
        Error::over_limit(format!("{what} would take about {need}; {help}{flags}"))
    }

    /// Adds to the work, in estimated seconds, that progress is measured against.
    pub(crate) fn expect(&self, seconds: f64) {
        self.expected_nanos.fetch_add((seconds * 1e9) as u64, Relaxed);
    }

    /// Records that work of so many estimated seconds is done, then [checks](Self::check).
    pub(crate) fn spend(&self, seconds: f64) -> Result<()> {
        self.spent_nanos.fetch_add((seconds * 1e9) as u64, Relaxed);
        self.check()
    }

    /// Fails once the time is up or the work is cancelled. It reads the clock: call it about once a millisecond.
    pub(crate) fn check(&self) -> Result<()> {
        let elapsed = self.started.elapsed();
        if self.limits.time.is_some_and(|most| elapsed > most) {
            let limit = units::seconds(self.seconds());
            return Err(Error::over_limit(format!("no answer within the limit of {limit}; raise --max-seconds")));
        }
        if elapsed.as_nanos() > self.patience_nanos.load(Relaxed).into() {
            return Err(Error::over_limit("the work took longer than it was given"));
        }
        if elapsed.as_nanos() >= self.next_report_nanos.load(Relaxed).into() && thread::current().id() == self.owner {
            self.next_report_nanos.store((elapsed + REPORT_EVERY).as_nanos() as u64, Relaxed);
            self.send(&Event::Progress { elapsed, done: self.share_done(elapsed) });
        }
        if self.cancelled.load(Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Runs `work`, but gives it up with `None` at its first check after so many seconds.
    pub(crate) fn within<T>(&self, seconds: f64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let nanos = || self.started.elapsed().as_nanos() as u64;
        let deadline = nanos().saturating_add((seconds * 1e9) as u64);
        let outer = self.patience_nanos.fetch_min(deadline, Relaxed);
        let result = work();
        self.patience_nanos.store(outer, Relaxed);
        match result {
            Err(error) if error.is_over_limit() && nanos() > deadline => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Tells the watcher a detail, such as `--verbose` shows. Call it on the thread that made the budget.
    pub(crate) fn detail(&self, text: impl FnOnce() -> String) {
        if self.limits.watcher.is_some() {
            self.send(&Event::Detail(&text()));
        }
    }

    /// Tells the watcher something that the user should know.
    pub(crate) fn notice(&self, text: &str) {
        self.send(&Event::Notice(text));
    }

    fn send(&self, event: &Event<'_>) {
        if self.limits.watcher.as_ref().is_some_and(|watcher| watcher(event).is_break()) {
            self.cancelled.store(true, Relaxed);
        }
    }

    /// By the work recorded, or else by the clock; unknown once the estimate is used up.
    fn share_done(&self, elapsed: Duration) -> Option<f64> {
        let spent = match self.spent_nanos.load(Relaxed) {
            0 => elapsed.as_nanos() as f64,
            nanos => nanos as f64,
        };
        Some(spent / self.expected_nanos.load(Relaxed) as f64).filter(|&share| share <= 1.0)
    }
}

/// Whether the system would grant so much memory. A failed allocation aborts, so ask first; no page is touched.
fn machine_grants(bytes: f64) -> bool {
    const ALWAYS_GRANTED: f64 = (64 << 20) as f64;
    let mut probe = Vec::<u8>::new();
    bytes <= ALWAYS_GRANTED || {
        let granted = probe.try_reserve_exact(bytes as usize).is_ok();
        std::hint::black_box(&probe);
        granted
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::ops::ControlFlow;

    use super::*;

    const LONG: Cost = Cost { seconds: 1.0, bytes: 0.0 };

    #[test]
    fn a_refusal_names_the_estimate_and_the_flag() {
        let limits = Limits::default().max_memory(Some(1 << 20));
        let error = Budget::new(&limits).admit("the table", Cost { seconds: 1.0, bytes: 3e6 }, "try less").unwrap_err();
        assert_eq!(
            error.to_string(),
            "the table would take about 2.9 MiB of memory, over the limit of 1 MiB; try less, or raise --max-memory"
        );
    }

    #[test]
    fn lifted_limits_still_refuse_the_impossible() {
        let limits = Limits::default().max_memory(None).max_time(None);
        for cost in [Cost { seconds: 1.0, bytes: 1e17 }, Cost { seconds: 1e30, bytes: 1.0 }] {
            assert!(Budget::new(&limits).admit("it", cost, "try less").unwrap_err().is_over_limit());
        }
    }

    #[test]
    fn threads_keep_the_order() {
        let limits = Limits::default().threads(NonZeroUsize::new(3));
        let squares = Budget::new(&limits).map(0..100usize, LONG, |i| Ok(i * i)).unwrap();
        assert!(squares.into_iter().eq((0..100).map(|i| i * i)));
    }

    #[test]
    #[cfg(feature = "threads")]
    fn a_job_that_runs_alone_has_all_the_threads() {
        let limits = Limits::default().threads(NonZeroUsize::new(3));
        let budget = Budget::new(&limits);
        let threads = |jobs| budget.map_alike(0..jobs, LONG, |job: usize| Ok((job, budget.threads_for(1.0)))).unwrap();
        assert_eq!(threads(4), [(0, 1), (1, 1), (2, 1), (3, 3)]);
        assert_eq!(threads(2), [(0, 1), (1, 1)]);
        assert_eq!((threads(1), threads(0)), (vec![(0, 3)], vec![]));
    }

    #[test]
    fn endless_work_on_every_thread_stops_at_a_limit_or_on_request() {
        let endless = |limits: Limits| {
            let limits = limits.threads(NonZeroUsize::new(2));
            let budget = Budget::new(&limits);
            let work = |_| -> Result<()> {
                loop {
                    budget.check()?;
                }
            };
            budget.map(0..2, LONG, work).unwrap_err()
        };
        assert!(endless(Limits::default().max_time(Some(Duration::from_millis(10)))).is_over_limit());
        assert!(endless(Limits::default().watch(|_| ControlFlow::Break(()))).is_cancelled());
    }
}
