//! The one way for an inner loop to keep to its limits: it tells a meter of its work, and the meter reads the clock.

use super::{Budget, Cost, costs};
use crate::error::Result;

/// Reading the clock costs more than a step of most loops, so it is read only after this much estimated work.
const SECONDS_BETWEEN_CHECKS: f64 = 5e-4;
/// What a round of any loop takes, however little work it reports.
const ROUND_SECONDS: f64 = 4.0 * costs::WORD_STEP;

/// Adds up the estimated work of a loop on one thread, and reports it to the budget in batches.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    step_seconds: f64,
    unreported_seconds: f64,
}

impl<'a> Meter<'a> {
    /// For work that is reported in seconds, with [`spend`](Self::spend).
    #[inline]
    pub(crate) fn new(budget: &'a Budget<'a>) -> Self {
        Self::with_step(budget, 0.0)
    }

    /// For work that is reported in steps of `step_seconds` each, with [`add`](Self::add).
    #[inline]
    pub(crate) fn with_step(budget: &'a Budget<'a>, step_seconds: f64) -> Self {
        // No step is quicker than this, whatever the estimate says.
        Self { budget, step_seconds: step_seconds.max(costs::NEAR_BYTE), unreported_seconds: 0.0 }
    }

    #[inline]
    pub(crate) fn add(&mut self, steps: usize) -> Result<()> {
        self.spend(steps as f64 * self.step_seconds)
    }

    #[inline]
    pub(crate) fn spend(&mut self, seconds: f64) -> Result<()> {
        self.unreported_seconds += seconds.max(ROUND_SECONDS);
        if self.unreported_seconds < SECONDS_BETWEEN_CHECKS { Ok(()) } else { self.report() }
    }

    /// How many steps a loop may take at a stretch before it tells the meter: at least one.
    pub(crate) fn steps_at_a_stretch(step_seconds: f64) -> usize {
        ((SECONDS_BETWEEN_CHECKS / step_seconds) as usize).max(1)
    }

    /// Reports what is left, and checks the limits.
    pub(crate) fn report(&mut self) -> Result<()> {
        self.budget.spend(std::mem::take(&mut self.unreported_seconds))
    }

    pub(crate) fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// How many threads may share this number of `steps`.
    pub(crate) fn threads_for(&self, steps: f64) -> usize {
        self.budget.threads_for(steps * self.step_seconds)
    }

    /// Runs jobs of about `steps` steps in all, on several threads if that pays. Each has its own meter.
    pub(crate) fn spread<J: Send>(
        &self,
        jobs: Vec<J>,
        steps: f64,
        work: impl Fn(J, &mut Self) -> Result<()> + Sync,
    ) -> Result<()> {
        let metered = |job| {
            let mut meter = Self::with_step(self.budget, self.step_seconds);
            work(job, &mut meter).and_then(|()| meter.report())
        };
        self.budget.map(jobs.into_iter(), Cost { seconds: steps * self.step_seconds, bytes: 0.0 }, metered).map(drop)
    }
}
