//! Looking at the clock now and then, from an inner loop.

use super::{Budget, Cost};
use crate::error::Result;

/// About a millisecond of vector additions.
const CELLS_BETWEEN_CHECKS: usize = 1 << 22;
/// What any call costs, in cells, however few it reports.
const CALL_CELLS: usize = 64;

/// Counts the cells that a loop writes, and reports them to the budget in batches.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    cell_seconds: f64,
    cells: usize,
    calls: usize,
}

impl<'a> Meter<'a> {
    /// For work that is estimated at `seconds` for `cells` cells.
    pub(crate) fn new(budget: &'a Budget<'a>, seconds: f64, cells: f64) -> Self {
        Self { budget, cell_seconds: seconds / cells.max(1.0), cells: 0, calls: 0 }
    }

    #[inline]
    pub(crate) fn add(&mut self, cells: usize) -> Result<()> {
        self.cells += cells;
        self.calls += 1;
        if self.cells + CALL_CELLS * self.calls < CELLS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.report()
    }

    fn report(&mut self) -> Result<()> {
        self.calls = 0;
        self.budget.spend(std::mem::take(&mut self.cells) as f64 * self.cell_seconds)
    }

    pub(crate) fn budget(&self) -> &Budget<'a> {
        self.budget
    }

    /// How many threads may share the writing of so many cells.
    pub(crate) fn threads_for(&self, cells: f64) -> usize {
        self.budget.threads_for(cells * self.cell_seconds)
    }

    /// Runs jobs that write about so many cells in all, on several threads if that pays. Each has its own meter.
    pub(crate) fn spread<J: Send>(
        &self,
        jobs: Vec<J>,
        cells: f64,
        work: impl Fn(J, &mut Self) -> Result<()> + Sync,
    ) -> Result<()> {
        let metered = |job| {
            let mut meter = Self { cells: 0, calls: 0, ..*self };
            work(job, &mut meter).and_then(|()| meter.report())
        };
        self.budget.map(jobs.into_iter(), Cost { seconds: cells * self.cell_seconds, bytes: 0.0 }, metered).map(drop)
    }
}
